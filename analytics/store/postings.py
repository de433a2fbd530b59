"""Which of a table's articles hold a keyword anywhere in their text."""

from collections.abc import Iterable, Iterator
from datetime import date

import numpy as np

from analytics.models import DayKeywords, StaleDay
from analytics.store import month_postings
from analytics.store.table import ArticleTable


def holding(table: ArticleTable, keyword_id: int) -> np.ndarray:
    """A mask of the table's articles that hold the keyword."""
    mask = np.zeros(len(table), bool)
    mask[holders(table, [keyword_id])[keyword_id]] = True
    return mask


def holders(table: ArticleTable, keyword_ids: Iterable[int]) -> dict[int, np.ndarray]:
    """For each keyword, the positions of its articles in the table, ascending."""
    parts = {int(keyword): [np.empty(0, np.int32)] for keyword in keyword_ids}
    if len(table) and parts:
        span = table.span()
        marks = StaleDay.objects.filter(stage="postings", day__range=span)
        stale_days = list(marks.values_list("day", flat=True))
        settled = _without(table, stale_days)
        for keyword, ids in month_postings.articles(*span, list(parts)):
            parts[keyword].append(settled.take(ids, mode="clip"))
        for keyword, ids in _from_days(stale_days, list(parts)):
            parts[keyword].append(table.position_of.take(ids, mode="clip"))
    return {keyword: _ascending(np.concatenate(found)) for keyword, found in parts.items()}


def _without(table: ArticleTable, days: list[date]) -> np.ndarray:
    """`position_of`, as if the table lacked these days."""
    position_of = table.position_of.copy() if days else table.position_of
    for day in days:
        position_of[table.id[table.of_day(day)]] = -1
    return position_of


def _ascending(positions: np.ndarray) -> np.ndarray:
    """Sorts positions, dropping -1 and repeats. They are out of order only while indexing lags."""
    positions = positions[positions >= 0]
    if (positions[1:] > positions[:-1]).all():
        return positions
    positions.sort()  # `np.unique` hashes, which takes several times as long
    return np.delete(positions, np.flatnonzero(positions[1:] == positions[:-1]))


def _from_days(days: list[date], keyword_ids: list[int]) -> Iterator[tuple[int, np.ndarray]]:
    stored = DayKeywords.objects.filter(day__in=days).order_by("day")
    for articles, held in stored.values_list("articles", "held").iterator(chunk_size=20):
        hits = np.flatnonzero(np.isin(held.values, keyword_ids, kind="table"))
        hits = hits[np.argsort(held.values[hits], kind="stable")]
        owners = articles["id"][held.offsets.searchsorted(hits, side="right") - 1]
        keywords, starts = np.unique(held.values[hits], return_index=True)
        yield from zip(keywords.tolist(), np.split(owners, starts[1:]), strict=False)
