"""How much each keyword says about an event: how rare it usually is, and how far above that now."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from analytics.methods.rows import Rows

HISTORY_DAYS = 112
# The history is cut into equal parts. The quieter half is what is usual, so that a long war's
# words stay unusual.
PARTS = 8
BURST_DAYS = (3, 10, 28)
RAREST = 1e-4


class Weights(NamedTuple):
    """Arrays over the keywords that were asked for."""

    burst: np.ndarray  # the log of how many times more articles hold it than usually do, or 0
    rarity: np.ndarray  # minus the log of its usual share of articles


def weigh(history: Rows, ages: np.ndarray, keywords: np.ndarray) -> Weights:
    """Weighs keywords by `history`: articles' distinct keywords, oldest first, `ages` days old."""

    def holders(start: int, end: int) -> np.ndarray:
        held = history.values[history.offsets[start] : history.offsets[end]]
        return np.bincount(held, minlength=keywords.max(initial=0) + 1)[keywords]

    edges = np.linspace(0, history.size, PARTS + 1).astype(int).tolist()
    recent = [int(np.count_nonzero(ages < days)) for days in BURST_DAYS]
    # Each article is counted once: these are the holders before each place where a span ends.
    before = {0: np.zeros(len(keywords), np.int64)}
    for start, end in pairwise(sorted({*edges, *(history.size - n for n in recent)})):
        before[end] = before[start] + holders(start, end)
    parts = np.sort(np.diff([before[edge] for edge in edges], axis=0), axis=0)
    usual = parts[: PARTS // 2].sum(axis=0) / (history.size / 2)
    burst = np.zeros(len(keywords))
    for articles in recent:
        lately = before[history.size] - before[history.size - articles]
        ratio = (lately + 1) / (usual * articles + 1)
        burst = np.maximum(burst, np.log(ratio))
    return Weights(burst, -np.log(usual + RAREST))
