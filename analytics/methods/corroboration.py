"""How many outlets report the same thing."""

import numpy as np


def outlets_of(groups: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """How many outlets each group has, given each article's group number and source."""
    pairs = np.sort(groups.astype(np.int64) << 32 | sources)
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32)
