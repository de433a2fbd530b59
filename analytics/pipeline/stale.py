"""Hands out the stale days: in what order, to which worker, and when again after a failure."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta

from django.db.models import Count

from analytics.models import StaleDay
from analytics.pipeline import bad_articles, stages
from analytics.pipeline.stages import Stage
from common import clock, leases
from common.backoff import backoff
from crawler.models import Article

UNDATED = "undated"


class DaysFailed(Exception):
    """Names the days that were being worked on when its cause was raised."""

    def __init__(self, marks: Sequence[StaleDay]) -> None:
        self.marks = marks


def days(stage: Stage) -> Iterator[StaleDay]:
    """The stage's due days, oldest first. Yesterday and today never wait behind an archive."""
    while mark := _next(stage):
        if not stage.shared:
            yield mark
            continue
        with claim(stage, [mark.day]) as won:
            # Read again, as another worker may have done the day meanwhile.
            yield from list(stage.due_days().filter(pk=mark.pk)) if won else []


@contextmanager
def working_on(*marks: StaleDay) -> Iterator[None]:
    """Blames an error on these days, so that they rest and the stage's other days go on."""
    try:
        yield
    except Exception as error:
        if bad_articles.is_blameless(error):
            raise
        raise DaysFailed(marks) from error


@contextmanager
def claim(stage: Stage, days: Collection[date | None]) -> Iterator[set[date | None]]:
    """Yields those of the days that no other worker has, and keeps them until the block ends."""
    names = {f"stage {stage.name} {day or UNDATED}": day for day in days}
    with leases.hold_free(names) as won:
        yield {names[name] for name in won}


def claimed(stage: Stage) -> set[date | None]:
    parts = leases.held(f"stage {stage.name} ")
    return {None if part == UNDATED else date.fromisoformat(part) for part in parts}


def rest(marks: list[StaleDay]) -> None:
    """Postpones failed days, for longer after each failure, so that the others go first."""
    for mark in marks:
        failures = mark.failures + 1
        row = StaleDay.objects.filter(pk=mark.pk)
        row.update(failures=failures, retry_at=clock.now() + backoff(failures))


def wake_all() -> None:
    StaleDay.objects.filter(retry_at__isnull=False).update(retry_at=None)


def failing() -> dict[str, int]:
    """By stage, how many days failed at their last attempt."""
    failed = StaleDay.objects.filter(failures__gt=0).values_list("stage")
    return dict(failed.annotate(Count("id")))


def news_is_waiting() -> bool:
    """Whether an article of yesterday or today waits for a stage that an archive could hold up."""
    held_up = [stage.name for stage in stages.fresh() if stage.waits_for_archive]
    marks = StaleDay.objects.due(*held_up).filter(day__gte=_yesterday())
    return marks.exists() or Article.objects.filter(changed=True, day__gte=_yesterday()).exists()


def _next(stage: Stage) -> StaleDay | None:
    waiting = stage.due_days().order_by("day")
    if stage.shared:
        waiting = waiting.exclude(day__in=[day for day in claimed(stage) if day])
    return waiting.filter(day__gte=_yesterday()).first() or waiting.first()


def _yesterday() -> date:
    return clock.today() - timedelta(days=1)
