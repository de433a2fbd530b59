"""How many articles the stages have been through, without a look at each of them."""

from datetime import date, datetime, timedelta
from typing import Any

import numpy as np
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from analytics.models import ArticleWords, DayKeywords, StaleDay
from analytics.models.keywords import ARTICLE_COLUMNS
from common import clock

ROW_BYTES = np.dtype(ARTICLE_COLUMNS).itemsize
GROWTH = 1.25  # learn again after this much growth, or this many articles, or this long
NEW_ARTICLES = 10_000
INTERVAL = timedelta(hours=22)


def segmented() -> int:
    waiting = StaleDay.objects.filter(stage="keywords").values("day")
    settled = _articles_in(DayKeywords.objects.exclude(day__in=waiting))
    return settled + ArticleWords.objects.filter(day__in=waiting).count()


def with_keywords() -> int:
    return _articles_in(DayKeywords.objects.all())


def by_day(days: QuerySet[Any, Any]) -> dict[date, int]:
    stored = DayKeywords.objects.filter(day__in=days).values_list("day", Length("articles"))
    return {day: size // ROW_BYTES for day, size in stored}


def call_for_relearning(now: int, before: int, learned: datetime) -> bool:
    """Whether enough articles have come since something was `learned` from `before` of them."""
    is_much = now >= GROWTH * before or now - before >= NEW_ARTICLES
    return now > before and (is_much or clock.now() - learned >= INTERVAL)


def _articles_in(days: QuerySet[DayKeywords]) -> int:
    return (days.aggregate(size=Sum(Length("articles")))["size"] or 0) // ROW_BYTES
