"""Finds out what would be collected from an address that an admin has pasted. Stores nothing."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

from scrapy.http import Response

from common import clock
from common.text import storable
from crawler.outlets import Listing, addresses, feed_items, outlet_for, parser_for_host
from crawler.outlets.discovery import FEED_GUESSES, find_feeds
from crawler.outlets.fields import MAX_LENGTHS, ArticleFields
from crawler.spiders.base import OutletSpider, type_of
from crawler.spiders.errors import Disallowed, Gone, Halt, PageError

SECONDS = 40
MAX_FEEDS = 60
MAX_SECTIONS = 100
FEEDS_READ = 6
SAMPLES = 3
EXCERPT = 300


class FoundFeed(TypedDict):
    url: str
    section: str
    items: int | None  # None: not read
    error: str


class Sample(TypedDict):
    url: str
    title: str
    description: str
    published: str
    author: str
    section: str
    excerpt: str


class Preview(TypedDict):
    host: str
    feeds: list[FoundFeed]
    sections: list[str]
    samples: list[Sample]
    problems: list[str]


class PreviewSpider(OutletSpider):
    name = "preview"

    def __init__(self, address: str, found: Preview) -> None:
        super().__init__()
        self.address = address
        self.found = found
        self.responses: dict[str, Response] = {}

    async def work(self) -> None:
        try:
            async with asyncio.timeout(SECONDS):
                listings = await self.discover()
                await self.sample(await self.read_feeds(listings[:MAX_FEEDS]))
        except TimeoutError:
            self.found["problems"].append(f"The site was too slow to be read in {SECONDS} seconds")
        except (PageError, Halt) as error:
            self.found["problems"].append(str(error))
        for feed in self.found["feeds"]:
            self.add_section(feed["section"])

    async def get(self, url: str) -> Response:
        if url not in self.responses:
            response = await self.fetch(url)
            self.responses[url] = self.responses[response.url] = response
        return self.responses[url]

    async def discover(self) -> list[Listing]:
        first = await self.get(self.address)
        self.found["host"] = host = _host_of_articles(first)
        self.outlet = outlet_for(parser_for_host(host), host)
        if listings := self.outlet.feeds() or find_feeds(first.body, first.url, type_of(first)):
            return listings
        for path in ("/", *FEED_GUESSES):
            with suppress(Gone, Disallowed):
                page = await self.get(addresses.resolve(first.url, path))
                if listings := find_feeds(page.body, page.url, type_of(page)):
                    return listings
        return [Listing(first.url)]  # no feed, so the page's own links will have to do

    async def read_feeds(self, listings: list[Listing]) -> list[ArticleFields]:
        """The items, taken from each feed in turn so that the first few are varied."""
        self.found["feeds"] = [
            FoundFeed(url=item.url, section=_name(item.section), items=None, error="")
            for item in listings
        ]
        ranked: list[tuple[int, ArticleFields]] = []
        for listing, feed in zip(listings[:FEEDS_READ], self.found["feeds"], strict=False):
            try:
                links = self.links_in(await self.get(listing.url), Listing(listing.url)).articles
            except PageError as error:
                feed["error"] = str(error)
                continue
            feed["items"] = len(links)
            if any(link.section for link in links):
                feed["section"] = ""  # its items know better than its title
            for rank, link in enumerate(links):
                ranked.append((rank, replace(link, section=link.section or feed["section"])))
                self.add_section(link.section)
        return list({link.url: link for _, link in sorted(ranked, key=lambda x: x[0])}.values())

    async def sample(self, links: list[ArticleFields]) -> None:
        for link in links[:SAMPLES]:
            try:
                article = await self.read_article(link) or link
            except PageError as error:
                self.found["problems"].append(str(error))
                article = link
            if article.title:
                self.add_section(article.section)
                self.found["samples"].append(_sample(article))

    def add_section(self, name: str) -> None:
        name, sections = _name(name), self.found["sections"]
        if name and name not in sections and len(sections) < MAX_SECTIONS:
            sections.append(name)


def _name(section: str) -> str:
    return storable(section)[: MAX_LENGTHS["section"]]


def _host_of_articles(response: Response) -> str:
    """A feed may be served from another host than its articles."""
    feed = feed_items.read(response.body, response.url, type_of(response))
    hosts = Counter(addresses.host_of(i.urls[0]) for i in (feed.items if feed else []) if i.urls)
    own = addresses.host_of(response.url)
    return own if own in hosts or not hosts else hosts.most_common(1)[0][0]


def _sample(article: ArticleFields) -> Sample:
    when = article.published and article.published.astimezone(clock.VIETNAM)
    return Sample(
        url=article.url,
        title=article.title[:EXCERPT],
        description=article.description[:EXCERPT],
        published=f"{when:%H:%M, %d/%m/%Y}" if when else "",
        author=article.author[:EXCERPT],
        section=article.section[:EXCERPT],
        excerpt=article.body[:EXCERPT],
    )
