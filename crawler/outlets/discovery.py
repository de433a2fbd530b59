"""Finds the feeds of a site whose address an admin has pasted."""

import re

from crawler.outlets import addresses, feed_items
from crawler.outlets.base import Listing
from crawler.outlets.page import Page, text_of
from crawler.outlets.text import line

FEED_GUESSES = ("/rss", "/feed", "/rss.xml", "/rss.htm", "/rss.html", "/rss/home.rss")
FEED_TYPES = ("application/rss+xml", "application/atom+xml")
FEED_PATH = re.compile(r"(\.rss|\.atom|/(rss|feed|atom)\.xml|/rss/[^/]+\.xml|/feed/?)$")
SITE_SUFFIX = re.compile(r" [-|–»] ")


def find_feeds(content: bytes, url: str, content_type: str = "") -> list[Listing]:
    """The address itself if it is a feed, else the feeds that its page advertises or links to."""
    if feed := feed_items.read(content, url, content_type):
        return [Listing(url, _name(feed.title))]
    page = Page(content)
    candidates = [
        (link.get("href", ""), link.get("title", ""))
        for link in page.links("alternate")
        if link.get("type", "").lower() in FEED_TYPES
    ]
    candidates += [
        (link.get("href", ""), text_of(link) or link.get("title", ""))
        for link in page.root.iter("a")
        if FEED_PATH.search(link.get("href", "").strip())
    ]
    found: dict[str, Listing] = {}
    for href, title in candidates:
        address = addresses.resolve(url, href)
        if address and "/comments/" not in address:
            found.setdefault(addresses.identity(address), Listing(address, _name(title)))
    return list(found.values())


def _name(title: str) -> str:
    """`Thế giới` from `Thế giới - Báo Mẫu RSS`."""
    return SITE_SUFFIX.split(line(title))[0]
