"""Finds where a storyline that had died down rises again, which may be another event."""

import numpy as np

LULL_DAYS = 3
LULL = 0.35  # of the busiest day on either side
LEAST_ARTICLES = 8  # on either side


def new_wave(volume: np.ndarray) -> int:
    """How many days ago the deepest lull ended, or 0. `volume` is articles by age in days."""
    new, old = volume[: -LULL_DAYS - 1], volume[:LULL_DAYS:-1]
    lulls = np.convolve(volume[1:-1], np.ones(LULL_DAYS) / LULL_DAYS, "valid")
    peaks = np.minimum(np.maximum.accumulate(new), np.maximum.accumulate(old)[::-1])
    is_enough = np.minimum(new.cumsum(), old.cumsum()[::-1]) >= LEAST_ARTICLES
    depths = np.where(is_enough, lulls / np.maximum(peaks, 1), LULL)
    return int(depths.argmin()) + 1 if depths.min() < LULL else 0
