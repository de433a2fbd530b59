"""Runs the stages: in turns for new articles, and side by side at night.

A stage is a module with `backlog()`, the units of work that wait for it, and `run()`, which yields
the units done after each committed batch and may be stopped or killed at any point.
"""

import ctypes
import logging
import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib import import_module
from types import ModuleType
from typing import Any

from django.db import connection
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from analytics.models import ArticleWords, StageRecord
from analytics.pipeline import bad_articles, failures, stale
from common import clock, incidents, leases

FRESH = {
    "words": _("Splitting articles into words"),
    "search": _("Indexing for search"),
    "labels": _("Giving categories"),
    "phrases": _("Learning phrases"),
    "keywords": _("Choosing keywords"),
    "stories": _("Grouping stories"),
    "mixtures": _("Placing articles in themes"),
    "blocks": _("Trying blocking rules"),
    "postings": _("Indexing keywords"),
}
NIGHTLY = {
    "classifier": _("Learning categories"),
    "themes": _("Learning themes"),
    "bursts": _("Finding bursts"),  # counts visible articles, and a category or theme can hide one
    "topics": _("Mapping topics"),
    "related": _("Learning related words"),
    "retention": _("Emptying old articles"),
}
STAGES = FRESH | NIGHTLY
_MODULES = {
    "labels": "analytics.findings.categories.labels_stage",
    "classifier": "analytics.findings.categories.classifier_stage",
    "phrases": "analytics.findings.keywords.phrases_stage",
    "postings": "analytics.findings.keywords.postings_stage",
    "mixtures": "analytics.findings.themes.mixtures_stage",
}

# A stage waits for every stage above it, unless it is named here with the fewer that it needs.
NEEDS = {
    "phrases": ["words"],
    "keywords": ["phrases"],
    "stories": ["phrases"],  # only so that their peaks of memory do not meet
    "postings": ["keywords"],
    "themes": ["blocks", "postings"],
    "topics": ["keywords", "stories"],
    "related": ["postings"],
}
# In turns, these leave an archive alone until those named are through with it. Its findings then
# do not depend on how many workers shared it, and are not derived again and again as it grows.
AN_ARCHIVE_NEEDS = {"phrases": ["words"], "keywords": ["words", "phrases"], "stories": ["words"]}
# Two threads that import parts of these at once can find each other's modules half made.
SHARED_LIBRARIES = ["numba", "gensim.models"]  # the second brings most of SciPy

TURN_SECONDS = 20  # each turn begins with cold caches, which costs seconds on full texts
PAUSE_AFTER_FAILURE = timedelta(minutes=1)
NIGHTLY_PAUSE_AFTER_FAILURE = timedelta(minutes=30)
EARLY_NIGHT_GROWTH = 1.25

Report = Callable[[str, int, int], None]  # stage, units done, units in all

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


def add_nightly(name: str, label: Any, module: str) -> None:
    """Lets a package above this one end the night with a stage of its own."""
    NIGHTLY[name] = STAGES[name] = label
    _MODULES[name] = module


