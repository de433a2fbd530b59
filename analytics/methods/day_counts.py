"""How many articles hold each keyword on each day."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from analytics.methods.rows import Rows


class DayCounts(NamedTuple):
    days: np.ndarray  # ordinals of the days that have articles
    counts: csr_array  # keyword by day
    totals: np.ndarray  # each day's articles


def count(keywords_by_day: Iterable[tuple[date, Rows]]) -> DayCounts:
    days, totals, offsets = [], [], [0]
    keywords, counts = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    for day, held in keywords_by_day:
        distinct, times = np.unique(held.values, return_counts=True)
        days.append(day.toordinal())
        totals.append(held.size)
        keywords.append(distinct)
        counts.append(times.astype(np.int32))
        offsets.append(offsets[-1] + len(distinct))
    rows, data = np.concatenate(keywords), np.concatenate(counts)
    del keywords, counts  # for a large archive they take hundreds of megabytes
    shape = rows.max(initial=0) + 1, len(days)
    matrix = csc_array((data, rows, np.array(offsets, np.int32)), shape=shape)
    return DayCounts(np.array(days, np.int32), matrix.tocsr(), np.array(totals))
