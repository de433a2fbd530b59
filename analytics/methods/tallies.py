"""How often each keyword is among the first of some rows, counted without copying the rows."""

from typing import NamedTuple

import numpy as np
from numba import njit, types

from analytics.methods.rows import Rows

WHOLE_ROW = 1 << 30


class Tally(NamedTuple):
    keywords: np.ndarray  # those that were found, in any order
    articles: np.ndarray  # by keyword id
    points: np.ndarray  # by keyword id: `first` for a first place, down to 1; only if it was given

    def commonest(self, n: int) -> np.ndarray:
        """The n commonest keywords. Of two that are as common, the lower id comes first."""
        counts = self.articles[self.keywords].astype(np.int64)
        return np.sort(-counts << 32 | self.keywords)[:n] & 0xFFFFFFFF

    def without(self, part: "Tally") -> "Tally":
        """This tally less `part`, which must count some of the same rows and have the same size."""
        articles = self.articles - part.articles
        return Tally(np.flatnonzero(articles), articles, self.points - part.points)

    def of(self, keywords: np.ndarray) -> np.ndarray:
        """Each keyword's count of articles, also for ids higher than any in the rows."""
        known = keywords < len(self.articles)
        return self.articles[keywords * known].astype(np.int64) * known


def tally(
    rows: Rows, first: int | None = None, chosen: np.ndarray | None = None, size: int = 0
) -> Tally:
    """Counts the chosen rows' first keywords. A `size` above every id saves a scan."""
    size = size or int(rows.values.max(initial=0)) + 1
    chosen = np.arange(rows.size) if chosen is None else np.ascontiguousarray(chosen, np.int64)
    # NumPy's zeros cost only the pages that are touched, so a few rows are counted quickly.
    sums, found = np.zeros((size, 2), np.int32), np.empty(size, np.int32)
    count = _add(rows.offsets, rows.values, chosen, first or WHOLE_ROW, sums, found)
    return Tally(found[:count], sums[:, 0], sums[:, 1])


_longs, _ints = (types.Array(kind, 1, "C", readonly=True) for kind in (types.int64, types.int32))


@njit(
    (_longs, _ints, _longs, types.int64, types.int32[:, ::1], types.int32[::1]),
    cache=True,
    nogil=True,
)
def _add(
    offsets: np.ndarray,
    values: np.ndarray,
    chosen: np.ndarray,
    first: int,
    sums: np.ndarray,
    found: np.ndarray,
) -> int:
    count = 0
    for row in chosen:
        start = offsets[row]
        for place in range(min(offsets[row + 1] - start, first)):
            keyword = values[start + place]
            if sums[keyword, 0] == 0:
                found[count] = keyword
                count += 1
            sums[keyword, 0] += 1
            sums[keyword, 1] += first - place
    return count
