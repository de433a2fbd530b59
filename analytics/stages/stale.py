"""The order in which a stage takes its stale days."""

from collections.abc import Iterator
from datetime import timedelta

from analytics.models import StaleDay
from crawler import clock


def count(stage: str) -> int:
    return StaleDay.objects.filter(stage=stage).count()


def days(stage: str) -> Iterator[StaleDay]:
    """Oldest first, except that yesterday and today never wait behind an archive."""
    waiting = StaleDay.objects.filter(stage=stage).order_by("day")
    fresh = waiting.filter(day__gte=clock.today() - timedelta(days=1))
    while stale := fresh.first() or waiting.first():
        yield stale
