"""One run on one source, and what its outcome means for the next."""

import logging
import threading
from datetime import timedelta

from django.utils.translation import gettext_noop as _

from common import clock, incidents
from common.backoff import backoff
from common.problems import Problem, in_english, problem_of
from crawler import losses, process
from crawler.models import Backfill, CrawlRun, Source

Outcome = CrawlRun.Outcome
DEADLINE_SECONDS = 1800
HISTORY = timedelta(days=30)
DEGRADED_SHARE = 0.2  # a few odd pages are normal; this many means that the markup has changed
DEGRADED_SAMPLE = 20

log = logging.getLogger(__name__)


def lease_name(source_id: int) -> str:
    """The lease that allows one crawl of a site at a time, and so keeps its pace."""
    return f"crawl {source_id}"


def crawl(
    source: Source, backfill: Backfill | None = None, stop: threading.Event | None = None
) -> CrawlRun:
    """Poll the feeds, or take one turn at the back-fill. The caller holds the source's lease."""
    source.runs.filter(outcome=Outcome.RUNNING).update(outcome=Outcome.INTERRUPTED)
    previous = source.runs.order_by("id").values_list("outcome", flat=True).last()
    kind = CrawlRun.Kind.BACKFILL if backfill else CrawlRun.Kind.LATEST
    run = CrawlRun.objects.create(source=source, kind=kind, backfill=backfill)
    if not backfill:
        _update(source, requested=False)
    days_left = len(backfill.days_left) if backfill else 0
    unfinished = CrawlRun.objects.filter(id=run.id, outcome=Outcome.RUNNING)
    outcome = Outcome.FAILED
    error: str = Problem(_("The crawler ended without a result; see the log"))
    try:
        process.run_job("crawl", DEADLINE_SECONDS, stop, run_id=run.id)
    except process.Interrupted:
        outcome, error = Outcome.INTERRUPTED, ""
    except process.Killed as kill:
        # Once may be chance, and is tried again at once. Twice gets a failure's pause.
        outcome = Outcome.FAILED if previous == Outcome.INTERRUPTED else Outcome.INTERRUPTED
        error = problem_of(kill)
        incidents.note(incidents.Kind.CRAWL_CUT_OFF, source.id, detail=error)
    except process.Crashed as crash:
        error = problem_of(crash)
    unfinished.update(outcome=outcome, error=error, finished=clock.now())
    run.refresh_from_db()
    losses.review_days(source)
    loss = losses.heavy_loss(source)
    if loss and run.outcome == Outcome.DONE and not backfill:
        run.outcome, run.error = Outcome.INCOMPLETE, loss
        run.save(update_fields=["outcome", "error"])
    _log(run)

    if backfill:
        _after_backfill(backfill, run, days_left)
    else:
        _after_poll(source, run)
    _update(source, degraded=_is_degraded(source), losing=bool(loss))
    _forget_old_runs(source)
    return run


def _log(run: CrawlRun) -> None:
    seconds = (clock.now() - run.started).total_seconds()
    counts = f"{run.requests} requests, {run.added} new, {run.updated} updated"
    ending = f"{run.outcome} ({in_english(run.error)})" if run.error else run.outcome
    log.info(
        "Crawled %s (%s) in %.0f s, %s: %s", run.source.host, run.kind, seconds, counts, ending
    )


def _after_poll(source: Source, run: CrawlRun) -> None:
    """Notes a poll's success or failure. One that gave way or was interrupted stays due."""
    if run.outcome in (Outcome.DONE, Outcome.INCOMPLETE):
        _update(source, last_attempt=run.started, last_success=run.started, failures=0)
    elif run.outcome in (Outcome.FAILED, Outcome.REFUSED):
        _update(source, last_attempt=run.finished, failures=source.failures + 1)


def _after_backfill(backfill: Backfill, run: CrawlRun, days_left_before: int) -> None:
    backfill.refresh_from_db()
    row = Backfill.objects.filter(id=backfill.id)
    if not backfill.days_left:
        row.update(state=Backfill.State.DONE, failures=0, retry_at=None)
    elif run.outcome != Outcome.INTERRUPTED:
        advanced = not run.error or run.whole or len(backfill.days_left) < days_left_before
        failures = 0 if run.outcome == Outcome.YIELDED and advanced else backfill.failures + 1
        row.update(failures=failures, retry_at=clock.now() + backoff(failures))
    backfill.refresh_from_db()


def _is_degraded(source: Source) -> bool:
    """Whether too many pages needed the generic parser, over enough of the latest runs."""
    pages = degraded = 0
    runs = source.runs.filter(whole__gt=0).order_by("-started")[:DEGRADED_SAMPLE]
    for run in runs:
        pages, degraded = pages + run.whole, degraded + run.degraded
        if pages >= DEGRADED_SAMPLE:
            break
    return degraded > DEGRADED_SHARE * pages


def _forget_old_runs(source: Source) -> None:
    long_ago = clock.now() - HISTORY
    source.runs.filter(started__lt=long_ago).delete()
    source.backfills.filter(
        automatic=True, state=Backfill.State.DONE, created__lt=long_ago
    ).delete()


def _update(source: Source, **values: object) -> None:
    Source.objects.filter(id=source.id).update(**values)
    source.refresh_from_db()
