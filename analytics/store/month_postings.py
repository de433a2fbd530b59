"""Reads `Postings`. A process that needs much of them at once keeps whole months in memory."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

import numpy as np
from django.db.models import Sum

from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.models import Postings
from analytics.models.postings import BUCKETS
from analytics.models.stamped import StampedQuerySet
from analytics.store.cache import Cache

MOST_ROWS_READ = 150


class Month(NamedTuple):
    keys: np.ndarray  # ascending: see `_keys`
    articles: Rows  # a row for each


_kept = Cache[list[Month]]()


def articles(first: date, last: date, keyword_ids: list[int]) -> Iterator[tuple[int, np.ndarray]]:
    """Each keyword with its articles' ids, in the whole months of these days, by day and id."""
    keys = _keys(np.array(keyword_ids))
    spans = []
    for month in _months(first, last, {keyword % BUCKETS for keyword in keyword_ids}):
        start, end = (month.keys.searchsorted(keys, side) for side in ("left", "right"))
        offsets, values = month.articles
        spans.append((values, offsets[start].tolist(), offsets[end].tolist()))
    for n, keyword in enumerate(keyword_ids if spans else []):
        parts = [values[starts[n] : ends[n]] for values, starts, ends in spans]
        yield keyword, np.concatenate(parts, dtype=np.intp)


def _months(first: date, last: date, buckets: set[int]) -> list[Month]:
    stored = Postings.objects.filter(month__range=(first.replace(day=1), last))
    months = 12 * (last.year - first.year) + last.month - first.month + 1
    if months * len(buckets) <= MOST_ROWS_READ:
        return _read(stored.filter(bucket__in=buckets))
    versions = stored.values_list("month").annotate(Sum("stamp")).order_by("month")
    return [found for month, version in versions for found in _whole(month, version)]


def _whole(month: date, version: int) -> list[Month]:
    return _kept.get(month, version, lambda _: _read(Postings.objects.filter(month=month)))


def _read(stored: StampedQuerySet) -> list[Month]:
    found = stored.order_by("month", "bucket").values_list("month", "keywords", "articles")
    months = []
    for _, buckets in groupby(found, key=lambda row: row[0]):
        _, keywords, held = zip(*buckets, strict=True)
        months.append(Month(_keys(np.concatenate(keywords)), rows.concatenate(held)))
    return months


def _keys(keywords: np.ndarray) -> np.ndarray:
    """Sort keys for keywords: by bucket and then by id, as the rows are stored."""
    return (keywords % BUCKETS).astype(np.int64) << 32 | keywords
