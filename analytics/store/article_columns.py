"""The analysed articles of some days, blocked or not, as columns in order of day and then id.

A short period is read from the database. A process that is asked for a long one keeps every day in
memory, and from then on checks at each use that the database has nothing newer.
"""

import threading
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Literal

import numpy as np
from django.db.models import Q

from analytics.methods.rows import Rows
from analytics.models import DayKeywords, DayLabels
from analytics.models.stamped import Stamped
from analytics.store import labels, packed_days
from analytics.store.labels import Labels
from analytics.store.packed_days import PackedDays, frozen

if TYPE_CHECKING:
    from analytics.methods.tallies import Tally

KeywordKind = Literal["head", "top", "held"]

LONG_DAYS = 40
KEPT_TALLIES = 6
KEPT_KINDS = {"head", "top"}  # "held" is most of the database

_lock = threading.RLock()  # so that readers who find the same change read it once


@dataclass
class Entries:
    """What another stage has packed for each article. One that has no entry gets zeros."""

    packed: PackedDays
    places: np.ndarray  # of each article's entry, or -1
    derived: dict[str, tuple[int, np.ndarray]] = field(default_factory=dict)  # with a version
    _columns: dict[str, np.ndarray] = field(default_factory=dict)

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._columns:
            column = self.packed.columns["entries"][name]
            blank = np.zeros((1, *column.shape[1:]), column.dtype)
            self._columns[name] = frozen(np.concatenate([column, blank])[self.places])
        return self._columns[name]


class Archive:
    def __init__(self, days: Q, packed: PackedDays, before: "Archive | None" = None) -> None:
        self.days, self.packed = days, packed
        articles = packed.columns["articles"]
        self.id, self.second, self.source, self.section = (
            frozen(articles[name].copy()) for name in ("id", "second", "source", "section")
        )
        self.ordinal = packed.ordinals("articles")
        self._others: dict[type[Stamped], PackedDays] = dict(before._others) if before else {}
        self._entries: dict[type[Stamped], Entries] = {}
        self._labels: tuple[PackedDays, labels.Sections, Labels] | None = None
        self._sizes: dict[KeywordKind, int] = {}
        self._tallies: dict[tuple[KeywordKind, int | None], Tally] = {}

    def between(self, first: date, last: date) -> slice:
        edges = np.array([first.toordinal(), last.toordinal() + 1], np.int32)
        return slice(*self.ordinal.searchsorted(edges).tolist())

    def keywords(self, kind: KeywordKind) -> Rows:
        return self.packed.columns[kind]

    def tally(self, kind: KeywordKind, first: int | None, places: slice | np.ndarray) -> "Tally":
        """Most of the archive is counted as all of it, less the rest."""
        from analytics.methods.tallies import tally

        every = self.keywords(kind)
        if kind not in self._sizes:
            self._sizes[kind] = int(every.values.max(initial=0)) + 1
        size = self._sizes[kind]
        chosen = np.arange(places.start, places.stop) if isinstance(places, slice) else places
        if len(chosen) <= every.size / 2:
            return tally(every, first, chosen, size)
        with _lock:
            whole = self._tallies.pop((kind, first), None) or tally(every, first, None, size)
            self._tallies = dict([*self._tallies.items(), ((kind, first), whole)][-KEPT_TALLIES:])
        rest = np.ones(every.size, bool)
        rest[places] = False
        return whole.without(tally(every, first, np.flatnonzero(rest), size))

    def labels(self) -> Labels:
        with _lock:
            packed, sections = self._current(DayLabels, "labels"), labels.sections()
            if not (self._labels and self._labels[0] is packed and self._labels[1] == sections):
                settled = labels.settle(self.id, self.section, packed.columns["labels"], sections)
                self._labels = packed, sections, settled
            return self._labels[2]

    def entries(self, model: type[Stamped]) -> Entries:
        """Of a model that has `entries` for each day, in order of article id."""
        with _lock:
            packed = self._current(model, "entries")
            if model not in self._entries or self._entries[model].packed is not packed:
                self._entries[model] = Entries(packed, self._places_in(packed))
            return self._entries[model]

    def _current(self, model: type[Stamped], name: str) -> PackedDays:
        stored = model.objects.filter(self.days)
        self._others[model] = packed_days.read(stored, [name], self._others.get(model))
        return self._others[model]

    def _places_in(self, packed: PackedDays) -> np.ndarray:
        keys = packed.ordinals("entries").astype(np.int64) << 32 | packed.columns["entries"]["id"]
        wanted = self.ordinal.astype(np.int64) << 32 | self.id
        places = keys.searchsorted(wanted)
        return np.where(np.append(keys, -1)[places] == wanted, places, -1).astype(np.int32)


_kept: Archive | None = None


def of_range(first: date, last: date, kinds: Collection[KeywordKind]) -> Archive:
    """It may hold other days too."""
    if (last - first).days >= LONG_DAYS and KEPT_KINDS.issuperset(kinds):
        return _whole(kinds)
    return _read(Q(day__range=(first, last)), kinds)


def of_days(days: Collection[date], kinds: Collection[KeywordKind]) -> Archive:
    return _read(Q(day__in=days), kinds)


def _read(days: Q, kinds: Collection[KeywordKind]) -> Archive:
    return Archive(days, packed_days.read(DayKeywords.objects.filter(days), ["articles", *kinds]))


def _whole(kinds: Collection[KeywordKind]) -> Archive:
    global _kept
    with _lock:
        before = _kept.packed if _kept else None
        fields = list(dict.fromkeys([*(before.columns if before else ["articles"]), *kinds]))
        packed = packed_days.read(DayKeywords.objects.all(), fields, before)
        if not _kept or packed is not before:
            _kept = Archive(Q(), packed, _kept)
        return _kept
