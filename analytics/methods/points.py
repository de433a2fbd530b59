"""A group's keywords from its articles' keywords (Võ 2021, ch. 4)."""

import numpy as np

from analytics.methods.rows import Rows


def points(top: Rows, n: int, most: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Keywords and their points, best first: all, or the first `most`.

    Each article gives n points to its first keyword, down to 1 for its nth. Of two keywords with
    equal points, the one from more articles comes first, and then the one with the lower id.
    """
    given = n - top.places()
    keywords = top.values
    if given.min(initial=1) < 1:
        keywords, given = keywords[given > 0], given[given > 0]
    totals = np.bincount(keywords, given)
    scored = np.flatnonzero(totals > 0)
    if most and len(scored) > most:
        scored = scored[totals[scored] >= np.partition(totals[scored], -most)[-most]]
    best = scored[np.lexsort((-np.bincount(keywords)[scored], -totals[scored]))][:most]
    return best, totals[best].astype(np.int64)
