"""RSS, Atom and sitemaps, read with lxml because one feed can hold a thousand items."""

import re
from collections.abc import Iterator

from lxml import etree

from crawler.outlets import addresses, dates
from crawler.outlets.fields import ArticleFields
from crawler.outlets.page import Element, Page, text_of
from crawler.outlets.text import line, unescape

FEED_ROOTS = ("rss", "feed", "RDF")
SITEMAP_ROOTS = ("urlset", "sitemapindex")
ROOT = re.compile(rb"<(?:\w+:)?([a-zA-Z]\w*)")
# Real feeds hold bare ampersands, HTML's entities and control characters, which XML forbids.
FORBIDDEN = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos);)", re.DOTALL)
CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
TAG = re.compile(r"</?[a-zA-Z]")


def root_name(content: bytes) -> str:
    found = ROOT.search(content, 0, 4096)
    return found[1].decode() if found else ""


def parse(content: bytes) -> Element:
    repaired = FORBIDDEN.sub(lambda found: found[1] or b"&amp;", content.translate(None, CONTROLS))
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    root = etree.fromstring(repaired[repaired.find(b"<") :], parser)
    return etree.Element("empty") if root is None else root


def title(feed: Element) -> str:
    return _text(feed.find("{*}channel/{*}title")) or _text(feed.find("{*}title"))


def items(feed: Element, url: str, section: str, month_first: bool) -> Iterator[ArticleFields]:
    for item in feed.iter("{*}item", "{*}entry"):
        stated = _first(item, "pubDate", "published", "date", "updated")
        moment = dates.parse(stated, month_first=month_first)
        category = item.find("{*}category")
        yield ArticleFields(
            url=addresses.resolve(url, _link(item)),
            title=_first(item, "title"),
            description=_lead(item),
            section=section or _text(category) or _attribute(category, "term"),
            published=moment.time if moment else None,
            time_known=bool(moment and moment.time_known),
        )


def sitemap_entries(sitemap: Element, url: str) -> Iterator[ArticleFields]:
    for entry in sitemap.iter("{*}url", "{*}sitemap"):
        moment = dates.parse(_first(entry, "news/{*}publication_date", "lastmod"))
        yield ArticleFields(
            url=addresses.resolve(url, _first(entry, "loc")),
            published=moment.time if moment else None,
            time_known=bool(moment and moment.time_known),
        )


def _link(item: Element) -> str:
    for link in item.iterfind("{*}link"):
        if link.get("rel", "alternate") == "alternate" and (
            address := link.get("href") or _text(link)
        ):
            return address
    guid = _first(item, "guid")
    return guid if addresses.host_of(guid) else ""


def _lead(item: Element) -> str:
    lead = item.findtext("{*}description") or item.findtext("{*}summary") or ""
    if TAG.search(lead):
        lead = text_of(Page(lead.encode()).root)
    return line(unescape(lead))


def _first(parent: Element, *names: str) -> str:
    return next(filter(None, (_text(parent.find("{*}" + name)) for name in names)), "")


def _text(element: Element | None) -> str:
    return "" if element is None else line(unescape("".join(element.itertext())))


def _attribute(element: Element | None, name: str) -> str:
    return "" if element is None else element.get(name, "")
