"""Hands the analysis to its processes, and finds an article that ends them."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from analytics.pipeline import bad_articles, runner, stages
from common import incidents
from trendsite.background import jobs
from trendsite.background.analyst import Analyst, ProcessEnded

DEATHS_BEFORE_SEARCH = 2  # in a row; one may be somebody's `kill`
SUSPECTS_AT_ONCE = 1000

log = logging.getLogger(__name__)

_deaths: Counter[str] = Counter()
_kept = Analyst()


def run_fresh() -> None:
    _run("fresh", _kept, runner.run_fresh)


def run_night() -> None:
    analyst = Analyst()
    try:
        _run("nightly", analyst, runner.run_all)
    finally:
        analyst.end()


def _run(name: str, analyst: Analyst, work: Callable[[], object]) -> None:
    try:
        analyst.run(jobs.analyse, f"analyse_{name}", work)
    except ProcessEnded:
        log.warning("The %s analysis ended early, perhaps for lack of memory.", name)
        incidents.note(incidents.Kind.PROCESS_ENDED, name)
        _deaths[name] += 1
        if _deaths[name] < DEATHS_BEFORE_SEARCH:
            return
        _set_aside_killers(analyst)
    else:
        # Until the dead process's lease runs out, a run ends well only by passing over its work.
        if _deaths[name] and runner.fresh_work():
            return
    _deaths[name] = 0


def _set_aside_killers(analyst: Analyst) -> None:
    """Tries the waiting articles in a process that may die, as each stage would read them."""
    for stage in stages.fresh():
        apart = replace(stage, trial=partial(analyst.run, jobs.try_articles, stage.name))
        ids = stage.waiting_articles() if stage.trial else []
        for start in range(0, len(ids), SUSPECTS_AT_ONCE):
            if bad_articles.set_aside(apart, ids[start : start + SUSPECTS_AT_ONCE]):
                return
