"""The articles of a scope as columns. Every query starts here, so none can disagree."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

import numpy as np
from django.db.models import Q
from django.utils.functional import cached_property

from analytics.methods.ids import among
from analytics.methods.rows import Rows
from analytics.methods.tone.scale import TONES
from analytics.models import ArticleWords
from analytics.models.days import EARLIEST_FILING_DAY
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.store import article_columns
from analytics.store.article_columns import ArticleColumns, KeywordKind
from analytics.store.labels import Labels
from analytics.store.mask import hidden
from analytics.store.name_columns import province_column
from analytics.store.packed_days import PackedDays
from analytics.store.scope import UNCATEGORISED, Scope, analysed_days
from analytics.store.tone_columns import tone_columns
from analytics.text import provinces
from common import clock

if TYPE_CHECKING:
    from analytics.methods.tallies import Tally

DAY = 86_400
DAYS_AT_ONCE = 20


@dataclass(frozen=True)
class ArticleTable:
    """Some analysed articles, in order of day and then id. Columns are read when first used."""

    first_day: date
    columns: ArticleColumns
    labels: Labels  # of all of `columns`
    places: slice | np.ndarray  # in `columns`
    _tallies: dict[object, "Tally"] = field(default_factory=dict, init=False)

    def pick(self, column: np.ndarray) -> np.ndarray:
        """These articles' part of a column that is aligned with `columns`. Never write to it."""
        if isinstance(self.places, slice):
            return column[self.places]
        return column.take(self.places, axis=0)

    @cached_property
    def id(self) -> np.ndarray:
        return self.pick(self.columns.id)

    @cached_property
    def day(self) -> np.ndarray:
        """Days since `first_day`."""
        return self.pick(self.columns.ordinal) - self.first_day.toordinal()

    @cached_property
    def second(self) -> np.ndarray:
        """Seconds since midnight; -1 when only the day is known."""
        return self.pick(self.columns.second)

    @cached_property
    def source(self) -> np.ndarray:
        return self.pick(self.columns.source)

    @cached_property
    def category(self) -> np.ndarray:
        """Each article's category: an editor's, else the publisher's, else the classifier's."""
        return self.pick(self.labels.category)

    @cached_property
    def guessed(self) -> np.ndarray:
        """Whether the category is the classifier's."""
        return self.pick(self.labels.guessed)

    @cached_property
    def extra(self) -> dict[int, np.ndarray]:
        """For each category that an admin defined, who carries it."""
        return {category: self.pick(held) for category, held in self.labels.extra.items()}

    @cached_property
    def position_of(self) -> np.ndarray:
        """Each article id's position, or -1. The last entry is for all higher ids: use "clip"."""
        positions = np.full(self.id.max(initial=0) + 2, -1, np.int32)
        positions[self.id] = np.arange(len(self), dtype=np.int32)
        return positions

    # The rows of `DayKeywords`.

    @cached_property
    def head(self) -> Rows:
        return self.columns.keywords("head", self.places)

    @cached_property
    def top(self) -> Rows:
        return self.columns.keywords("top", self.places)

    @cached_property
    def held(self) -> Rows:
        return self.columns.keywords("held", self.places)

    def tally(self, kind: KeywordKind, first: int | None = None) -> "Tally":
        """Counts each article's keywords of this kind, or its first few."""
        if (kind, first) not in self._tallies:
            self._tallies[kind, first] = self.columns.tally(kind, first, self.places)
        return self._tallies[kind, first]

    def __len__(self) -> int:
        places = self.places
        return places.stop - places.start if isinstance(places, slice) else len(places)

    def date_of(self, day: int) -> date:
        return self.first_day + timedelta(days=int(day))

    def of_day(self, day: date) -> slice:
        offset = (day - self.first_day).days
        return slice(*self.day.searchsorted(np.array([offset, offset + 1], np.int32)).tolist())

    def span(self) -> tuple[date, date]:
        """The first and the last day with an article."""
        first, last = self.at(np.array([0, len(self) - 1])).day if len(self) else (0, 0)
        return self.date_of(first), self.date_of(last)

    def at(self, positions: np.ndarray) -> "ArticleTable":
        """The articles at these ascending positions."""
        if isinstance(self.places, slice):
            return replace(self, places=positions + self.places.start)
        return replace(self, places=self.places[positions])

    def where(self, mask: np.ndarray) -> "ArticleTable":
        return self if mask.all() else self.at(np.flatnonzero(mask))

    def with_top(self, top: Rows) -> "ArticleTable":
        """The same articles, each with another ranking of its keywords."""
        return replace(self, columns=self.columns.with_top(self.places, top))

    def moments(self) -> np.ndarray:
        """Seconds since `first_day` began. Without a time, an article stands at its day's end."""
        return self.day * np.int64(DAY) + np.where(self.second < 0, DAY - 1, self.second)

    def in_categories(self, categories: Iterable[int]) -> np.ndarray:
        """Which articles have one of these, as their category or as an extra label."""
        mask = np.zeros(len(self), bool)
        for category in categories:
            mask |= self.category == category
            if category in self.labels.extra:
                mask |= self.extra[category]
        return mask

    def within(self, scope: Scope) -> np.ndarray:
        """Which of these articles the scope admits."""
        first, last = self.of_day(scope.first_day), self.of_day(scope.last_day)
        mask = np.zeros(len(self), bool)
        mask[first.start : last.stop] = True
        at_the_ends = np.r_[first, max(first.stop, last.start) : last.stop]
        mask[at_the_ends] = self.at(at_the_ends)._in_time(scope)
        if scope.sources:
            mask &= among(self.source, np.array(list(scope.sources)))
        if scope.categories:
            mask &= self.in_categories(scope.categories)
        if scope.without:
            mask &= ~self.in_categories(scope.without)
        if scope.provinces:
            mask &= province_column(self) & np.uint64(provinces.bits(scope.provinces)) > 0
        if scope.tones or scope.promotion is not None:
            found = tone_columns(self)
            mask &= found.judged
            if scope.tones:
                mask &= np.isin(found.tone, [TONES[name] for name in scope.tones])
            if scope.promotion is not None:
                mask &= found.promotion == scope.promotion
        return mask

    def _in_time(self, scope: Scope) -> np.ndarray:
        origin = clock.start_of(self.first_day)
        start, end = ((edge - origin).total_seconds() for edge in (scope.start, scope.end))
        moments = self.moments()
        # An article dated today is known to be out by now, whatever its time.
        present = (clock.now() - origin).total_seconds()
        moments[(self.second < 0) & (self.day == present // DAY)] = max(
            present - 60, present // DAY * DAY
        )
        return (moments >= start) & (moments < end)


def load(scope: Scope) -> ArticleTable:
    """The scope's visible articles."""
    table = unmasked_days(scope.first_day, scope.last_day)
    return table.where(table.within(scope) & ~hidden(table))


def unmasked() -> ArticleTable:
    """Every analysed article, the blocked and the undated too. Never for readers."""
    return unmasked_days(EARLIEST_FILING_DAY, date.max)


def unmasked_days(first: date, last: date) -> ArticleTable:
    """The analysed articles of these days, blocked or not. Never for readers."""
    found = article_columns.of_range(first, last)
    return ArticleTable(first, found, found.labels(), found.between(first, last))


def unmasked_among(ids: Iterable[int]) -> ArticleTable:
    """The analysed ones of these articles, blocked or not. Never for readers."""
    wanted = [int(id) for id in ids]
    days = {words.day for words in ArticleWords.objects.only("day").in_bulk(wanted).values()}
    table = unmasked_on(days)
    return table.where(np.isin(table.id, wanted))


def unmasked_on(days: set[date]) -> ArticleTable:
    """The articles filed on these days, blocked or not. Never for readers."""
    found, first = article_columns.of_days(days), min(days, default=EARLIEST_FILING_DAY)
    return ArticleTable(first, found, found.labels(), slice(0, len(found.id)))


def of_unstored(source: int, categories: Iterable[int]) -> ArticleTable:
    """A table of one article that is not stored, so that rules can be tried on it. Its id is 0."""
    today, row = clock.today(), np.array([(0, -1, source, 0)], ARTICLE_COLUMNS)
    columns = ArticleColumns(
        Q(day=today), PackedDays({today: 0}, {"articles": row}, {"articles": [1]})
    )
    carried = {category: np.ones(1, bool) for category in categories}
    labels = Labels(np.array([UNCATEGORISED]), np.zeros(1, bool), carried)
    return ArticleTable(today, columns, labels, slice(0, 1))


def held_by_day(scope: Scope) -> Iterator[tuple[date, Rows]]:
    """The keywords of the scope's articles, a day at a time, since an archive's are too many."""
    days = analysed_days(scope)
    for start in range(0, len(days), DAYS_AT_ONCE):
        some = days[start : start + DAYS_AT_ONCE]
        articles = load(scope.over(some[0], some[-1]))
        for day in some:
            if (held := articles.held.between(articles.of_day(day))).size:
                yield day, held
