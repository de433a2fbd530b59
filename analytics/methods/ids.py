"""Sets of ids, which are dense enough to be looked up directly."""

import numpy as np


def among(ids: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Which ids are in `others`, several times faster than `np.isin`. No id may be negative."""
    # The last entry stands for every id beyond `ids`.
    found = np.zeros(ids.max(initial=0) + 2, bool)
    found.put(others, True, mode="clip")
    return found.take(ids)


def distinct(ids: np.ndarray) -> np.ndarray:
    """As `np.unique`, which is several times slower on many ids because it hashes them."""
    ordered = np.sort(ids)
    return ordered[np.diff(ordered, prepend=ordered[:1] - 1) != 0]


def repeats(values: np.ndarray) -> np.ndarray:
    """How often each item occurs."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[places]
