"""The articles of a scope as columns. Every query starts here, so none can disagree."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

import numpy as np

from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.models import DayKeywords
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.queries.scope import UNCATEGORISED, Scope
from crawler import clock
from crawler.models import Section

DAY = 86_400

KeywordKind = Literal["head", "top", "held"]


@dataclass(frozen=True)
class ArticleTable:
    """One entry an article, in order of day and then id."""

    first_day: date
    id: np.ndarray
    day: np.ndarray  # days since `first_day`
    second: np.ndarray  # since midnight; -1 when only the day is known
    source: np.ndarray
    category: np.ndarray
    keywords: dict[KeywordKind, Rows]

    def __len__(self) -> int:
        return len(self.id)

    def date_of(self, day: int) -> date:
        return self.first_day + timedelta(days=int(day))

    def where(self, mask: np.ndarray) -> "ArticleTable":
        if mask.all():
            return self
        chosen = np.flatnonzero(mask)
        return replace(
            self,
            id=self.id[chosen],
            day=self.day[chosen],
            second=self.second[chosen],
            source=self.source[chosen],
            category=self.category[chosen],
            keywords={kind: found.take(chosen) for kind, found in self.keywords.items()},
        )

    def moments(self) -> np.ndarray:
        """Seconds since `first_day` began. Without a time, an article stands at its day's end."""
        return self.day.astype(np.int64) * DAY + np.where(self.second < 0, DAY - 1, self.second)

    def within(self, scope: Scope) -> np.ndarray:
        """Which of these articles the scope admits."""
        origin = clock.start_of(self.first_day)
        start, end = ((edge - origin).total_seconds() for edge in (scope.start, scope.end))
        moments = self.moments()
        # An article dated today is known to be out by now, whatever its time.
        present = (clock.now() - origin).total_seconds()
        moments[(self.second < 0) & (self.day == present // DAY)] = max(
            present - 60, present // DAY * DAY
        )
        mask = (moments >= start) & (moments < end)
        if scope.sources:
            mask &= np.isin(self.source, list(scope.sources))
        if scope.categories:
            mask &= np.isin(self.category, list(scope.categories))
        return mask


def load(scope: Scope, *kinds: KeywordKind) -> ArticleTable:
    """The scope's articles, with the kinds of keyword row asked for (see `DayKeywords`)."""
    first_day = scope.first_day
    days = list(
        DayKeywords.objects.filter(day__range=(first_day, scope.last_day))
        .order_by("day")
        .values_list("day", "articles", *kinds)
    )
    columns = np.frombuffer(b"".join(day[1].data for day in days), ARTICLE_COLUMNS)
    offsets = np.array([(day[0] - first_day).days for day in days], np.int32)
    table = ArticleTable(
        first_day=first_day,
        id=columns["id"].copy(),
        day=np.repeat(offsets, [len(day[1]) for day in days]),
        second=columns["second"].copy(),
        source=columns["source"].copy(),
        category=_categories(columns["section"]),
        keywords={
            kind: rows.concatenate([day[2 + n] for day in days]) for n, kind in enumerate(kinds)
        },
    )
    return table.where(table.within(scope))


def _categories(sections: np.ndarray) -> np.ndarray:
    category_of = np.full(sections.max(initial=0) + 1, UNCATEGORISED, np.int32)
    mapped = Section.objects.filter(id__lt=len(category_of), category__isnull=False)
    for section, category in mapped.values_list("id", "category_id"):
        category_of[section] = category
    return category_of[sections]
