"""Tells feeds and sitemaps from pages, and reads sitemaps."""

import re
from collections.abc import Iterator

from lxml import etree

from crawler.outlets import addresses, dates
from crawler.outlets.fields import ArticleFields
from crawler.outlets.page import Element
from crawler.outlets.text import line, unescape

FEED_ROOTS = ("rss", "feed", "RDF")
SITEMAP_ROOTS = ("urlset", "sitemapindex")
ROOT = re.compile(rb"<(?:\w+:)?([a-zA-Z]\w*)")
# Real sitemaps hold bare ampersands, HTML's entities and control characters, which XML forbids.
FORBIDDEN = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos);)", re.DOTALL)
CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))


def root_name(content: bytes) -> str:
    found = ROOT.search(content, 0, 4096)
    return found[1].decode() if found else ""


def parse(content: bytes) -> Element:
    repaired = FORBIDDEN.sub(lambda found: found[1] or b"&amp;", content.translate(None, CONTROLS))
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    root = etree.fromstring(repaired[repaired.find(b"<") :], parser)
    return etree.Element("empty") if root is None else root


def sitemap_entries(sitemap: Element, url: str) -> Iterator[ArticleFields]:
    for entry in sitemap.iter("{*}url", "{*}sitemap"):
        moment = dates.parse(_first(entry, "news/{*}publication_date", "lastmod"))
        yield ArticleFields(
            url=addresses.resolve(url, _first(entry, "loc")),
            published=moment.time if moment else None,
            time_known=bool(moment and moment.time_known),
        )


def _first(parent: Element, *names: str) -> str:
    return next(filter(None, (_text(parent.find("{*}" + name)) for name in names)), "")


def _text(element: Element | None) -> str:
    return "" if element is None else line(unescape("".join(element.itertext())))
