"""robots.txt, the pace of requests, Retry-After and retries, on every hop."""

import asyncio
from asyncio import sleep
from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime
from time import monotonic
from typing import Self

from django.utils.translation import gettext_noop as _
from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached

from common import clock, guards
from common.client import Unreachable
from common.problems import Problem, problem_of
from crawler.models.preferences import AGENT_NAME
from crawler.spiders.answers import is_challenge
from crawler.spiders.errors import ANSWERED, Disallowed, Halt, PageError

DELAY_SECONDS = 1.0
LONGEST_DELAY_SECONDS = 120
BUSY = {408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524}
RETRY_SECONDS = (1, 4)
INVITED_RETRIES = 8  # a site that says when to come back is worth more patience
LONGEST_WAIT_IN_RUN = 60
LONGEST_RETRY_AFTER = timedelta(days=7)


def retry_after(response: Response) -> float | None:
    """The seconds that the header asks for, as a number or as a date."""
    value = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
    try:
        if value.isdecimal():
            seconds = float(value)
        else:
            moment = parsedate_to_datetime(value)
            seconds = (moment.replace(tzinfo=moment.tzinfo or UTC) - clock.now()).total_seconds()
    except (ValueError, OverflowError):
        return None
    return min(max(seconds, 0), LONGEST_RETRY_AFTER.total_seconds())


def is_paced(host: str) -> bool:
    return guards.mirror_of(host) is None


class Politeness:
    """Middleware that paces a site. One request is under way at a time, so a wait holds all."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.robots: dict[str, asyncio.Task[Protego]] = {}
        self.delay = DELAY_SECONDS
        self.last_request: float | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        guards.destination(request.url)  # refuse it before asking its host for robots.txt
        url = urlparse_cached(request)
        if not request.meta.get("is_robots"):
            origin = f"{url.scheme}://{url.netloc}"
            if origin not in self.robots:
                self.robots[origin] = asyncio.create_task(self.read_robots(origin))
            if not (await self.robots[origin]).can_fetch(request.url, AGENT_NAME):
                raise Disallowed(Problem(_("robots.txt does not allow %(url)s"), url=request.url))
        if self.last_request is not None and is_paced(url.hostname or ""):
            if self.delay > LONGEST_DELAY_SECONDS:
                code = _("robots.txt asks for %(seconds)s s between requests, too long")
                raise Halt(Problem(code, seconds=round(self.delay)), refused=True)
            await sleep(self.last_request + self.delay - monotonic())
        self.last_request = monotonic()

    async def read_robots(self, origin: str) -> Protego:
        """Reads robots.txt by RFC 9309: a missing one allows all, an unreachable one nothing."""
        assert self.crawler.engine
        request = Request(f"{origin}/robots.txt", meta={"is_robots": True})
        try:
            response = await self.crawler.engine.download_async(request)
        except IgnoreRequest as error:
            raise PageError(Problem(_("%(url)s redirects too often"), url=request.url)) from error
        if response.status >= 500 or response.status in BUSY:
            raise PageError(Problem(ANSWERED, url=request.url, status=response.status))
        text = response.body.decode("utf-8-sig", "replace") if response.status == 200 else ""
        rules = Protego.parse(text)
        self.delay = max(self.delay, rules.crawl_delay(AGENT_NAME) or 0)
        return rules

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        if response.status not in BUSY or is_challenge(response):
            return response
        seconds = retry_after(response)
        if seconds is None:
            return await self.try_again(request) or response
        if seconds > LONGEST_WAIT_IN_RUN or request.meta.get("retries", 0) >= INVITED_RETRIES:
            code = _("%(url)s answered %(status)s and asked us to wait %(seconds)s s")
            raise Halt(
                Problem(code, url=request.url, status=response.status, seconds=round(seconds)),
                refused=response.status == 429,
                until=clock.now() + timedelta(seconds=seconds),
            )
        return await self.repeat(request, seconds)

    async def process_exception(self, request: Request, exception: Exception) -> Request | None:
        if not isinstance(exception, Unreachable):
            return None
        if again := await self.try_again(request):
            return again
        raise PageError(problem_of(exception)) from exception

    async def try_again(self, request: Request) -> Request | None:
        retries = request.meta.get("retries", 0)
        if retries >= len(RETRY_SECONDS):
            return None
        return await self.repeat(request, RETRY_SECONDS[retries])

    async def repeat(self, request: Request, seconds: float) -> Request:
        await sleep(seconds)
        return request.replace(meta=request.meta | {"retries": request.meta.get("retries", 0) + 1})
