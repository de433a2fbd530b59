"""An article's keywords by TF-IDF within its group (Võ 2021, ch. 4)."""

import numpy as np

from analytics.methods import rows
from analytics.methods.rows import Rows


def top_by_tfidf(held: Rows, counts: np.ndarray, groups: np.ndarray, n: int) -> Rows:
    """Each row's best n by `count × log(N / df)`, with N and df taken over the row's group.

    `held` has each article's distinct keywords, and `counts` how often each occurs. Dividing by the
    article's length would not change its order. Ties keep the order of `held`.
    """
    ranked = held.values[tfidf_order(held, counts, groups)]
    return rows.from_lengths(np.minimum(held.lengths(), n), ranked[held.places() < n])


def tfidf_order(held: Rows, counts: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The positions in `held.values`, by row and then best first."""
    owners = held.owners()
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    pairs = group[owners].astype(np.int64) << 32 | held.values
    _, pair, df = np.unique(pairs, return_inverse=True, return_counts=True)
    weights = counts * np.log(sizes[group[owners]] / df[pair])
    return np.lexsort((-weights, owners))
