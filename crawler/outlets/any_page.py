"""Extraction that knows nothing of the site: what the page declares, and trafilatura."""

import re
import warnings

from lxml import etree

from crawler.outlets import body, text_box
from crawler.outlets.declared import Declared
from crawler.outlets.page import Element, Page, remove, text_of
from crawler.outlets.text import paragraphs

NOT_BODY = "[class*=caption], [class*=Caption], [class*=relate], [class*=lienquan]"
AUTHOR = "[data-role=author], a[rel=author], [itemprop=author] [itemprop=name]"
LONGEST_AUTHOR = 60
CUT_SHORT = re.compile(r"(.{15,}?)(?:\.\.\.|…)")
# It ends a caption.
CREDIT = re.compile(r"(?:^|[.(-] ?)(?:Ảnh|Video|Đồ họa)(?: minh họa)?: [^:]{1,50}$")


def title(page: Page, declared: Declared) -> str:
    """The shown headline where it agrees with the declared one, which may be longer or cut."""
    headings = page.texts("h1")
    agreeing = (h for h in headings if len(h) > 15 and _agree(h, declared.title))
    return next(agreeing, declared.title or next(iter(headings), "") or page.text("title"))


def read_body(html: str, declared: Declared, *elsewhere: str) -> body.Body:
    """The main text, less the paragraphs that are stored `elsewhere`: title, lead and author."""
    with warnings.catch_warnings(action="ignore"):  # its downloader, unused here, wants PySocks
        import trafilatura

    page = Page(html.encode())
    elsewhere += page.texts("h1")
    for element in [*page.all(NOT_BODY), *body.furniture(page.root)]:
        # Some sites set the whole article in a form or a table.
        if element.find(".//h1") is None and not _is_prose(element):
            remove(element)
    box = text_box.gather(page.root)
    bylines = {text_of(p): body.signature(p) for p in page.root.iter("p") if body.is_byline(p)}
    cleaned = etree.tostring(page.root, encoding="unicode", method="html")
    found = trafilatura.extract(cleaned, include_comments=False, include_tables=False, fast=True)
    lines = paragraphs(found or declared.body).split("\n")
    byline = next((bylines[text] for text in lines if text in bylines), "")
    kept = [
        text
        for text in lines
        if not (text in bylines or CREDIT.search(text) or _repeats(text, elsewhere))
    ]
    return body.Body("\n".join(text_box.trimmed(kept, box)), byline)


def author(page: Page) -> str:
    """The first name that the page marks as its author's."""
    name = page.text(AUTHOR)
    return name if len(name) <= LONGEST_AUTHOR else ""


def _agree(heading: str, declared: str) -> bool:
    """Whether the titles agree. The declared one may add the site's name, or end in three dots."""
    cut = CUT_SHORT.match(declared)
    return declared.startswith(heading) or bool(cut and heading.startswith(cut[1].rstrip()))


def _is_prose(element: Element) -> bool:
    return element.tag in ("body", "form", "table") and len(element.findall(".//p")) > 2


def _repeats(paragraph: str, others: tuple[str, ...]) -> bool:
    # A shown lead may begin with a place stamp, and a byline end with a credit.
    return any(
        other in paragraph and len(paragraph) <= len(other) + 20 for other in others if other
    )
