"""Finds the small groups that are more likely a subject than an event.

An outlet often returns to a subject, such as a disease or a celebrity, in articles that are alike
without being about one event. Another outlet's article is good evidence of an event; without one,
the articles must be much more alike.
"""

import numpy as np
from scipy import sparse

MOST_ARTICLES = 5
LEAST_MEAN_COSINE = 0.5


def doubtful(
    vectors: sparse.csr_array, stories: np.ndarray, sources: np.ndarray, asked: np.ndarray
) -> np.ndarray:
    """Those of the stories asked about that are small, loose and from one outlet."""
    if len(np.unique(sources)) < 2:
        return asked[:0]  # With one outlet, the silence of others says nothing.
    ids, places, sizes = np.unique(stories, return_inverse=True, return_counts=True)
    small = np.flatnonzero(np.isin(ids, asked) & (sizes > 1) & (sizes <= MOST_ARTICLES))
    members = sparse.csr_array((np.ones(len(places)), (places, np.arange(len(places)))))[small]
    sums, size = members @ vectors, sizes[small]
    mean_cosine = (sums.multiply(sums).sum(axis=1) - size) / (size * (size - 1))
    return ids[small[(outlets_of(places, sources)[small] == 1) & (mean_cosine < LEAST_MEAN_COSINE)]]


def outlets_of(groups: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """How many outlets each group has, given each article's group number and source."""
    pairs = np.sort(groups.astype(np.int64) << 32 | sources)
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32)
