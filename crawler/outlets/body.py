"""An article's own text: no captions, related links or byline."""

import re
from typing import NamedTuple

from crawler.outlets.page import Element, paragraphs_of, remove, selector, text_of

NEVER_BODY = ("h1", "figure", "figcaption", "aside", "nav", "form")
HIDDEN = re.compile(r"display:\s*none")
RIGHT_ALIGNED = re.compile(r"text-align:\s*right")
POINTER = re.compile(r"\W*(?:(?:xem|đọc) (?:thêm|tiếp)|(?:tin|bài) liên quan)?\W*", re.IGNORECASE)
MAX_BYLINE = 150


class Body(NamedTuple):
    text: str
    byline: str


def read(containers: list[Element], not_body: str) -> Body:
    """Reads the body and byline. It takes the containers apart, so read other fields first."""
    matched = set(containers)
    outermost = [c for c in containers if matched.isdisjoint(c.iterancestors())]
    for container in outermost:
        for element in [*selector(not_body)(container), *furniture(container)]:
            if element is not container:
                remove(element)
    byline = _take_byline(outermost[-1]) if outermost else ""
    paragraphs = [text for container in outermost for text in paragraphs_of(container)]
    return Body("\n".join(paragraphs), byline)


def signature(paragraph: Element) -> str:
    """The name in a byline such as "<strong>An Nhiên</strong> <em>(tổng hợp)</em>"."""
    names = filter(None, map(text_of, selector("strong, b, .bold")(paragraph)))
    return " ".join(dict.fromkeys(names)) or text_of(paragraph)


def is_byline(paragraph: Element) -> bool:
    right = paragraph.get("align") == "right" or RIGHT_ALIGNED.search(paragraph.get("style", ""))
    return bool(right) and 0 < len(text_of(paragraph)) <= MAX_BYLINE


def furniture(container: Element) -> list[Element]:
    """What is not the article's text on any site."""
    found = list(container.iter(*NEVER_BODY))
    found += [box for box in container.iter("div") if HIDDEN.search(box.get("style", ""))]
    # Before <figure>, a picture and its caption were set in a table.
    found += [table for table in container.iter("table") if table.find(".//img") is not None]
    linking = {next(link.iterancestors("p", "li"), None) for link in container.iter("a")}
    return found + [block for block in linking if block is not None and _only_links(block)]


def _only_links(block: Element) -> bool:
    return bool(POINTER.fullmatch("".join(block.xpath(".//text()[not(ancestor::a)]"))[:200]))


def _take_byline(container: Element) -> str:
    """Removes the closing right-aligned paragraphs, and returns the name in the first of them."""
    closing = []
    for paragraph in reversed(list(container.iter("p"))):
        if not text_of(paragraph):
            continue
        if not is_byline(paragraph):
            break
        closing.append(paragraph)
    byline = signature(closing[-1]) if closing else ""
    for paragraph in closing:
        remove(paragraph)
    return byline
