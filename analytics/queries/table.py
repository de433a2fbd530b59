"""The articles of a scope as columns. Every query starts here, so none can disagree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

import numpy as np

from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.models import ArticleWords, DayKeywords
from analytics.models.days import EARLIEST_FILING_DAY
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.queries import blocks
from analytics.queries.labels import settle
from analytics.queries.scope import Scope
from crawler import clock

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
    category: np.ndarray  # an editor's, else the publisher's, else the classifier's
    guessed: np.ndarray  # whether it is the classifier's
    extra: dict[int, np.ndarray]  # for each category that an admin defined, who carries it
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
            guessed=self.guessed[chosen],
            extra={category: held[chosen] for category, held in self.extra.items()},
            keywords={kind: found.where(mask) for kind, found in self.keywords.items()},
        )

    def moments(self) -> np.ndarray:
        """Seconds since `first_day` began. Without a time, an article stands at its day's end."""
        return self.day.astype(np.int64) * DAY + np.where(self.second < 0, DAY - 1, self.second)

    def in_categories(self, categories: Iterable[int]) -> np.ndarray:
        """Which articles have one of these, as their category or as an extra label."""
        wanted = list(categories)
        mask = np.isin(self.category, wanted)
        for category in self.extra.keys() & wanted:
            mask |= self.extra[category]
        return mask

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
            mask &= self.in_categories(scope.categories)
        return mask


def load(scope: Scope, *kinds: KeywordKind) -> ArticleTable:
    """The scope's visible articles, with the kinds of keyword row asked for (see `DayKeywords`)."""
    table = _read(scope.first_day, (scope.first_day, scope.last_day), kinds)
    return table.where(table.within(scope) & ~blocks.hidden(table))


def unmasked(*kinds: KeywordKind) -> ArticleTable:
    """Every analysed article, the blocked and the undated too. Never for readers."""
    return _read(EARLIEST_FILING_DAY, (EARLIEST_FILING_DAY, date.max), kinds)


def unmasked_days(first: date, last: date) -> ArticleTable:
    """The analysed articles of these days, blocked or not. Never for readers."""
    return _read(first, (first, last), ())


def unmasked_among(ids: Iterable[int], *kinds: KeywordKind) -> ArticleTable:
    """The analysed ones of these articles, blocked or not. Never for readers."""
    wanted = [int(id) for id in ids]
    days = {words.day for words in ArticleWords.objects.only("day").in_bulk(wanted).values()}
    table = unmasked_on(days, *kinds)
    return table.where(np.isin(table.id, wanted))


def unmasked_on(days: set[date], *kinds: KeywordKind) -> ArticleTable:
    """The articles filed on these days, blocked or not. Never for readers."""
    return _read(min(days, default=EARLIEST_FILING_DAY), days, kinds)


def held_by_day(scope: Scope) -> Iterator[tuple[date, Rows]]:
    """The keywords of the scope's articles, a day at a time, since an archive's are too many."""
    days = DayKeywords.objects.filter(day__range=(scope.first_day, scope.last_day))
    for day in days.order_by("day").values_list("day", flat=True):
        if len(articles := load(scope.over(day, day), "held")):
            yield day, articles.keywords["held"]


def _read(
    first_day: date, which: tuple[date, date] | set[date], kinds: Sequence[KeywordKind]
) -> ArticleTable:
    """A range of days, or a set of them."""
    days = list(
        DayKeywords.objects.filter(**{"day__in" if isinstance(which, set) else "day__range": which})
        .order_by("day")
        .values_list("day", "articles", *kinds)
    )
    columns = np.frombuffer(b"".join(day[1].tobytes() for day in days), ARTICLE_COLUMNS)
    offsets = np.array([(day[0] - first_day).days for day in days], np.int32)
    labels = settle(columns["id"], columns["section"], which)
    return ArticleTable(
        first_day=first_day,
        id=columns["id"].copy(),
        day=np.repeat(offsets, [len(day[1]) for day in days]),
        second=columns["second"].copy(),
        source=columns["source"].copy(),
        category=labels.category,
        guessed=labels.guessed,
        extra=labels.extra,
        keywords={
            kind: rows.concatenate([day[2 + n] for day in days]) for n, kind in enumerate(kinds)
        },
    )
