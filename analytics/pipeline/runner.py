"""Runs the declared stages: in turns for new articles, and side by side at night."""

import logging
import threading
import time
from collections.abc import Callable, Generator
from concurrent import futures
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib import import_module

from django.db import connection
from django.utils.functional import Promise

from analytics.models import ArticleWords, StageRecord
from analytics.pipeline import bad_articles, failures, memory, stages, stale
from analytics.pipeline.stages import Stage
from common import clock, incidents, leases

# Two threads that import parts of these at once can find each other's modules half made.
SHARED_LIBRARIES = ["numba", "scipy.sparse.csgraph", "scipy.special", "scipy.cluster.hierarchy"]

TURN_SECONDS = 20  # each turn begins with cold caches, which costs seconds on full texts
LONG_TURN_SECONDS = 0.5  # a shorter one leaves little memory behind
PAUSE_AFTER_FAILURE = timedelta(minutes=1)
NIGHTLY_PAUSE_AFTER_FAILURE = timedelta(minutes=30)
REPORT_SECONDS = 2
EARLY_NIGHT_GROWTH = 1.25

Report = Callable[[str, int, int], None]  # stage, units done, units in all
Helper = Callable[[str], None]  # runs the stage of that name in another process

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StageState:
    name: str
    label: str | Promise
    nightly: bool
    backlog: int
    running: bool
    finished: datetime | None
    failed: datetime | None
    error: str
    failing_days: int


@dataclass
class Turn:
    stage: str
    batches: int = 0
    units: int = 0
    seconds: float = 0

    def __str__(self) -> str:
        return f"{self.stage} {self.units} in {self.seconds:.1f} s"


def stage_states() -> list[StageState]:
    records = StageRecord.objects.in_bulk()
    running = {lease.split()[0] for lease in leases.held("stage ")}
    failing = stale.failing()
    states = []
    for name, stage in stages.declared().items():
        record = records.get(name, StageRecord())
        states.append(
            StageState(
                name=name,
                label=stage.label,
                nightly=stage.nightly,
                backlog=stage.backlog(),
                running=name in running,
                finished=record.finished,
                failed=record.failed,
                error=record.error,
                failing_days=failing.get(name, 0),
            )
        )
    return states


def fresh_work() -> list[str]:
    """The stages that new articles are waiting for."""
    return [stage.name for stage in stages.fresh() if _has_work(stage)]


def run_fresh() -> None:
    """Give the stages short turns until they have nothing left that they can do."""
    while True:
        turns = [_take_turn(stage) for stage in stages.fresh() if _is_ready(stage)]
        if not (busy := [turn for turn in turns if turn.batches]):
            return
        log.info("Analysed: %s", ", ".join(map(str, busy)))


def run_all(report: Report | None = None, helper: Helper | None = None) -> dict[str, str]:
    """Runs all pending work, as each night does. Returns the error of each stage that failed."""
    started = clock.now()
    log.info("The nightly job begins")
    stale.wake_all()
    failed = StageRecord.objects.filter(name__in=stages.declared(), failed__gte=started)
    turns = _run_each(report, helper)
    if failed.exists() and bad_articles.records().filter(last__gte=started).exists():
        turns += _run_each(report)  # a stage that learns from a sample may have met that article
    done = ", ".join(str(turn) for turn in turns if turn.batches)
    log.info("The nightly job took %.0f s: %s", (clock.now() - started).total_seconds(), done)
    errors = dict(failed.values_list("name", "error"))
    if errors:
        _record("nightly", failed=clock.now())
    else:
        _record("nightly", finished=started, failed=None, articles=ArticleWords.objects.count())
    # Such days are tried again by themselves, so they do not bring the whole night back.
    return {name: f"days that failed: {n}" for name, n in stale.failing().items()} | errors


def night_is_due(last_scheduled: datetime) -> bool:
    """Whether the nightly job is due: at its time, or early after a large import or back-fill."""
    record = StageRecord.objects.filter(name="nightly").first() or StageRecord()
    if record.failed and clock.now() - record.failed < NIGHTLY_PAUSE_AFTER_FAILURE:
        return False
    if record.finished and record.finished < last_scheduled:
        return True
    return ArticleWords.objects.count() > record.articles * EARLY_NIGHT_GROWTH and not fresh_work()


