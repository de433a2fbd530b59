"""Fetching a site's listings and articles."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from django.utils.translation import gettext_noop as _
from scrapy import Request, Spider
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response, TextResponse

from common.guards import Blocked
from common.problems import Problem, problem_of
from crawler.outlets import Links, Listing, Outlet, Unreadable
from crawler.outlets.addresses import is_home
from crawler.outlets.fields import ArticleFields
from crawler.spiders import answers
from crawler.spiders.errors import ANSWERED, Gone, NotArticle, PageError, Refused
from crawler.spiders.politeness import is_paced

MIRROR_WORKERS = 16
GONE = {404, 410}
REFUSALS = {401, 402, 403, 428, 429, 451}

T = TypeVar("T")


class OutletSpider(Spider):
    """A spider that awaits each response where it asks, so it always knows what is finished."""

    outlet: Outlet

    async def work(self) -> None:
        raise NotImplementedError

    async def start(self) -> AsyncIterator[Any]:
        await self.work()
        return
        yield  # Scrapy wants a generator

    async def each(self, items: Iterable[T], handle: Callable[[T], Awaitable[None]]) -> None:
        """Handles the items in order, one at a time, or several at once from a mirror."""
        waiting = iter(items)
        errors: list[Exception] = []

        async def worker() -> None:
            try:
                for item in waiting:
                    await handle(item)
                    if errors:
                        return
            except Exception as error:
                errors.append(error)

        workers = 1 if is_paced(self.outlet.host) else MIRROR_WORKERS
        await asyncio.gather(*(worker() for _ in range(workers)))
        if errors:
            raise errors[0]

    async def fetch(self, url: str, headers: dict[str, str] | None = None) -> Response:
        """Gives a 200 response, or a 304 to a conditional request. Otherwise raises `PageError`."""
        assert self.crawler.engine
        try:
            response = await self.crawler.engine.download_async(Request(url, headers=headers))
        except Blocked as error:
            raise Refused(problem_of(error)) from error
        except (IgnoreRequest, ValueError) as error:
            raise PageError(Problem(_("%(url)s redirects, but to no page"), url=url)) from error
        if answers.is_challenge(response):
            code = _("%(url)s answered with a challenge that only a browser may pass")
            raise Refused(Problem(code, url=url))
        if response.status == 200 or (headers and response.status == 304):
            return response
        status = response.status
        kind = Gone if status in GONE else Refused if status in REFUSALS else PageError
        raise kind(Problem(ANSWERED, url=url, status=status))

    def links_in(self, response: Response, listing: Listing) -> Links:
        _refuse_home_page(listing.url, response)
        try:
            return self.outlet.links(
                response.body, response.url, listing.section, type_of(response), listing.date_order
            )
        except Unreadable as error:
            reason = Problem(error.args[0], **dict(*error.args[1:]))
            code = _("%(url)s cannot be read: %(reason)s")
            raise PageError(Problem(code, url=listing.url, reason=reason)) from error

    async def read_article(self, link: ArticleFields) -> ArticleFields | None:
        """As `fetch_article`, but None if there is no article."""
        try:
            return await self.fetch_article(link)
        except (Gone, NotArticle):
            return None

    async def fetch_article(self, link: ArticleFields) -> ArticleFields:
        """The page's fields, with the link's where the page has none."""
        response = await self.fetch(link.url)
        _refuse_home_page(link.url, response)
        page = None
        try:
            if isinstance(response, TextResponse):
                page = self.outlet.article(response.body, response.url, response.encoding)
        except Exception as error:  # one odd page must not end the crawl
            self.logger.exception("%s could not be parsed", link.url)
            code = _("%(url)s could not be parsed (%(error)s); see the log")
            raise PageError(Problem(code, url=link.url, error=type(error).__name__)) from error
        if page is None or answers.is_notice(page, link):
            code = _("%(url)s answered with a page that is not the article")
            raise NotArticle(Problem(code, url=link.url))
        dated = page if page.published and (page.time_known or not link.published) else link
        return replace(
            page,
            description=page.description or link.description,
            section=page.section or link.section,
            published=dated.published,
            time_known=dated.time_known,
        )


def type_of(response: Response) -> str:
    return (response.headers.get("Content-Type") or b"").decode("latin-1")


def _refuse_home_page(asked: str, response: Response) -> None:
    if is_home(response.url) and not is_home(asked):
        raise Gone(Problem(_("%(url)s redirects to the home page"), url=asked))
