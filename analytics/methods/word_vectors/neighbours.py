"""The keywords nearest to one, by the five measures of Võ (2021).

Jaccard's index is defined on sets. Here a vector is the multiset of its positive and its negative
parts, and the index is Σ min / Σ max over those (Ružička's form), which equals
(|a| + |b| - |a - b|) / (|a| + |b| + |a - b|) in the Manhattan norm.
"""

import numpy as np
from numba import njit

from analytics.methods.word_vectors.skipgram import Model

SIMILARITIES = ("cosine", "jaccard")  # higher is nearer; the others are distances
MINKOWSKI_POWER = 3  # 1 and 2 are Manhattan and Euclidean

STABILITY_KEYWORDS, STABILITY_NEIGHBOURS = 200, 10


class Space:
    """Vectors made ready for look-ups."""

    def __init__(self, model: Model) -> None:
        self.keywords, tally, vectors = model.keywords, model.tally, model.vectors
        self._articles = tally["articles"][tally["keyword"].searchsorted(self.keywords)]
        self.vectors = vectors.copy()  # aligned and writable, so that each kernel compiles once
        self._lengths = np.maximum(np.linalg.norm(self.vectors, axis=1), 1e-12)
        self._sums = np.maximum(np.abs(self.vectors).sum(1), 1e-12)

    def row_of(self, keyword: int) -> int | None:
        row = int(self.keywords.searchsorted(keyword))
        return row if row < len(self.keywords) and self.keywords[row] == keyword else None

    def scores(self, row: int, measure: str) -> np.ndarray:
        """The measure between this row and every row."""
        vectors = self.vectors
        match measure:
            case "cosine":
                return _products(vectors, vectors[row]) / (self._lengths * self._lengths[row])
            case "euclidean":
                return np.sqrt(_powered_differences(vectors, vectors[row], 2))
            case "manhattan":
                return _powered_differences(vectors, vectors[row], 1)
            case "minkowski":
                return np.cbrt(_powered_differences(vectors, vectors[row], MINKOWSKI_POWER))
            case "jaccard":
                both, apart = self._sums + self._sums[row], self.scores(row, "manhattan")
                return (both - apart) / (both + apart)
        raise ValueError(f"Unknown measure: {measure}")

    def nearest(self, keyword: int, n: int, measure: str = "cosine") -> dict[int, float]:
        """Up to n other keywords with their scores, nearest first. Empty without a vector."""
        row = self.row_of(keyword)
        if row is None:
            return {}
        # A keyword of one minor story lies close to every common word of that story.
        eligible = self._articles >= np.sqrt(self._articles[row])
        eligible[row] = False
        n = min(n, int(eligible.sum()))
        scores = self.scores(row, measure)
        distances = np.where(eligible, -scores if measure in SIMILARITIES else scores, np.inf)
        best = np.argpartition(distances, n - 1)[:n]
        best = best[np.lexsort((best, distances[best]))]
        return dict(zip(self.keywords[best].tolist(), scores[best].tolist(), strict=True))


def stability(before: Model, after: Model) -> float | None:
    """The share of their neighbours that the commonest keywords kept. None if they had none."""
    old, new = Space(before), Space(after)
    commonest = np.argsort(-before.tally["articles"], kind="stable")[:STABILITY_KEYWORDS]
    kept = total = 0
    for keyword in before.tally["keyword"][commonest].tolist():
        had = old.nearest(keyword, STABILITY_NEIGHBOURS)
        kept += len(had.keys() & new.nearest(keyword, STABILITY_NEIGHBOURS).keys())
        total += len(had)
    return kept / total if total else None


@njit(cache=True, nogil=True, fastmath=True)
def _products(vectors: np.ndarray, one: np.ndarray) -> np.ndarray:
    """Each row's dot product with `one`. BLAS would wake a thread on every core each time."""
    totals = np.empty(len(vectors), np.float32)
    for row in range(len(vectors)):
        total = np.float32(0)
        for column in range(len(one)):
            total += vectors[row, column] * one[column]
        totals[row] = total
    return totals


@njit(cache=True, nogil=True, fastmath=True)
def _powered_differences(vectors: np.ndarray, one: np.ndarray, power: int) -> np.ndarray:
    """Σ |a - b| ** power for each row, with a power of 1, 2 or 3."""
    totals = np.empty(len(vectors), np.float32)
    for row in range(len(vectors)):
        total = np.float32(0)
        for column in range(len(one)):
            gap = abs(vectors[row, column] - one[column])
            total += gap if power == 1 else gap * gap if power == 2 else gap * gap * gap
        totals[row] = total
    return totals
