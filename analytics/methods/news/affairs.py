"""Parts the articles that mention one subject into affairs, keeping its bad news apart.

Few of a subject's articles share a story, since each outlet takes its own angle. They are known
to have the subject in common, so a weaker likeness than a story's is enough to join them.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analytics.methods.rows import Rows

NEAR_DAYS = 1
MOST_JOINED = 300  # of each side's weightiest groups. The others stay as they are
OTHER_THEME = 0.5  # what shared keywords are worth between groups of different themes
# The likeness from which groups join. It grows with the groups nearby, as chance likeness does.
FOR_EACH_NEARBY, LOWEST, HIGHEST = 0.01, 0.06, 0.3


class Pieces(NamedTuple):
    """One entry an article."""

    group: np.ndarray  # its storyline or story
    is_bad: np.ndarray
    day: np.ndarray
    weight: np.ndarray
    theme: np.ndarray
    keywords: Rows


def affairs(pieces: Pieces, rarity: np.ndarray) -> np.ndarray:
    """Numbers each article's affair, from 0. `rarity` is by keyword id."""
    _, group = np.unique(2 * pieces.group + pieces.is_bad, return_inverse=True)
    size, keywords, day = group.max() + 1, pieces.keywords, pieces.day
    entries = rarity[keywords.values], (group[keywords.owners()], keywords.values)
    words = csr_array(entries, (size, len(rarity)))
    themes = csr_array((np.ones(len(group)), (group, pieces.theme)))
    side, first, last = np.zeros(size, bool), np.full(size, day.max()), np.zeros(size, day.dtype)
    side[group] = pieces.is_bad
    np.minimum.at(first, group, day)
    np.maximum.at(last, group, day)

    into = np.arange(size)
    order = np.argsort(-np.bincount(group, pieces.weight), kind="stable")
    for some in (order[side[order] == bad][:MOST_JOINED] for bad in (True, False)):
        if len(some) > 1:
            worth = OTHER_THEME + (1 - OTHER_THEME) * _cosines(themes[some])
            after = first[some, None] - last[some]
            near = np.maximum(after, after.T) <= NEAR_DAYS
            into[some] = into.max() + _joined(_cosines(words[some]) * worth, near)
    return np.unique(into[group], return_inverse=True)[1]


def _cosines(vectors: csr_array) -> np.ndarray:
    products = (vectors @ vectors.T).toarray()
    lengths = np.sqrt(products.diagonal()).clip(1e-9)
    return products / lengths / lengths[:, None]


def _joined(likeness: np.ndarray, near: np.ndarray) -> np.ndarray:
    """Numbers from 1 the sets of groups whose pairs are on average as alike as they must be."""
    from scipy.cluster.hierarchy import fcluster, linkage  # large, and most processes never ask

    needed = (FOR_EACH_NEARBY * near.sum(axis=1)).clip(LOWEST, HIGHEST)
    enough = near * likeness / np.maximum(needed, needed[:, None])
    top = enough.max() + 1
    tree = linkage((top - enough)[np.triu_indices(len(near), 1)], "average")
    return fcluster(tree, top - 1, "distance")
