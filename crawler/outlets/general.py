"""Extraction that knows nothing of the site: what the page declares, and trafilatura."""

from lxml import etree

from crawler.outlets.declared import Declared
from crawler.outlets.page import Page, remove, text_of
from crawler.outlets.text import paragraphs

NOT_BODY = "figure, figcaption, aside, nav, [class*=caption], [class*=Caption], [class*=relate]"


def title(page: Page, declared: Declared) -> str:
    """The shown headline where it agrees with the declared one, which may add the site's name."""
    headings = page.texts("h1")
    agreeing = (h for h in headings if declared.title.startswith(h) and len(h) > 15)
    return next(agreeing, declared.title or next(iter(headings), "") or page.text("title"))


def body(html: str, declared: Declared, *elsewhere: str) -> str:
    """The main text, less the paragraphs that are stored `elsewhere`: title, lead and author."""
    import trafilatura

    page = Page(html.encode())
    for element in page.all(NOT_BODY):
        if element.find(".//h1") is None and element.tag != "body":
            remove(element)
    for heading in page.all("h1"):
        elsewhere += (text_of(heading),)
    cleaned = etree.tostring(page.root, encoding="unicode", method="html")
    found = trafilatura.extract(cleaned, include_comments=False, include_tables=False, fast=True)
    lines = paragraphs(found or declared.body).split("\n")
    return "\n".join(text for text in lines if not _repeats(text, elsewhere))


def _repeats(paragraph: str, others: tuple[str, ...]) -> bool:
    # A shown lead may begin with a place stamp, and a byline end with a credit.
    return any(
        other in paragraph and len(paragraph) <= len(other) + 20 for other in others if other
    )
