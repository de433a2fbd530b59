"""What the latest and the archive spider share: turning links into stored articles."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from asgiref.sync import sync_to_async

from common import clock
from common.text import storable
from crawler.models import CrawlRun, Source
from crawler.outlets import outlet_for
from crawler.outlets.fields import ArticleFields
from crawler.spiders.base import OutletSpider
from crawler.spiders.errors import Disallowed, Gone, Halt, PageError, Refused
from crawler.spiders.records import Ledger, Visit

Outcome = CrawlRun.Outcome
SAVE_EVERY_PAGES = 100
SAVE_EVERY_SECONDS = 3
LONGEST_FETCHING_SECONDS = 420
FAILURES_IN_A_ROW = 5
TOLERATED_MISSING = 0.1  # of a day's links, for it to count as collected


class GiveWay(Exception):
    """The run stops here, and a later one goes on."""


class CollectingSpider(OutletSpider):
    def __init__(self, run: CrawlRun) -> None:
        super().__init__()
        self.run = run
        self.source = run.source
        self.outlet = outlet_for(self.source.parser, self.source.host)
        self.ledger = Ledger(run)
        self.visits: list[Visit] = []
        self.saved_at = monotonic()
        self.failures_in_a_row = 0
        self.incomplete = False

    async def collect(self) -> None:
        raise NotImplementedError

    async def work(self) -> None:
        try:
            await self.collect()
            await self.retry_failed_pages()
            await self.save()
            outcome = Outcome.INCOMPLETE if self.incomplete else Outcome.DONE
        except GiveWay:
            outcome = Outcome.YIELDED
        except Halt as halt:
            outcome = Outcome.REFUSED if halt.refused else Outcome.FAILED
            self.run.error = storable(str(halt))
            await Source.objects.filter(id=self.source.id).aupdate(wait_until=halt.until)
        except Exception as error:
            self.logger.exception("The crawl of %s broke", self.source.host)
            outcome, self.run.error = Outcome.FAILED, storable(repr(error))
        await self.save()
        self.run.outcome, self.run.finished = outcome, clock.now()
        await self.run.asave()

    def note(self, error: PageError) -> None:
        """Report the first problem. Pages that are gone or disallowed do not fail the run."""
        serious = not isinstance(error, Gone | Disallowed)
        if not self.run.error or (serious and not self.incomplete):
            self.run.error = storable(str(error))
        self.incomplete |= serious

    @contextmanager
    def watching_for_outage(self) -> Iterator[None]:
        """Leave a site alone once several requests in a row have failed or been refused."""
        try:
            yield
        except (Gone, Disallowed):
            raise
        except PageError as error:
            self.failures_in_a_row += 1
            self.last_failure = error
            raise
        self.failures_in_a_row = 0

    def halt_if_down(self) -> None:
        if self.failures_in_a_row >= FAILURES_IN_A_ROW:
            raise Halt(str(self.last_failure), refused=isinstance(self.last_failure, Refused))

    async def take(self, links: list[ArticleFields]) -> bool:
        """Store the articles behind the links. Whether nearly all are now in."""
        if self.source.feeds_only:
            await sync_to_async(self.ledger.store)(list(self.ledger.by_key(links).values()))
            return True
        wanted, missing = await sync_to_async(self.ledger.unfetched)(links)
        stop_at = monotonic() + LONGEST_FETCHING_SECONDS

        async def take_one(link: ArticleFields) -> None:
            nonlocal missing
            if not await self.visit(link):
                missing += 1
            self.halt_if_down()
            if monotonic() > stop_at:
                raise GiveWay

        await self.each(wanted, take_one)
        await self.save()
        return missing <= TOLERATED_MISSING * len({link.url for link in links})

    async def retry_failed_pages(self) -> None:
        async def retry(link: ArticleFields) -> None:
            # These are known to be bad, so only a refusal is a reason to leave the site.
            await self.visit(link)
            if self.failures_in_a_row and isinstance(self.last_failure, Refused):
                self.halt_if_down()

        if not self.source.feeds_only:
            await self.each(await sync_to_async(self.ledger.due_retries)(), retry)

    async def visit(self, link: ArticleFields) -> bool:
        try:
            with self.watching_for_outage():
                visit = Visit(link, await self.read_article(link))
        except PageError as error:
            self.note(error)
            visit = Visit(link, error=str(error))
        self.visits.append(visit)
        if len(self.visits) >= SAVE_EVERY_PAGES or monotonic() > self.saved_at + SAVE_EVERY_SECONDS:
            await self.save()
            await self.stop_if_called_off()
        return not visit.error

    async def stop_if_called_off(self) -> None:
        if await sync_to_async(self.ledger.is_called_off)():
            raise GiveWay

    async def save(self) -> None:
        assert self.crawler.stats
        visits, self.visits, self.saved_at = self.visits, [], monotonic()
        self.run.requests = self.crawler.stats.get_value("downloader/request_count", 0)
        await sync_to_async(self.ledger.record)(visits)
