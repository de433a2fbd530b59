import threading
from argparse import ArgumentTypeError
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.db.models import Sum

from common import clock, guards, leases
from common.hosts import bare
from common.problems import in_english
from crawler import losses, runner, schedule
from crawler.models import Backfill, CollectedDay, CrawlRun, SkippedPage, Source

Outcome = CrawlRun.Outcome
WENT_THROUGH = (Outcome.DONE, Outcome.INCOMPLETE)
PROGRESS_SECONDS = 10
SCHEDULER_TURN_SECONDS = 12  # a little over its tick

Span = tuple[date, date]


class Command(BaseCommand):
    help = "Collect the latest articles, or with --since the archive's, from all sources at once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--source",
            action="append",
            metavar="HOST",
            help="only this one, even if it is paused; repeat it for several",
        )
        parser.add_argument("--since", type=_day, metavar="YYYY-MM-DD")
        parser.add_argument("--until", type=_day, metavar="YYYY-MM-DD", help="default: today")

    def handle(self, *args: Any, **options: Any) -> None:
        span = _span(options["since"], options["until"])
        sources = self.choose_sources(options["source"] or [])
        self.verbosity = options["verbosity"]
        self.started = clock.now()
        self.stop = threading.Event()
        with ThreadPoolExecutor(len(sources)) as pool:
            errors = [pool.submit(self.collect, source, span) for source in sources]
            try:
                while wait(errors, PROGRESS_SECONDS).not_done:
                    self.say("; ".join(self.progress(source) for source in sources))
            except KeyboardInterrupt:
                self.stop.set()
        failures = [
            f"{source.host}: {error}"
            for source, future in zip(sources, errors, strict=True)
            if (error := future.exception() or future.result())
        ]
        if failures:
            raise CommandError("\n".join(failures))

    def choose_sources(self, hosts: list[str]) -> list[Source]:
        sources, named = list(Source.objects.all()), set(map(bare, hosts))
        chosen = [s for s in sources if (bare(s.host) in named if hosts else not s.paused)]
        if unknown := sorted(named - {bare(source.host) for source in chosen}):
            known = ", ".join(source.host for source in sources)
            raise CommandError(f"No source has the host {unknown[0]}. These do exist: {known}")
        for source in chosen:
            if not schedule.can_crawl(source):
                lacks = "feeds" if guards.may_contact(source.host) else "mirror"
                self.stderr.write(f"{source.host}: skipped, as it has no {lacks}")
        if usable := list(filter(schedule.can_crawl, chosen)):
            return usable
        raise CommandError("There is no source to crawl. Add or resume one in the admin.")

    def collect(self, source: Source, span: Span | None) -> str:
        """Crawls one source, and returns what went wrong, if anything."""
        try:
            schedule.retry_now(source)
            backfill = _backfill(source, span) if span else None
            error = self.take_turns(source, backfill) or _pages_missing(source)
            self.say(self.summary(source, span))
            if backfill:
                # What a command began, the scheduler must not carry on unasked.
                unfinished = Backfill.objects.filter(id=backfill.id, state=Backfill.State.ACTIVE)
                unfinished.update(state=Backfill.State.CANCELLED)
            return error
        finally:
            connection.close()

    def take_turns(self, source: Source, backfill: Backfill | None) -> str:
        paused, asked = source.paused, clock.now()
        untried = losses.missing_pages(source).filter(attempts__gt=0, retry_at__lte=asked)
        days_tried: set[str] = set()
        while not self.stop.is_set():
            with leases.hold(runner.lease_name(source.id), wait=False) as won:
                source.refresh_from_db()
                if source.wait_until and source.wait_until > clock.now():
                    until = source.wait_until.astimezone(clock.VIETNAM)
                    return f"the site asked us to wait until {until:%Y-%m-%d %H:%M} (Vietnam time)"
                retries, days = untried.count(), list(backfill.days_left) if backfill else []
                run = runner.crawl(source, backfill, self.stop) if won else None
            if not run:
                self.stop.wait(leases.RETRY_SECONDS)
            elif run.outcome in WENT_THROUGH and not backfill and 0 < untried.count() < retries:
                continue  # the run had no time for all of them
            elif run.outcome != Outcome.YIELDED:
                return "" if run.outcome == Outcome.DONE else in_english(run.error) or run.outcome
            elif source.paused > paused or (backfill and backfill.state != Backfill.State.ACTIVE):
                return "stopped in the admin"
            elif backfill:
                # A day that fails goes to the end of the line, which would otherwise never end.
                days_tried.update(days[: days.index(backfill.days_left[0])])
                if backfill.days_left[0] in days_tried:
                    return in_english(run.error) or "some days failed"
                if source.last_attempt and schedule.poll_is_due(source):
                    self.stop.wait(SCHEDULER_TURN_SECONDS)
        return Outcome.INTERRUPTED

    def totals(self, source: Source) -> dict[str, int]:
        names = ("added", "updated", "skipped", "failed")
        runs = source.runs.filter(started__gte=self.started)
        return runs.aggregate(**{name: Sum(name, default=0) for name in names})

    def progress(self, source: Source) -> str:
        if not source.runs.filter(started__gte=self.started).exists():
            return f"{source.host}: waiting for another crawl to end"
        return f"{source.host}: {self.totals(source)['added']:,} new so far"

    def summary(self, source: Source, span: Span | None) -> str:
        counts = "{added:,} new, {updated:,} updated, {skipped:,} not articles, {failed:,} failed"
        summary = f"{source.host}: {counts.format(**self.totals(source))}"
        if missing := losses.missing_pages(source).count():
            summary += f"; {missing:,} to be fetched again"
        if span:
            collected = CollectedDay.objects.filter(source=source, day__range=span).count()
            summary += f"; {collected} of {len(clock.days_between(*span))} days covered"
        return summary

    def say(self, message: str) -> None:
        if self.verbosity:
            self.stdout.write(message)
            self.stdout.flush()


def _pages_missing(source: Source) -> str:
    """The error of a page that is still missing, whichever turn it failed in."""
    pages = losses.missing_pages(source).filter(attempts__gt=0)
    page = pages.exclude(reason__in=SkippedPage.ORDINARY).last()
    return in_english(page.error) if page else ""


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text} is not a date in the form YYYY-MM-DD") from None


def _span(since: date | None, until: date | None) -> Span | None:
    if not since:
        if until:
            raise CommandError("--until needs --since.")
        return None
    until = min(until or date.max, clock.today())
    try:
        Backfill(first_day=since, last_day=until).clean()
    except ValidationError as error:
        raise CommandError(error.messages[0]) from None
    return since, until


def _backfill(source: Source, span: Span) -> Backfill:
    """Resumes an unfinished back-fill of the same days, or else creates one."""
    same = source.backfills.filter(first_day=span[0], last_day=span[1])
    if backfill := same.exclude(state=Backfill.State.DONE).last():
        backfill.state = Backfill.State.ACTIVE
        backfill.save(update_fields=["state"])
        return backfill
    return Backfill.objects.create(source=source, first_day=span[0], last_day=span[1])
