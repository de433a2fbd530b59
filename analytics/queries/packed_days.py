"""The packed columns of many days, end to end. Reading them again fetches only changed days."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np

from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.models.fields import RowsField
from analytics.models.stamped import StampedQuerySet


@dataclass(frozen=True)
class PackedDays:
    """Each column has the same number of entries for a day. They are shared, so read-only."""

    stamps: dict[date, int]  # in order of day
    bounds: np.ndarray  # where each day starts, then where the last ends
    columns: dict[str, Any]  # an array, or Rows

    def ordinals(self) -> np.ndarray:
        """Each entry's day."""
        days = np.array([day.toordinal() for day in self.stamps], np.int32)
        return frozen(np.repeat(days, np.diff(self.bounds)))

    def by_day(self) -> dict[date, tuple[Any, ...]]:
        """As the database gives them: a day's stamp, then its part of each column."""
        bounds = self.bounds.tolist()
        return {
            day: (stamp, *(_part(column, slice(*span)) for column in self.columns.values()))
            for (day, stamp), *span in zip(self.stamps.items(), bounds, bounds[1:], strict=False)
        }


def read(
    stored: StampedQuerySet, fields: Sequence[str], before: PackedDays | None = None
) -> PackedDays:
    """`before` is an earlier reading of the same, and is itself the answer if nothing changed."""
    days: dict[date, tuple[Any, ...]] = {}
    if before and list(before.columns) == list(fields):
        if stored.version() == sum(before.stamps.values()):
            return before
        stamps = dict(stored.values_list("day", "stamp"))
        days = {day: row for day, row in before.by_day().items() if stamps.get(day) == row[0]}
        stored = stored.filter(day__in=stamps.keys() - days.keys())
    days |= {row[0]: row[1:] for row in stored.values_list("day", "stamp", *fields)}
    ordered = dict(sorted(days.items()))
    return PackedDays(
        stamps={day: row[0] for day, row in ordered.items()},
        bounds=np.cumsum([0, *(len(row[1]) for row in ordered.values())]),
        columns={
            name: _joined(stored.model._meta.get_field(name), [row[n] for row in ordered.values()])
            for n, name in enumerate(fields, start=1)
        },
    )


def frozen(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array


def _part(column: Any, span: slice) -> Any:
    return column.between(span) if isinstance(column, Rows) else column[span]


def _joined(field: Any, parts: list[Any]) -> Any:
    if isinstance(field, RowsField):
        return Rows(*map(frozen, rows.concatenate(parts)))
    # NumPy's own concatenation compares the fields of every part, and is many times slower.
    return np.frombuffer(b"".join(part.data for part in parts), field.dtype)
