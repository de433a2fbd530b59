"""The level above the leaves, and which topics of one slice lead to which of the next."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from analytics.methods.topic_tree.leaves import NEW, Leaves
from analytics.methods.topic_tree.vectors import cosines, keyword_count, narrow, sums, unit

KINDRED = 0.2  # the least mean likeness between the leaves of two groups that are joined
IN_CATEGORY = 0.12  # the same, if together they are most of a category
MOST = 0.6  # of its leaves. Those of a catch-all, such as current affairs, are too unlike
LOYALTY = 1.1  # raises the likeness of leaves that shared a branch
SAME_SUBJECT = 0.5
RELATED = 0.3


def group(articles: csr_array, leaf: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    """A group number for each leaf, from the rows placed in it. Only kindred leaves share one.

    `earlier` has each leaf's last branch, or 0.
    """
    count = len(earlier)
    if count < 2:
        return np.arange(count)
    columns, (own,) = narrow(articles)
    words, categories = np.hsplit(sums(own, leaf, count), [keyword_count(columns)])
    # Football and tennis share few of their main keywords, but many of their lesser ones.
    words, kinds = unit(np.sqrt(words)), unit(categories)
    known = kinds.any(axis=1)
    alike = words @ words.T * np.where(np.outer(known, known), kinds @ kinds.T, 1)
    alike[(earlier[:, None] == earlier) & (earlier != 0)] *= LOYALTY
    joins = linkage(np.maximum(1 - alike[np.triu_indices(count, 1)], 0), "average")
    groups, loose = (fcluster(joins, 1 - least, "distance") for least in (KINDRED, IN_CATEGORY))
    for column in range(categories.shape[1]):
        own = known & (categories.argmax(axis=1) == column)
        largest = loose == np.bincount(loose, own).argmax()
        if (own & largest).sum() > MOST * own.sum():
            groups[largest] = groups[largest][0]
    return np.unique(groups, return_inverse=True)[1]


def inherit(groups: np.ndarray, earlier: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """For each group, the earlier branch that most of its articles' leaves were in, or NEW."""
    branches, branch = np.unique(earlier, return_inverse=True)
    shared = np.zeros((groups.max(initial=-1) + 1, len(branches)))
    np.add.at(shared, (groups, branch), (sizes + 1) * (earlier != 0))
    return _pair_off(shared, branches, least=0)


def adopt(leaves: Leaves, others: Leaves) -> Leaves:
    """Gives new leaves the unused ids of those `others` that have the same subject."""
    new, unused = leaves.ids == NEW, ~np.isin(others.ids, leaves.ids)
    if not (new.any() and unused.any()):
        return leaves
    alike = cosines(leaves.profiles[new], others.profiles[unused])
    ids = leaves.ids.copy()
    ids[new] = _pair_off(alike, others.ids[unused], least=SAME_SUBJECT)
    return leaves._replace(ids=ids)


def reclaim(leaves: Leaves, former: Leaves) -> Leaves:
    """Gives leaves that were fitted again the ids that their subjects had in the same slice."""
    ids = adopt(leaves._replace(ids=np.full_like(leaves.ids, NEW)), former).ids
    return leaves._replace(ids=np.where((ids == NEW) & ~np.isin(leaves.ids, ids), leaves.ids, ids))


def handovers(earlier: Leaves, later: Leaves) -> list[tuple[int, int]]:
    """Pairs of ids: where each new leaf split from, and where each vanished one merged into."""
    alike = cosines(earlier.profiles, later.profiles)
    if not alike.size:
        return []
    pairs = {(alike[:, n].argmax(), n) for n in np.flatnonzero(~np.isin(later.ids, earlier.ids))}
    pairs |= {(n, alike[n].argmax()) for n in np.flatnonzero(~np.isin(earlier.ids, later.ids))}
    return sorted(
        (int(earlier.ids[a]), int(later.ids[b])) for a, b in pairs if alike[a, b] > RELATED
    )


def _pair_off(scores: np.ndarray, ids: np.ndarray, least: float) -> np.ndarray:
    """For each row the id of a column of its own, best pairs first, or NEW."""
    scores, found = scores.copy(), np.full(len(scores), NEW)
    while scores.max(initial=least) > least:
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        found[row] = ids[column]
        scores[row] = scores[:, column] = least
    return found
