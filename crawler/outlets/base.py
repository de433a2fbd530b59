"""What the crawler asks of an outlet. A site's module fills in addresses and selectors."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import ClassVar, NamedTuple

from common.clock import VIETNAM
from common.hosts import bare
from crawler.outlets import (
    addresses,
    any_page,
    body,
    cleaning,
    dates,
    feed_dates,
    feed_items,
    feeds,
)
from crawler.outlets.declared import Declared
from crawler.outlets.fields import ArticleFields
from crawler.outlets.page import Element, Page, remove

NEXT_PAGE = "a.next-page, li.pagination-next a, link[rel=next]"
MIN_UNDECLARED_BODY = 300  # characters; a page with less, and no claim to be an article, is none


class Unreadable(Exception):
    """The address of a feed or sitemap answered with something else.

    It holds a sentence from the translation catalogue, and perhaps a dict of its values.
    """

    def __str__(self) -> str:
        return self.args[0] % self.args[1] if self.args[1:] else self.args[0]


class Listing(NamedTuple):
    url: str
    section: str = ""  # of its articles; feed items seldom name one
    date_order: str = ""  # of day and month in a feed, if an admin has set it


class Links(NamedTuple):
    articles: list[ArticleFields]
    more: list[str]  # the next page, or the sitemaps in an index


class Layout(NamedTuple):
    """CSS selectors. What they leave out is taken from what the page declares."""

    title: str = ""
    lead: str = ""
    body: str = ""
    not_body: str = ""
    stamps: str = ""  # places and labels set inside the title or lead
    author: str = ""
    tags: str = ""
    section: str = ""
    date: str = ""


def gettext_noop(message: str) -> str:
    """Marks a sentence for the translation catalogue without importing Django."""
    return message


class Outlet:
    name: ClassVar[str] = ""
    default_host: ClassVar[str] = ""
    terms: ClassVar[tuple[str, ...]] = ()
    id_pattern: ClassVar[re.Pattern[str] | None] = None  # searched in the address's path
    feed_path: ClassVar[str] = ""
    feed_sections: ClassVar[dict[str, str]] = {}  # by the name that goes into `feed_path`
    layout: ClassVar[Layout] = Layout()

    def __init__(self, host: str) -> None:
        self.host = host

    def address(self, path: str) -> str:
        return f"https://{self.host}{path}"

    def owns(self, url: str) -> bool:
        return addresses.host_of(url) == bare(self.host)

    def article_id(self, url: str) -> str | None:
        if not self.id_pattern or not self.owns(url):
            return None
        found = self.id_pattern.search(addresses.path_of(url))
        return found[1] if found else None

    def feeds(self) -> list[Listing]:
        return [
            Listing(self.address(self.feed_path.format(name)), section)
            for name, section in self.feed_sections.items()
        ]

    def latest(self) -> list[Listing]:
        """What to poll for new articles."""
        return self.feeds()

    def day_listings(self, day: date) -> list[Listing]:
        """Where that day's articles are listed, if anywhere."""
        return []

    def second_day_listings(self, day: date) -> list[Listing]:
        """Another way to list that day, read beside a first that cannot be relied on."""
        return []

    def may_hold(self, url: str, day: date) -> bool:
        """Whether an address in `Links.more` is worth following for that day."""
        return True

    def links(
        self,
        content: bytes,
        url: str,
        section: str = "",
        content_type: str = "",
        date_order: str = "",
    ) -> Links:
        """The articles in a feed, a sitemap or a listing page."""
        if feed := feed_items.read(content, url, content_type):
            articles = list(self._in_feed(feed.items, section, date_order))
            urls = [article.url for article in articles if article.url]
            if not (urls or feed.is_whole):
                raise Unreadable(gettext_noop("the feed is broken or cut short"))
            if urls and not any(map(self.owns, urls)):
                raise Unreadable(
                    gettext_noop("its links lead to another site, %(host)s"),
                    {"host": addresses.host_of(urls[0])},
                )
            return Links(self._distinct(articles), [])
        kind = feeds.root_name(content)
        if kind in feeds.SITEMAP_ROOTS:
            entries = list(feeds.sitemap_entries(feeds.parse(content), url))
            if kind == "sitemapindex":
                return Links([], [entry.url for entry in entries if self.owns(entry.url)])
            return Links(self._distinct(e for e in entries if self.is_article_address(e.url)), [])
        if addresses.path_of(url).endswith((".rss", ".xml")):
            raise Unreadable(gettext_noop("the answer is not a feed or a sitemap"))
        page = Page(content)
        articles = self._distinct(self._listed(page, url))
        following = [addresses.resolve(url, link.get("href", "")) for link in page.all(NEXT_PAGE)]
        more = [link for link in following if self.owns(link) and link != addresses.tidy(url)]
        return Links(articles, more[:1] if articles else [])

    def article(self, content: bytes, url: str, encoding: str = "utf-8") -> ArticleFields | None:
        """The article at `url`, the address after redirects; None if the page is not one."""
        page = Page(content, encoding)
        declared = Declared(page)
        links = page.links("canonical")
        canonical = addresses.resolve(url, links[0].get("href", "")) if links else ""
        if addresses.is_home(url) or not (declared.is_article or self._may_be_one(url, canonical)):
            return None
        for stamp in page.all(self.layout.stamps):
            remove(stamp)
        title, has_lead = page.text(self.layout.title), bool(page.all(self.layout.lead))
        lead = self._lead(page.text(self.layout.lead) if has_lead else declared.description)
        moment = feed_dates.credible(declared.published or dates.parse(page.text(self.layout.date)))
        tags = self.tags(page, declared)
        section = page.text(self.layout.section) or declared.section
        author = self.author(page)
        marked_author = "" if self.layout.body else any_page.author(page)
        containers = page.all(self.layout.body)
        text, byline = body.read(containers, self.layout.not_body)

        matched = bool(title and containers)
        title = title or any_page.title(page, declared)
        if not containers:
            text, byline = any_page.read_body(page.html, declared, title, lead, declared.author)
        if not title or not (matched or declared.is_article or len(text) >= MIN_UNDECLARED_BODY):
            return None
        return ArticleFields(
            url=canonical if self._is_address_of(url, canonical) else addresses.tidy(url),
            title=title,
            description=lead,
            body=text,
            author=self._people(author, byline, declared.author, marked_author),
            section=section,
            tags=tags,
            published=moment.time if moment else None,
            time_known=bool(moment and moment.time_known),
            degraded=bool(self.layout.body) and not (matched and (has_lead or not lead)),
        )

    def is_article_address(self, url: str) -> bool:
        return self.article_id(url) is not None

    def author(self, page: Page) -> str:
        return "; ".join(page.texts(self.layout.author))

    def tags(self, page: Page, declared: Declared) -> tuple[str, ...]:
        if not self.layout.tags:
            return declared.tags
        return tuple(tag.lstrip("# ") for tag in page.texts(self.layout.tags))

    def _may_be_one(self, url: str, canonical: str) -> bool:
        # A missing article may answer 200 at its own address, with the home page as canonical.
        if canonical and addresses.is_home(canonical):
            return False
        is_in_a_section = "/" in addresses.path_of(url).strip("/")
        return self.is_article_address(url) or (is_in_a_section and not self.id_pattern)

    def _is_address_of(self, url: str, canonical: str) -> bool:
        """Whether the canonical link names this article, and not a section or another site."""
        return self.is_article_address(canonical) and (
            self.article_id(url) in (None, self.article_id(canonical))
        )

    def _lead(self, text: str) -> str:
        return cleaning.without_stamp(text, self.host)

    def _people(self, *authors: str) -> str:
        """The first of these that names a person."""
        return next(filter(None, (cleaning.author(author, self.host) for author in authors)), "")

    def _in_feed(
        self, items: list[feed_items.Item], section: str, date_order: str
    ) -> Iterator[ArticleFields]:
        moments = feed_dates.read([item.date for item in items], date_order)
        for item, moment in zip(items, moments, strict=True):
            yield ArticleFields(
                url=next(filter(self.owns, item.urls), item.urls[0] if item.urls else ""),
                title=item.title,
                description=self._lead(item.lead),
                section=section or item.section,
                published=moment.time if moment else None,
                time_known=bool(moment and moment.time_known),
            )

    def _listed(self, page: Page, url: str) -> Iterator[ArticleFields]:
        for link in page.root.iter("a"):
            address = addresses.resolve(url, link.get("href", ""))
            if self.is_article_address(address):
                yield ArticleFields(url=address, published=_listed_time(link))

    def _distinct(self, articles: Iterable[ArticleFields]) -> list[ArticleFields]:
        found: dict[str, ArticleFields] = {}
        for article in articles:
            if self.owns(article.url):
                key = self.article_id(article.url) or addresses.identity(article.url)
                found.setdefault(key, article)
        return list(found.values())


def _listed_time(link: Element) -> datetime | None:
    # An entry also links to related articles, which are older than its own.
    entry = next(link.iterancestors("article"), None)
    if entry is None or link.get("href") != next(entry.iter("a")).get("href"):
        return None
    seconds = entry.get("data-publishtime", "")
    valid = re.fullmatch(r"[0-9]{9,10}", seconds)
    return datetime.fromtimestamp(int(seconds), VIETNAM) if valid else None
