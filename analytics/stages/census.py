"""How many articles the stages have been through, without a look at each of them."""

import numpy as np
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from analytics.models import ArticleWords, DayKeywords, StaleDay
from analytics.models.keywords import ARTICLE_COLUMNS


def segmented() -> int:
    waiting = StaleDay.objects.filter(stage="keywords").values("day")
    settled = _articles_in(DayKeywords.objects.exclude(day__in=waiting))
    return settled + ArticleWords.objects.filter(day__in=waiting).count()


def with_keywords() -> int:
    return _articles_in(DayKeywords.objects.all())


def _articles_in(days: QuerySet[DayKeywords]) -> int:
    size = days.aggregate(size=Sum(Length("articles")))["size"] or 0
    return size // np.dtype(ARTICLE_COLUMNS).itemsize
