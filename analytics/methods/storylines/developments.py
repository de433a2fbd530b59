"""Chooses the titles that tell a storyline's steps.

A step is what several titles of about one day say. The titles are chosen one by one, each to stand
for as many others as possible that no earlier choice stands for.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from analytics.methods import rows

MOST = 15
NEAR_DAYS = 3  # titles so many days apart no longer say the same thing
LEAST_COSINE = 0.1
SAME_STEP = 0.35
OWN_OUTLET = 0.5  # an outlet that repeats itself confirms less than another does
LEAST_GAIN = 0.15


def choose(
    titles: Sequence[str], days: np.ndarray, sources: np.ndarray, worth: np.ndarray
) -> np.ndarray:
    """Places among the titles, best first. `worth` is how plainly each states news, up to 1."""
    vectors = _vectors(titles, days)
    alike = (vectors @ vectors.T).tocoo()
    kept = (alike.data > LEAST_COSINE) & (alike.row != alike.col)
    title, other, cosine = alike.row[kept], alike.col[kept], alike.data[kept]
    weight = np.where(sources[title] == sources[other], OWN_OUTLET, 1)
    told, worth = np.zeros(len(titles)), worth.astype(float)
    chosen: list[int] = []
    while len(chosen) < min(MOST, len(titles)):
        gains = np.bincount(title, weight * np.maximum(cosine - told[other], 0), len(titles))
        gains = gains * worth**2
        best = int(gains.argmax())
        if gains[best] < LEAST_GAIN:
            break
        chosen.append(best)
        near, how_near = other[title == best], cosine[title == best]
        told[near] = np.maximum(told[near], 2 * how_near)
        told[best] = 1
        worth[[best, *near[how_near > SAME_STEP]]] = 0
    return np.array(chosen, int)


def _vectors(titles: Sequence[str], days: np.ndarray) -> sparse.csr_array:
    """Unit vectors of syllables and their pairs. A term counts only on the days near its title."""
    numbers: dict[str, int] = {}
    held = rows.from_lists(
        [[numbers.setdefault(term, len(numbers)) for term in _terms(title)] for title in titles]
    )
    owners, counts = held.owners(), np.bincount(held.values)[held.values]
    # A term that one title alone holds makes no title like another, and so counts less.
    weights = np.log((len(titles) + 1) / counts) * np.where(counts > 1, 1, 0.5)
    weights /= np.sqrt(np.bincount(owners, weights**2) * NEAR_DAYS)[owners]
    dated = (days[owners, None].astype(np.int64) + np.arange(NEAR_DAYS)) << 32
    terms, columns = np.unique((dated | held.values[:, None]).ravel(), return_inverse=True)
    entries = np.repeat(weights, NEAR_DAYS), columns, held.offsets * NEAR_DAYS
    return sparse.csr_array(entries, (len(titles), len(terms)))


def _terms(title: str) -> list[str]:
    syllables = re.findall(r"\w+", title.lower())
    return list(dict.fromkeys([*syllables, *map(" ".join, pairwise(syllables))]))
