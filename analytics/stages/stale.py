"""The order in which a stage takes its stale days."""

from collections.abc import Iterator
from datetime import date, timedelta

from analytics.models import StaleDay
from crawler import clock
from crawler.models import Article


def count(stage: str) -> int:
    return StaleDay.objects.filter(stage=stage).count()


def days(stage: str) -> Iterator[StaleDay]:
    """Oldest first, except that yesterday and today never wait behind an archive."""
    waiting = StaleDay.objects.filter(stage=stage).order_by("day")
    fresh = waiting.filter(day__gte=_yesterday())
    while stale := fresh.first() or waiting.first():
        yield stale


def news_is_waiting() -> bool:
    """Whether an article of yesterday or today still lacks its words, keywords or story."""
    marks = StaleDay.objects.filter(stage__in=["keywords", "stories"], day__gte=_yesterday())
    return marks.exists() or Article.objects.filter(changed=True, day__gte=_yesterday()).exists()


def _yesterday() -> date:
    return clock.today() - timedelta(days=1)
