"""The analysed articles of some days, blocked or not, as columns in order of day and then id.

A short period is read from the database. A process that is asked for a long one keeps every day in
memory, and from then on checks at each use that the database has nothing newer.
"""

import copy
from collections.abc import Callable, Collection
from datetime import date
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from django.db.models import Q

from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.models import DayKeywords, DayLabels
from analytics.models.stamped import Stamped
from analytics.store import labels, packed_days
from analytics.store.cache import Cache
from analytics.store.labels import Labels
from analytics.store.packed_days import PackedDays, frozen

if TYPE_CHECKING:
    from analytics.methods.tallies import Tally

KeywordKind = Literal["head", "top", "held"]
Places = slice | np.ndarray

LONG_DAYS = 40
KEPT_TALLIES = 6


class Entries:
    """What another stage has packed for each article. One that has no entry gets zeros."""

    def __init__(self, packed: PackedDays, places: np.ndarray) -> None:
        self.packed = packed
        self.places = places  # of each article's entry, or -1
        self._columns = Cache[np.ndarray]()

    def __getitem__(self, name: str) -> np.ndarray:
        def aligned() -> np.ndarray:
            column = self.packed.columns["entries"][name]
            blank = np.zeros((1, *column.shape[1:]), column.dtype)
            return np.concatenate([column, blank])[self.places]

        return self.derived(name, None, aligned)

    def derived(self, name: str, version: Any, build: Callable[[], np.ndarray]) -> np.ndarray:
        """A column that is computed from these entries, and kept as long as they are."""
        return self._columns.get(name, version, lambda _: frozen(build()))


class ArticleColumns:
    def __init__(self, days: Q, packed: PackedDays, before: "ArticleColumns | None" = None) -> None:
        self.days, self.packed = days, packed
        articles = packed.columns["articles"]
        self.id, self.second, self.source, self.section = (
            frozen(articles[name].copy()) for name in ("id", "second", "source", "section")
        )
        self.ordinal = packed.ordinals("articles")
        self._stored: Cache[PackedDays] = before._stored if before else Cache()
        self._aligned = Cache[Any]()
        self._tallies: Cache[Tally] = Cache(KEPT_TALLIES)

    def between(self, first: date, last: date) -> slice:
        edges = np.array([first.toordinal(), last.toordinal() + 1], np.int32)
        return slice(*self.ordinal.searchsorted(edges).tolist())

    def keywords(self, kind: KeywordKind, places: Places) -> Rows:
        """The rows of `DayKeywords` of the articles at these places."""
        if kind == "held" and not self.days:  # most of the database, so it is never kept whole
            days = [date.fromordinal(day) for day in np.unique(self.ordinal[places]).tolist()]
            return self._read_keywords(kind, Q(day__in=days), places)
        every = self._keywords(kind)
        return every.between(places) if isinstance(places, slice) else every.take(places)

    def with_top(self, places: Places, top: Rows) -> "ArticleColumns":
        """A copy in which the articles at these places have another ranking of their keywords."""
        lengths = np.zeros(len(self.id), np.int64)
        lengths[places] = top.lengths()
        other = copy.copy(self)
        other._aligned, other._tallies = Cache(), Cache(KEPT_TALLIES)
        other._aligned.get("top", None, lambda _: rows.from_lengths(lengths, top.values))
        return other

    def tally(self, kind: KeywordKind, first: int | None, places: Places) -> "Tally":
        """Counts these articles' keywords. For a majority, it subtracts the rest from the total."""
        from analytics.methods.tallies import tally

        every = self._keywords(kind)
        size = self._aligned.get((kind, "size"), None, lambda _: every.values.max(initial=0) + 1)
        chosen = np.arange(places.start, places.stop) if isinstance(places, slice) else places
        if len(chosen) <= every.size / 2:
            return tally(every, first, chosen, int(size))
        whole = self._tallies.get((kind, first), 0, lambda _: tally(every, first, None, int(size)))
        rest = np.ones(every.size, bool)
        rest[places] = False
        return whole.without(tally(every, first, np.flatnonzero(rest), int(size)))

    def labels(self) -> Labels:
        packed, sections = self.current(DayLabels, "labels"), labels.sections()
        return self._aligned.get(
            DayLabels,
            (packed.version, sections),
            lambda _: labels.settle(self.id, self.section, packed.columns["labels"], sections),
        )

    def entries(self, model: type[Stamped]) -> Entries:
        """The `entries` that a model has for each day, in order of article id."""
        packed = self.current(model, "entries")
        return self._aligned.get(
            model, packed.version, lambda _: Entries(packed, self.places_in(packed, "entries"))
        )

    def current(self, model: type[Stamped], *fields: str) -> PackedDays:
        """These fields of a model with a row for each day, as the database has them now."""
        stored, key = model.objects.filter(self.days), (model, fields)
        if self.days and key not in self._stored:  # a short period is mostly read only once
            packed = packed_days.read(stored, fields)
            return self._stored.get(key, packed.version, lambda _: packed)
        return self._stored.get(
            key, stored.version(), lambda old: packed_days.read(stored, fields, old)
        )

    def entry_places(self, model: type[Stamped], packed: PackedDays) -> np.ndarray:
        """Gives `places_in` this model's entries for every article, and keeps the answer."""
        return self._aligned.get(
            (model, "places"), packed.version, lambda _: frozen(self.places_in(packed, "entries"))
        )

    def places_in(self, packed: PackedDays, name: str, places: Places = slice(None)) -> np.ndarray:
        """Where each article stands in a packed column that has an `id`, or -1."""
        keys = packed.ordinals(name).astype(np.int64) << 32 | packed.columns[name]["id"]
        wanted = self.ordinal[places].astype(np.int64) << 32 | self.id[places]
        found = keys.searchsorted(wanted)
        return np.where(np.append(keys, -1)[found] == wanted, found, -1).astype(np.int32)

    def _keywords(self, kind: KeywordKind) -> Rows:
        def read(_: object) -> Rows:
            stored = DayKeywords.objects.filter(self.days)
            packed = self._stored.get(
                kind, self.packed.version, lambda old: packed_days.read(stored, [kind], old)
            )
            if packed.version == self.packed.version:
                return packed.columns[kind]
            return self._read_keywords(kind, self.days, slice(None))

        return self._aligned.get(kind, None, read)

    def _read_keywords(self, kind: KeywordKind, days: Q, places: Places) -> Rows:
        """Finds rows by article, as a day may have been saved again since the ids were read."""
        packed = packed_days.read(DayKeywords.objects.filter(days), ["articles", kind])
        found, every = self.places_in(packed, "articles", places), packed.columns[kind]
        return rows.concatenate([every, rows.from_lists([[]])]).take(found % (every.size + 1))


_whole = Cache[ArticleColumns]()


def of_range(first: date, last: date) -> ArticleColumns:
    """The columns of at least these days."""
    if (last - first).days < LONG_DAYS:
        return _read(Q(day__range=(first, last)))
    return _whole.get(None, DayKeywords.objects.version(), lambda before: _read(Q(), before))


def of_days(days: Collection[date]) -> ArticleColumns:
    return _read(Q(day__in=days))


def _read(days: Q, before: ArticleColumns | None = None) -> ArticleColumns:
    stored = DayKeywords.objects.filter(days)
    packed = packed_days.read(stored, ["articles"], before.packed if before else None)
    return ArticleColumns(days, packed, before)
