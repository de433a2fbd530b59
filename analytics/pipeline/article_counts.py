"""How many articles the stages have been through, without a look at each of them."""

from datetime import date
from typing import Any

import numpy as np
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from analytics.models import ArticleWords, DayKeywords, StaleDay
from analytics.models.keywords import ARTICLE_COLUMNS

ROW_BYTES = np.dtype(ARTICLE_COLUMNS).itemsize


def segmented() -> int:
    waiting = StaleDay.objects.filter(stage="keywords").values("day")
    settled = _articles_in(DayKeywords.objects.exclude(day__in=waiting))
    return settled + ArticleWords.objects.filter(day__in=waiting).count()


def with_keywords() -> int:
    return _articles_in(DayKeywords.objects.all())


def by_day(days: QuerySet[Any, Any]) -> dict[date, int]:
    stored = DayKeywords.objects.filter(day__in=days).values_list("day", Length("articles"))
    return {day: size // ROW_BYTES for day, size in stored}


def _articles_in(days: QuerySet[DayKeywords]) -> int:
    return (days.aggregate(size=Sum(Length("articles")))["size"] or 0) // ROW_BYTES
