"""What the latest and the back-fill spider share: turning links into stored articles."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from time import monotonic

from asgiref.sync import sync_to_async
from django.utils.translation import gettext_noop as _

from common import clock
from common.problems import Problem, problem_of
from crawler.models import CrawlRun, Source
from crawler.outlets import outlet_for
from crawler.outlets.fields import ArticleFields
from crawler.spiders.base import OutletSpider
from crawler.spiders.errors import Disallowed, Gone, Halt, NotArticle, PageError, Refused
from crawler.spiders.records import RunRecords, Visit

Outcome = CrawlRun.Outcome
SAVE_EVERY_PAGES = 100
SAVE_EVERY_SECONDS = 3
LONGEST_FETCHING_SECONDS = 420
FAILURES_IN_A_ROW = 5


class GiveWay(Exception):
    """The run stops here, and a later one goes on."""


class CollectingSpider(OutletSpider):
    def __init__(self, run: CrawlRun) -> None:
        super().__init__()
        self.run = run
        self.source = run.source
        self.outlet = outlet_for(self.source.parser, self.source.host)
        self.records = RunRecords(run)
        self.visits: list[Visit] = []
        self.saved_at = monotonic()
        self.failures_in_a_row = 0
        self.incomplete = False

    async def collect(self) -> None:
        raise NotImplementedError

    async def work(self) -> None:
        try:
            await self.collect()
            await self.retry_pages()
            await self.save()
            outcome = Outcome.INCOMPLETE if self.incomplete else Outcome.DONE
        except GiveWay:
            outcome = Outcome.YIELDED
        except Halt as halt:
            outcome = Outcome.REFUSED if halt.refused else Outcome.FAILED
            self.run.error = problem_of(halt)
            await Source.objects.filter(id=self.source.id).aupdate(wait_until=halt.until)
        except Exception as error:
            self.logger.exception("The crawl of %s broke", self.source.host)
            code = _("The crawl broke (%(error)s); see the log")
            outcome, self.run.error = Outcome.FAILED, Problem(code, error=type(error).__name__)
        await self.save()
        self.run.outcome, self.run.finished = outcome, clock.now()
        await self.run.asave()

    def note(self, problem: str, *, serious: bool = True) -> None:
        """Report the first problem. Only a serious one fails the run."""
        if not self.run.error or (serious and not self.incomplete):
            self.run.error = problem
        self.incomplete |= serious

    @contextmanager
    def watching_for_outage(self) -> Iterator[None]:
        """Leave a site alone once several requests in a row have failed or been refused."""
        try:
            yield
        except (Gone, NotArticle, Disallowed):
            raise
        except PageError as error:
            self.failures_in_a_row += 1
            self.last_failure = error
            raise
        self.failures_in_a_row = 0

    def halt_if_down(self) -> None:
        if self.failures_in_a_row >= FAILURES_IN_A_ROW:
            raise Halt(self.last_failure.problem, refused=isinstance(self.last_failure, Refused))

    async def take(self, links: list[ArticleFields], day: date | None = None) -> None:
        """Store the articles behind the links, which may be those of one day's listings."""
        if self.source.feeds_only:
            return await sync_to_async(self.records.store)(
                list(self.records.by_key(links).values())
            )
        wanted = await sync_to_async(self.records.expect)(links, day)
        unvisited = {link.url: link for link in wanted}
        stop_at = monotonic() + LONGEST_FETCHING_SECONDS

        async def take_one(link: ArticleFields) -> None:
            await self.visit(link)
            del unvisited[link.url]
            self.halt_if_down()
            if monotonic() > stop_at:
                raise GiveWay

        try:
            await self.each(wanted, take_one)
        except Halt:
            await sync_to_async(self.records.keep)(unvisited.values())
            raise
        return await self.save()

    async def retry_pages(self) -> None:
        """Fetches the failed pages that are due. Those it has no time for stay due."""
        stop_at = monotonic() + LONGEST_FETCHING_SECONDS

        async def retry(link: ArticleFields) -> None:
            if monotonic() < stop_at:
                await self.visit(link)
            # These are known to be bad, so only a refusal is a reason to leave the site.
            if self.failures_in_a_row and isinstance(self.last_failure, Refused):
                self.halt_if_down()

        await self.each(await sync_to_async(self.records.due_retries)(), retry)

    async def visit(self, link: ArticleFields) -> None:
        try:
            with self.watching_for_outage():
                visit = Visit(link, await self.fetch_article(link))
        except PageError as error:
            self.note(error.problem, serious=not isinstance(error, Disallowed))
            visit = Visit(link, None, error.reason, error.problem)
        self.visits.append(visit)
        if len(self.visits) >= SAVE_EVERY_PAGES or monotonic() > self.saved_at + SAVE_EVERY_SECONDS:
            await self.save()
            await self.stop_if_called_off()

    async def stop_if_called_off(self) -> None:
        if await sync_to_async(self.records.is_called_off)():
            raise GiveWay

    async def save(self) -> None:
        assert self.crawler.stats
        visits, self.visits, self.saved_at = self.visits, [], monotonic()
        self.run.requests = self.crawler.stats.get_value("downloader/request_count", 0)
        await sync_to_async(self.records.record)(visits)
