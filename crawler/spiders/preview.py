"""Finds out what would be collected from an address that an admin has pasted. Stores nothing."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import TypedDict

from asgiref.sync import sync_to_async
from django.utils.translation import gettext as _
from scrapy.http import Response

from common import clock
from common.text import storable
from crawler.lookup import source_on
from crawler.outlets import Listing, addresses, feed_items, outlet_for, parser_for_host
from crawler.outlets.discovery import FEED_GUESSES, find_feeds
from crawler.outlets.fields import MAX_LENGTHS, ArticleFields
from crawler.outlets.text import label_key
from crawler.spiders.base import OutletSpider, type_of
from crawler.spiders.errors import Disallowed, Gone, Halt, PageError
from crawler.spiders.politeness import DELAY_SECONDS, Politeness, is_paced

SECONDS = 40  # besides the waits that robots.txt asks for before requests that cannot be left out
LONGEST_SECONDS = 600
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
    opened: bool  # its page was asked for


class Preview(TypedDict):
    host: str
    taken_by: str  # the name of another source, to which the address leads
    has_feeds: bool  # or else only the links on a page
    feeds: list[FoundFeed]
    sections: list[str]
    samples: list[Sample]
    problems: list[str]


class PreviewSpider(OutletSpider):
    name = "preview"

    def __init__(self, address: str, feeds_only: bool, found: Preview) -> None:
        super().__init__()
        self.address = address
        self.feeds_only = feeds_only
        self.found = found
        self.responses: dict[str, Response] = {}
        self.started = monotonic()

    async def work(self) -> None:
        reading = asyncio.create_task(self.read())
        # The time allowed grows once robots.txt has been read.
        while not reading.done() and (left := self.seconds_left()) > 0:
            await asyncio.wait([reading], timeout=left)
        reading.cancel()
        try:
            await reading
        except asyncio.CancelledError:
            text = _("The site was too slow to be read in %(seconds)d seconds.")
            self.add_problem(text % {"seconds": monotonic() - self.started})
        except (PageError, Halt) as error:
            self.add_problem(str(error))
        for feed in self.found["feeds"]:
            self.add_section(feed["section"])

    async def read(self) -> None:
        listings = await self.discover()
        await self.sample(await self.read_feeds(listings[:MAX_FEEDS]))

    @property
    def delay(self) -> float:
        politeness = self.crawler.get_downloader_middleware(Politeness)
        assert politeness
        return politeness.delay if is_paced(addresses.host_of(self.address)) else 0

    def seconds_left(self) -> float:
        assert self.crawler.stats
        requests = self.crawler.stats.get_value("downloader/request_count", 0)
        allowed = min(SECONDS + self.delay * (requests + 1), LONGEST_SECONDS)
        return self.started + allowed - monotonic()

    def has_time(self) -> bool:
        """Whether there is time for a request that the preview can do without."""
        if self.delay <= DELAY_SECONDS or monotonic() + self.delay < self.started + SECONDS:
            return True
        text = _("The site asks for %(seconds)d seconds between requests, so less of it was read.")
        self.add_problem(text % {"seconds": self.delay})
        return False

    async def get(self, url: str) -> Response:
        if url not in self.responses:
            response = await self.fetch(url)
            self.responses[url] = self.responses[response.url] = response
        return self.responses[url]

    async def discover(self) -> list[Listing]:
        first = await self.get(self.address)
        self.found["host"] = host = _host_of_articles(first)
        if source := await sync_to_async(source_on)(host):
            self.feeds_only |= source.feeds_only
            redirected = addresses.host_of(first.url) != addresses.host_of(self.address)
            if redirected or source.parser != "generic":
                self.found["taken_by"] = source.name
                return []
        self.outlet = outlet_for(parser_for_host(host), host)
        if listings := self.outlet.feeds() or find_feeds(first.body, first.url, type_of(first)):
            return listings
        for path in ("/", *FEED_GUESSES):
            with suppress(Gone, Disallowed):
                page = await self.get(addresses.resolve(first.url, path))
                if listings := find_feeds(page.body, page.url, type_of(page)):
                    return listings
        self.found["has_feeds"] = False
        return [Listing(first.url)]  # no feed, so the page's own links will have to do

    async def read_feeds(self, listings: list[Listing]) -> list[ArticleFields]:
        """The items, taken from each feed in turn so that the first few are varied."""
        self.found["feeds"] = [
            FoundFeed(url=item.url, section=_name(item.section), items=None, error="")
            for item in listings
        ]
        ranked: list[tuple[int, ArticleFields]] = []
        for listing, feed in zip(listings[:FEEDS_READ], self.found["feeds"], strict=False):
            if ranked and not self.has_time():
                break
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
            article, opened = link, not self.feeds_only and self.has_time()
            try:
                if opened:
                    article = await self.read_article(link) or link
            except PageError as error:
                self.add_problem(str(error))
            if article.title:
                self.add_section(article.section)
                self.found["samples"].append(_sample(article, opened))

    def add_problem(self, problem: str) -> None:
        if problem not in self.found["problems"]:
            self.found["problems"].append(problem)

    def add_section(self, name: str) -> None:
        name, sections = _name(name), self.found["sections"]
        is_new = label_key(name) not in ("", *map(label_key, sections))
        if is_new and len(sections) < MAX_SECTIONS:
            sections.append(name)


def _name(section: str) -> str:
    return storable(section)[: MAX_LENGTHS["section"]]


def _host_of_articles(response: Response) -> str:
    """The host of a feed's articles, which may differ from that of the feed."""
    feed = feed_items.read(response.body, response.url, type_of(response))
    hosts = Counter(addresses.host_of(i.urls[0]) for i in (feed.items if feed else []) if i.urls)
    own = addresses.host_of(response.url)
    return own if own in hosts or not hosts else hosts.most_common(1)[0][0]


def _sample(article: ArticleFields, opened: bool) -> Sample:
    when = article.published and article.published.astimezone(clock.VIETNAM)
    return Sample(
        url=article.url,
        title=article.title[:EXCERPT],
        description=article.description[:EXCERPT],
        published=f"{when:%H:%M, %d/%m/%Y}" if when else "",
        author=article.author[:EXCERPT],
        section=article.section[:EXCERPT],
        excerpt=article.body[:EXCERPT],
        opened=opened,
    )
