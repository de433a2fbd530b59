"""Hands out the stale days: in what order, to which worker, and when again after a failure."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from django.db.models import Count

from analytics.models import StaleDay
from common import clock, leases
from common.backoff import backoff
from crawler.models import Article

# Any number of workers may be in these stages, since they lease days. The others are leased whole.
SHARED = ("words", "keywords")
UNDATED = "undated"

_in_hand = threading.local()


def count(stage: str) -> int:
    return StaleDay.objects.due(stage).count()


def days(stage: str) -> Iterator[StaleDay]:
    """Oldest first, except that yesterday and today never wait behind an archive."""
    while mark := _next(stage):
        if stage not in SHARED:
            yield from take([mark])
            continue
        with claim(stage, [mark.day]) as won:
            # Read again, as another worker may have done the day meanwhile.
            yield from take(list(StaleDay.objects.due(stage).filter(pk=mark.pk)) if won else [])


@contextmanager
def claim(stage: str, days: Collection[date | None]) -> Iterator[set[date | None]]:
    """Yields those of the days that no other worker has, and keeps them until the block ends."""
    names = {f"stage {stage} {day or UNDATED}": day for day in days}
    with leases.hold_free(names) as won:
        yield {names[name] for name in won}


def claimed(stage: str) -> set[date | None]:
    parts = leases.held(f"stage {stage} ")
    return {None if part == UNDATED else date.fromisoformat(part) for part in parts}


def take(marks: list[StaleDay]) -> list[StaleDay]:
    """Says which days this thread now works on, so that a failure is laid at their door."""
    _in_hand.marks = marks
    return marks


def put_down() -> list[StaleDay]:
    """The days that this thread last took and has not finished."""
    marks = vars(_in_hand).pop("marks", [])
    return list(StaleDay.objects.filter(pk__in=[mark.pk for mark in marks]).order_by("day"))


def rest(marks: list[StaleDay]) -> None:
    """Lets the other days go first, for longer after each failure."""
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
    """Whether an article of yesterday or today still lacks its words, keywords or story."""
    marks = StaleDay.objects.due("keywords", "stories").filter(day__gte=_yesterday())
    return marks.exists() or Article.objects.filter(changed=True, day__gte=_yesterday()).exists()


def _next(stage: str) -> StaleDay | None:
    waiting = StaleDay.objects.due(stage).order_by("day")
    if stage in SHARED:
        waiting = waiting.exclude(day__in=[day for day in claimed(stage) if day])
    return waiting.filter(day__gte=_yesterday()).first() or waiting.first()


def _yesterday() -> date:
    return clock.today() - timedelta(days=1)
