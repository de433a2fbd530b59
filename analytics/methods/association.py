"""How surely keywords are commoner in some articles than in the rest (Dunning 1993)."""

import numpy as np


def association(inside: np.ndarray, overall: np.ndarray, size: int, total: int) -> np.ndarray:
    """The log likelihood ratio of being in `inside` of `size` and `overall` of `total` articles.

    It is zero for those that are no commoner inside. With no other articles to compare with, the
    counts themselves are returned.
    """
    if size == total:
        return inside.astype(float)
    ratio = _fit(inside, size) + _fit(overall - inside, total - size) - _fit(overall, total)
    return np.where(inside * total > overall * size, ratio, 0)


def _fit(hits: np.ndarray, trials: int) -> np.ndarray:
    """The log likelihood of the hits at their own rate."""
    outcomes = np.array([hits, trials - hits])
    return (outcomes * np.log(np.maximum(outcomes, 1) / max(trials, 1))).sum(0)
