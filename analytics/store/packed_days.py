"""The packed columns of many days, end to end. Reading them again fetches only changed days."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.models.fields import RowsField
from analytics.models.stamped import StampedQuerySet


@dataclass(frozen=True)
class PackedDays:
    """The columns are shared between readers, and so read-only."""

    stamps: dict[date, int]  # in order of day
    columns: dict[str, Any]  # an array, or Rows
    lengths: dict[str, list[int]]  # of each day's part of each column

    @cached_property
    def version(self) -> int:
        return sum(self.stamps.values())

    def ordinals(self, name: str) -> np.ndarray:
        """The day of each of a column's entries."""
        days = np.array([day.toordinal() for day in self.stamps], np.int32)
        return frozen(np.repeat(days, np.array(self.lengths[name], int)))

    def by_day(self) -> dict[date, tuple[Any, ...]]:
        """Each day's stamp, then its part of each column, as the database gives them."""
        parts = (_cut(column, self.lengths[name]) for name, column in self.columns.items())
        return dict(zip(self.stamps, zip(self.stamps.values(), *parts, strict=True), strict=True))


def read(
    stored: StampedQuerySet, fields: Sequence[str], before: PackedDays | None = None
) -> PackedDays:
    """Reads these fields. Days that have not changed since the reading `before` come from it."""
    days: dict[date, tuple[Any, ...]] = {}
    if before:
        stamps = dict(stored.values_list("day", "stamp"))
        days = {day: row for day, row in before.by_day().items() if stamps.get(day) == row[0]}
        stored = stored.filter(day__in=stamps.keys() - days.keys())
    days |= {row[0]: row[1:] for row in stored.values_list("day", "stamp", *fields)}
    ordered = dict(sorted(days.items()))
    parts = {name: [row[n] for row in ordered.values()] for n, name in enumerate(fields, start=1)}
    return PackedDays(
        stamps={day: row[0] for day, row in ordered.items()},
        columns={name: _joined(stored.model._meta.get_field(name), parts[name]) for name in fields},
        lengths={name: [part.size for part in parts[name]] for name in fields},
    )


def frozen(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array


def _cut(column: Any, lengths: list[int]) -> list[Any]:
    spans = [slice(*ends) for ends in pairwise([0, *accumulate(lengths)])]
    return [column.between(span) if isinstance(column, Rows) else column[span] for span in spans]


def _joined(field: Any, parts: list[Any]) -> Any:
    if isinstance(field, RowsField):
        return Rows(*map(frozen, rows.concatenate(parts)))
    # NumPy's own concatenation compares the fields of every part, and is many times slower.
    return np.frombuffer(b"".join(part.data for part in parts), field.dtype)
