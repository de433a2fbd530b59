"""A group's keywords from its articles' keywords (Võ 2021, ch. 4)."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from analytics.methods.tallies import Tally


def points(tally: "Tally", most: int) -> tuple[np.ndarray, np.ndarray]:
    """The best keywords and their points, from a tally of each article's first n keywords.

    Each article gives n points to its first keyword, down to 1 for its nth. Of two keywords with
    equal points, the one from more articles comes first, and then the one with the lower id.
    """
    scored = tally.keywords
    totals = tally.points[scored]
    if len(scored) > most:
        scored = scored[totals >= np.partition(totals, -most)[-most]]
    best = scored[np.lexsort((scored, -tally.articles[scored], -tally.points[scored]))][:most]
    return best, tally.points[best]
