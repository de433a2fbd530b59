"""A group's keywords from its articles' keywords (Võ 2021, ch. 4)."""

import numpy as np

from analytics.methods.rows import Rows


def points(top: Rows, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Keywords and their points, best first.

    Each article gives n points to its first keyword, down to 1 for its nth. Of two keywords with
    equal points, the one from more articles comes first, and then the one with the lower id.
    """
    given = n - top.places()
    keywords, given = top.values[given > 0], given[given > 0]
    totals = np.bincount(keywords, given).astype(np.int64)
    scored = np.flatnonzero(totals)
    best = scored[np.lexsort((-np.bincount(keywords)[scored], -totals[scored]))]
    return best, totals[best]
