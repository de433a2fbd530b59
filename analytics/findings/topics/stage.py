"""The topics stage: fits the tree of each stale week, starting from a neighbouring week's."""

from collections.abc import Iterator
from datetime import date

from django.db import transaction
from django.db.models import QuerySet

from analytics.models import StaleDay, WeekTopics
from analytics.models.days import FIRST_REAL_DAY
from analytics.models.topics import monday_of, sunday_of
from analytics.pipeline import stale

STAGE = "topics"


def backlog() -> int:
    return _ready().count()


def run() -> Iterator[int]:
    # This brings in SciPy, which `backlog` does without.
    from analytics.findings.topics import fitting

    undated, _ = StaleDay.objects.filter(stage=STAGE, day__lt=FIRST_REAL_DAY).delete()
    if undated:
        yield undated
    for week in _in_order({monday_of(day) for day in _ready().values_list("day", flat=True)}):
        marks = stale.take(list(_ready().filter(day__range=(week, sunday_of(week)))))
        tree, following = fitting.fit(week)
        with transaction.atomic():
            WeekTopics.objects.filter(week=week).delete()
            if tree:
                tree.save(force_insert=True)
            if following:
                following.save(update_fields=["handovers"])
            for mark in marks:
                mark.finish()
        yield len(marks)


def _ready() -> QuerySet[StaleDay]:
    """A day waits for its stories, since a story is placed whole."""
    unsorted = StaleDay.objects.filter(stage="stories").values("day")
    return StaleDay.objects.due(STAGE).exclude(day__in=unsorted)


def _in_order(weeks: set[date]) -> list[date]:
    """Outwards from the first week that has a tree, so that a back-fill inherits its ids."""
    first = WeekTopics.objects.order_by("week").values_list("week", flat=True).first() or date.min
    older = sorted((week for week in weeks if week < first), reverse=True)
    return sorted(weeks.difference(older)) + older
