"""Finds a table's articles in rows that pack one entry an article, by day and in order of id."""

from datetime import date
from typing import TYPE_CHECKING, Any

import numpy as np
from django.db.models import QuerySet

if TYPE_CHECKING:
    from analytics.queries.table import ArticleTable  # which needs these entries, for blocks


def span_of(table: "ArticleTable") -> tuple[date, date]:
    first, last = table.day[[0, -1]] if len(table) else (0, 0)
    return table.date_of(first), table.date_of(last)


def day_entries(
    table: "ArticleTable", stored: QuerySet[Any], dtype: Any
) -> tuple[np.ndarray, np.ndarray]:
    """The `entries` of the table's days, and each article's place among them.

    The last entry is blank, and stands in for every article that has none.
    """
    stored = stored.filter(day__range=span_of(table)).order_by("day")
    days = list(stored.values_list("day", "entries"))
    parts = [*(entries for _, entries in days), np.zeros(1, dtype)]
    entries = np.frombuffer(b"".join(part.tobytes() for part in parts), dtype)
    offsets = np.array([(day - table.first_day).days for day, _ in days], np.int64)
    keys = np.repeat(offsets << 32, [len(day[1]) for day in days]) + entries["id"][:-1]
    wanted = (table.day.astype(np.int64) << 32) + table.id
    places = np.searchsorted(keys, wanted)
    places[np.append(keys, -1)[places] != wanted] = len(keys)
    return entries, places
