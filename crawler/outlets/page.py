"""A parsed HTML page, and the text in it."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import TypeAlias

from lxml import etree
from lxml.cssselect import CSSSelector

from crawler.outlets.text import line

Element: TypeAlias = etree._Element

# Nine tenths of an outlet's page is code. It is cut out unparsed, except for JSON-LD.
CODE = re.compile(rb"<(?:(!--)|(script|style|svg)(?=[\s>])([^<>]*)>)")
BLOCKS = frozenset(
    {"p", "div", "br", "li", "tr", "dd", "dt", "blockquote", "pre", "section", "article"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "figure", "figcaption"}
)
CELLS = frozenset({"td", "th"})
UNSEEN = frozenset({"script", "style", "svg", "noscript", "template", "iframe", "video", "button"})
NAME = re.compile(r"[.#]([\w-]+)")
BREAK = "\0"  # no parsed text holds it


@cache
def selector(css: str) -> Callable[[Element], list[Element]]:
    return CSSSelector(css) if css else lambda element: []


class Page:
    def __init__(self, content: bytes, encoding: str = "utf-8") -> None:
        self.html = b"".join(_without_code(content)).decode(encoding, "replace")
        parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, collect_ids=False)
        root = etree.fromstring(self.html.encode(), parser)
        self.root = etree.Element("html") if root is None else root

    def all(self, css: str) -> list[Element]:
        # Most alternatives are for other layouts, and a search of the text rules them out cheaply.
        possible = (
            one for one in css.split(", ") if all(n in self.html for n in NAME.findall(one))
        )
        return selector(", ".join(possible))(self.root)

    def first(self, css: str) -> Element | None:
        return next(iter(self.all(css)), None)

    def text(self, css: str) -> str:
        """The text of the first match that has any."""
        return next(filter(None, map(text_of, self.all(css))), "")

    def texts(self, css: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(text_of, self.all(css)))))

    @cached_property
    def meta(self) -> dict[str, str]:
        return {
            meta.get("property") or meta.get("name") or meta.get("itemprop") or "": content
            for meta in reversed(list(self.root.iter("meta")))
            if (content := meta.get("content"))
        }

    def links(self, rel: str) -> list[Element]:
        return [link for link in self.root.iter("link") if link.get("rel", "").lower() == rel]


def text_of(element: Element) -> str:
    return " ".join(paragraphs_of(element))


def paragraphs_of(element: Element) -> list[str]:
    """What a reader sees, block by block."""
    if not len(element):
        return list(filter(None, [line(element.text or "")]))
    pieces: list[str] = []
    _gather(element, pieces)
    return list(filter(None, map(line, "".join(pieces).split(BREAK))))


def remove(element: Element) -> None:
    """Empty an element, leaving the text that follows it."""
    element.clear(keep_tail=True)


def _gather(element: Element, pieces: list[str]) -> None:
    pieces.append(element.text or "")
    for child in element:
        tag = child.tag
        if isinstance(tag, str) and tag not in UNSEEN:
            edge = BREAK if tag in BLOCKS else " " if tag in CELLS else ""
            pieces.append(edge)
            _gather(child, pieces)
            pieces.append(edge)
        pieces.append(child.tail or "")


def _without_code(content: bytes) -> Iterator[bytes]:
    start = position = 0
    while found := CODE.search(content, position):
        position = found.end()
        if not found[1] and found[3].endswith(b"/"):
            continue
        closing = b"-->" if found[1] else b"</" + found[2] + b">"
        end = content.find(closing, position)
        if end < 0:
            break
        position = end + len(closing)
        if found[1] or b"ld+json" not in found[3]:
            yield content[start : found.start()]
            start = position
    yield content[start:]