def _has_work(stage: Stage) -> bool:
    resting = StageRecord.objects.filter(failed__gt=clock.now() - PAUSE_AFTER_FAILURE)
    return stage.backlog() > 0 and not resting.filter(name=stage.name).exists()


def _all_before(stage: Stage) -> set[Stage]:
    return set(stage.earlier).union(*map(_all_before, stage.earlier))


def _is_ready(stage: Stage) -> bool:
    if not _has_work(stage):
        return False
    is_free = not stage.waits_for_archive or stale.news_is_waiting()
    return is_free or not any(map(_has_work, _all_before(stage)))


def _take_turn(stage: Stage) -> Turn:
    """Runs a stage briefly: one batch while the latest news waits, so no archive holds it up."""
    end = time.monotonic() + TURN_SECONDS
    return run(stage, wait=False, stop=lambda: time.monotonic() > end or stale.news_is_waiting())


def _run_each(report: Report | None, helper: Helper | None = None) -> list[Turn]:
    if connection.in_atomic_block:  # other threads could not see this transaction's rows
        return [run(stage, report=report) for stage in stages.declared().values()]
    return _run_side_by_side(report, helper)


def _run_side_by_side(report: Report | None, helper: Helper | None) -> list[Turn]:
    """Runs each stage in a thread, as a Celery worker's children may not fork."""
    interrupted = threading.Event()

    def run_after(needed: list[Future[Turn]], stage: Stage) -> Turn:
        for earlier in needed:
            earlier.result()
        with closing(connection):
            reporting = report
            if helper and stage.aside and not interrupted.is_set():
                _hand_over(stage, helper, report)
                reporting = report if stage.backlog() else None  # the helper may have died
            if interrupted.is_set():
                return Turn(stage.name)
            return run(stage, report=reporting, stop=interrupted.is_set)

    for library in SHARED_LIBRARIES:
        import_module(library)
    runs: dict[str, Future[Turn]] = {}
    with ThreadPoolExecutor(len(stages.declared())) as pool:
        try:
            for name, stage in stages.declared().items():
                runs[name] = pool.submit(run_after, [runs[s.name] for s in stage.earlier], stage)
            return [future.result() for future in runs.values()]
        finally:
            interrupted.set()


def _hand_over(stage: Stage, helper: Helper, report: Report | None) -> None:
    """Waits while the helper runs the stage."""
    total = stage.backlog()
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(helper, stage.name)
        while report and not job.done():
            report(stage.name, max(total - stage.backlog(), 0), total)
            futures.wait([job], REPORT_SECONDS)
        job.result()
    if report:
        report(stage.name, total, total)


def run(
    stage: Stage,
    *,
    wait: bool = True,
    stop: Callable[[], bool] = lambda: False,
    report: Report | None = None,
) -> Turn:
    """Run a stage to its end, or until `stop` says so after a batch."""
    name, turn = stage.name, Turn(stage.name)
    with nullcontext(True) if stage.shared else leases.hold(f"stage {name}", wait=wait) as won:
        if not won:
            return turn
        started = time.monotonic()
        try:
            total = stage.backlog()
            if report:
                report(name, 0, total)
            with closing(_batches(stage, to_the_end=wait and stage.shared)) as work:
                for units in work:
                    turn.batches += 1
                    turn.units += units
                    if report:
                        report(name, turn.units, max(turn.units, total))
                    if stop():
                        break
        except Exception as error:
            if bad_articles.is_blameless(error):
                raise
            # One stage's fault must not stop the others.
            log.exception("The %s stage failed", name)
            _record(name, failed=clock.now(), error=incidents.describe(error))
            incidents.note(incidents.Kind.STAGE_FAILED, name, detail=incidents.describe(error))
        else:
            _record(name, finished=clock.now(), failed=None, error="")
        turn.seconds = time.monotonic() - started
    if turn.seconds > LONG_TURN_SECONDS:
        memory.give_back()
    return turn


def _batches(stage: Stage, *, to_the_end: bool) -> Generator[int, None, None]:
    yield from failures.past_bad_input(stage)
    while to_the_end and stage.backlog():  # other workers have the rest, but one may die
        time.sleep(leases.RETRY_SECONDS)
        yield 0
        yield from failures.past_bad_input(stage)


def _record(name: str, **fields: object) -> None:
    StageRecord.objects.update_or_create(name=name, defaults=fields)
