"""Finds every keyword's bursts, for the map and the export."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from analytics.models import AllBursts, DayKeywords, StageRecord
from analytics.models.bursts import BURST_COLUMNS
from analytics.models.days import FIRST_REAL_DAY
from crawler import clock

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def backlog() -> int:
    """One, when keywords may have changed since the bursts were found."""
    computed = AllBursts.objects.values_list("computed", flat=True).first()
    if computed is None:
        return int(DayKeywords.objects.exists())
    return StageRecord.objects.filter(name="keywords", finished__gt=computed).count()


def run() -> Iterator[int]:
    from analytics.methods import kleinberg

    started = clock.now()
    days, counts, totals = daily_counts()
    found = kleinberg.all_bursts(counts, totals).astype(BURST_COLUMNS)
    found["start"], found["end"] = days[found["start"]], days[found["end"]]
    AllBursts(pk=1, computed=started, bursts=found).save()
    yield 1


def daily_counts() -> tuple[np.ndarray, "csr_array", np.ndarray]:
    """The days with articles as ordinals, a keyword-by-day matrix, and each day's articles."""
    from scipy.sparse import csc_array

    days, totals, offsets = [], [], [0]
    keywords, counts = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    stored = DayKeywords.objects.filter(day__range=(FIRST_REAL_DAY, clock.today())).order_by("day")
    for day, held in stored.values_list("day", "held").iterator(chunk_size=20):
        distinct, times = np.unique(held.values, return_counts=True)
        days.append(day.toordinal())
        totals.append(held.size)
        keywords.append(distinct)
        counts.append(times.astype(np.int32))
        offsets.append(offsets[-1] + len(distinct))
    rows = np.concatenate(keywords)
    shape = rows.max(initial=0) + 1, len(days)
    matrix = csc_array((np.concatenate(counts), rows, offsets), shape=shape)
    return np.array(days, np.int32), matrix.tocsr(), np.array(totals)
