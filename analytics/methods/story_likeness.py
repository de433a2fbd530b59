"""How alike articles and stories are, given each article as a unit vector."""

from typing import NamedTuple

import numpy as np
from scipy import sparse


class Centres(NamedTuple):
    """Stories in order of id, each with the direction of its articles."""

    stories: np.ndarray
    vectors: sparse.csr_array


def centres(vectors: sparse.csr_array, stories: np.ndarray, least_size: int) -> Centres:
    ids, places, sizes = np.unique(stories, return_inverse=True, return_counts=True)
    large = np.flatnonzero(sizes >= least_size)
    members = (np.ones(len(places), vectors.dtype), (places, np.arange(len(places))))
    sums = sparse.csr_array(members, shape=(len(ids), len(places)))[large] @ vectors
    lengths = np.sqrt(sums.multiply(sums).sum(axis=1))
    sums.data /= np.repeat(lengths, np.diff(sums.indptr))
    return Centres(ids[large], sums)


def nearest(vectors: sparse.csr_array, among: Centres, least_cosine: float) -> np.ndarray:
    """The story that each vector is most like, or 0 if none is like it enough."""
    if not len(among.stories):
        return np.zeros(vectors.shape[0], np.int64)
    cosines = (vectors @ among.vectors.T).toarray()
    return np.where(cosines.max(axis=1) >= least_cosine, among.stories[cosines.argmax(axis=1)], 0)


def kin(
    among: Centres, asked: np.ndarray, least_cosine: float, most: int
) -> list[tuple[int, int, float]]:
    """For each story asked about, the few others most like it, as (story, other, cosine)."""
    places = np.flatnonzero(np.isin(among.stories, asked))
    cosines = (among.vectors[places] @ among.vectors.T).toarray()
    cosines[np.arange(len(places)), places] = 0
    return [
        (int(among.stories[place]), int(among.stories[other]), float(row[other]))
        for place, row in zip(places, cosines, strict=True)
        for other in np.argsort(-row)[:most]
        if row[other] >= least_cosine
    ]