def stage_states() -> list[StageState]:
    records = StageRecord.objects.in_bulk()
    running = {lease.split()[0] for lease in leases.held("stage ")}
    failing = stale.failing()
    states = []
    for name, label in STAGES.items():
        record = records.get(name, StageRecord())
        states.append(
            StageState(
                name=name,
                label=label,
                nightly=name in NIGHTLY,
                backlog=_stage(name).backlog(),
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
    return [name for name in FRESH if _has_work(name)]


def run_fresh() -> None:
    """Give the stages short turns until they have nothing left that they can do."""
    while True:
        turns = [_take_turn(name) for name in FRESH if _is_ready(name)]
        if not (busy := [turn for turn in turns if turn.batches]):
            return
        log.info("Analysed: %s", ", ".join(map(str, busy)))


def run_all(report: Report | None = None) -> dict[str, str]:
    """The nightly job: everything pending. Returns the error of each stage that failed."""
    started = clock.now()
    log.info("The nightly job begins")
    stale.wake_all()
    failed = StageRecord.objects.filter(name__in=STAGES, failed__gte=started)
    turns = _run_each(report)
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
    """Once for each scheduled time, and early when an import or back-fill has added much."""
    record = StageRecord.objects.filter(name="nightly").first() or StageRecord()
    if record.failed and clock.now() - record.failed < NIGHTLY_PAUSE_AFTER_FAILURE:
        return False
    if record.finished and record.finished < last_scheduled:
        return True
    return not fresh_work() and ArticleWords.objects.count() > record.articles * EARLY_NIGHT_GROWTH


def _stage(name: str) -> ModuleType:
    return import_module(_MODULES.get(name, f"analytics.findings.{name}.stage"))


def _has_work(name: str) -> bool:
    resting = StageRecord.objects.filter(name=name, failed__gt=clock.now() - PAUSE_AFTER_FAILURE)
    return not resting.exists() and _stage(name).backlog() > 0


def _is_ready(name: str) -> bool:
    held_up = any(map(_has_work, AN_ARCHIVE_NEEDS.get(name, []))) and not stale.news_is_waiting()
    return not held_up and _has_work(name)


def _take_turn(name: str) -> Turn:
    """The latest news cuts each turn to one batch, so that it never waits behind an archive."""
    end = time.monotonic() + TURN_SECONDS
    return _run(name, wait=False, stop=lambda: time.monotonic() > end or stale.news_is_waiting())


def _run_each(report: Report | None) -> list[Turn]:
    if connection.in_atomic_block:  # whose rows no other thread could see
        return [_run(name, report=report) for name in STAGES]
    return _run_side_by_side(report)


def _run_side_by_side(report: Report | None) -> list[Turn]:
    """In threads, as a Celery worker's children may not fork. The kernels release Python's lock."""
    interrupted = threading.Event()

    def run_after(needed: list[Future[Turn]], name: str) -> Turn:
        for earlier in needed:
            earlier.result()
        with closing(connection):
            if interrupted.is_set():
                return Turn(name)
            turn = _run(name, report=report, stop=interrupted.is_set)
        _give_memory_back()
        return turn

    for library in SHARED_LIBRARIES:
        import_module(library)
    for name in STAGES:
        _stage(name)
    runs: dict[str, Future[Turn]] = {}
    with ThreadPoolExecutor(len(STAGES)) as pool:
        try:
            for name in STAGES:
                runs[name] = pool.submit(run_after, [runs[n] for n in NEEDS.get(name, runs)], name)
            return [run.result() for run in runs.values()]
        finally:
            interrupted.set()


def _give_memory_back() -> None:
    """glibc keeps what a thread has freed for that thread, so the stages' peaks would add up."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _run(
    name: str,
    *,
    wait: bool = True,
    stop: Callable[[], bool] = lambda: False,
    report: Report | None = None,
) -> Turn:
    """Run a stage to its end, or until `stop` says so after a batch."""
    turn, shared = Turn(name), name in stale.SHARED
    with nullcontext(True) if shared else leases.hold(f"stage {name}", wait=wait) as won:
        if not won:
            return turn
        started = time.monotonic()
        try:
            stage = _stage(name)
            total = stage.backlog()
            if report:
                report(name, 0, total)
            with closing(_batches(name, stage, to_the_end=wait and shared)) as work:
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
    return turn


def _batches(name: str, stage: ModuleType, *, to_the_end: bool) -> Generator[int, None, None]:
    yield from failures.past_bad_input(name, stage.run)
    while to_the_end and stage.backlog():  # other workers have the rest, but one may die
        time.sleep(leases.RETRY_SECONDS)
        yield 0
        yield from failures.past_bad_input(name, stage.run)


def _record(name: str, **fields: object) -> None:
    StageRecord.objects.update_or_create(name=name, defaults=fields)
