"""Agglomerative merging of clusters, by the unit vectors of their texts.

Clusters of sizes m and n, with mean vectors a and b and mean times s and t, are as similar as

    a · b / (|a| ** (m / (m + broad_at)) · |b| ** (n / (n + broad_at)))
        · fading ** (|s − t| · (1 + BRIEF / max(m, n)))

For small clusters that is the mean cosine between their texts (average linkage), which does not
chain events together. For large ones it nears the cosine of their centroids, so that an event
reported from many angles, whose texts are less alike, still holds together. A length counts as
at least `floor`, or the broadest cluster would attract most and grow into a whole subject.
"""

import heapq
from typing import NamedTuple

import numba
import numpy as np

from analytics.methods.gowstream.feature_index import FeatureIndex, index_of
from analytics.methods.gowstream.settings import Linkage
from analytics.methods.gowstream.texts import Bags

NONE = -1

BRIEF = 2  # texts: a little-reported event is soon over, so time parts small clusters faster


class Forest(NamedTuple):
    """Clusters as they merge. Every array but `root` and `following` is kept for roots only."""

    root: np.ndarray
    following: np.ndarray  # the next cluster under the same root
    curated: np.ndarray
    sizes: np.ndarray
    times: np.ndarray  # the mean
    squares: np.ndarray  # the squared length of the sum of its vectors
    scales: np.ndarray  # turns a product of sums into a similarity


def merge(
    vectors: Bags,
    labels: np.ndarray,
    times: np.ndarray,
    changed: np.ndarray,
    curated: np.ndarray,
    linkage: Linkage,
) -> np.ndarray:
    """The texts' labels after merging. They run from 0 without gaps; all arrays are per text.

    Only merges that involve a cluster with a `changed` text are sought: the others were compared
    when they last changed. Two clusters with `curated` texts never meet, even by way of a third.
    """
    linkage = Linkage(*map(float, linkage))
    sizes = np.bincount(labels).astype(float)
    index = index_of(vectors, labels)
    sums, squares = _sums(index, len(sizes))
    forest = Forest(
        root=np.arange(len(sizes)),
        following=np.full(len(sizes), NONE),
        curated=np.bincount(labels, curated) > 0,
        sizes=sizes,
        times=np.bincount(labels, times) / sizes,
        squares=squares,
        scales=_scale(sizes, squares, linkage),
    )
    _agglomerate(forest, sums, index, np.unique(labels[changed]), linkage)
    return forest.root[labels]


@numba.njit(cache=True, nogil=True)
def _agglomerate(
    forest: Forest, sums: Bags, index: FeatureIndex, changed: np.ndarray, linkage: Linkage
) -> None:
    """Merges the most similar pair first. A queued pair is checked again if either has grown."""
    products, total = np.zeros(len(forest.root)), np.zeros(len(index.starts))
    queue = [(-np.inf, cluster, NONE, 0.0, 0.0) for cluster in changed]
    heapq.heapify(queue)
    while queue:
        _, cluster, other, size, product = heapq.heappop(queue)
        if forest.root[cluster] != cluster:
            continue
        if (
            other != NONE
            and forest.root[other] == other
            and forest.sizes[cluster] + forest.sizes[other] == size
        ):
            cluster = _join(forest, cluster, other, product, linkage)
        _products(forest, sums, index, cluster, total, products)
        other, similarity = _nearest(forest, cluster, products, linkage)
        if other != NONE:
            size = forest.sizes[cluster] + forest.sizes[other]
            heapq.heappush(queue, (-similarity, cluster, other, size, products[other]))


@numba.njit(cache=True, nogil=True)
def _products(
    forest: Forest,
    sums: Bags,
    index: FeatureIndex,
    cluster: int,
    total: np.ndarray,
    out: np.ndarray,
) -> None:
    """The product of this root's sum of vectors with that of every other root.

    Its parts are first added up in `total`, which is left zero, so that a cluster of many parts
    still reads each feature's clusters once.
    """
    starts, ends, clusters, counts = index
    out[:] = 0
    parts = [cluster]
    while forest.following[parts[-1]] != NONE:
        parts.append(forest.following[parts[-1]])
    for part in parts:
        for entry in range(sums.offsets[part], sums.offsets[part + 1]):
            total[sums.keys[entry]] += sums.counts[entry]
    for part in parts:
        for feature in sums.keys[sums.offsets[part] : sums.offsets[part + 1]]:
            weight, total[feature] = total[feature], 0
            if weight:
                for place in range(starts[feature], ends[feature]):
                    out[clusters[place]] += weight * counts[place]
    for other, root in enumerate(forest.root):
        if other != root:
            out[root] += out[other]
            out[other] = 0
    out[cluster] = 0


@numba.njit(cache=True, nogil=True)
def _nearest(
    forest: Forest, cluster: int, products: np.ndarray, linkage: Linkage
) -> tuple[int, float]:
    nearest, best = NONE, linkage.threshold
    scales, times, curated = forest.scales, forest.times, forest.curated
    for other in range(len(products)):
        similarity = products[other] * scales[cluster] * scales[other]
        if similarity > best and not (curated[cluster] and curated[other]):
            haste = 1 + BRIEF / max(forest.sizes[cluster], forest.sizes[other])
            similarity *= linkage.fading ** (haste * abs(times[cluster] - times[other]))
            if similarity > best:
                nearest, best = other, similarity
    return nearest, best


@numba.njit(cache=True, nogil=True)
def _join(forest: Forest, one: int, other: int, product: float, linkage: Linkage) -> int:
    kept, absorbed = min(one, other), max(one, other)
    part = last = absorbed
    while part != NONE:
        forest.root[part] = kept
        last, part = part, forest.following[part]
    forest.following[last], forest.following[kept] = forest.following[kept], absorbed
    forest.curated[kept] |= forest.curated[absorbed]
    forest.sizes[kept] += forest.sizes[absorbed]
    share = forest.sizes[absorbed] / forest.sizes[kept]
    forest.times[kept] += share * (forest.times[absorbed] - forest.times[kept])
    forest.squares[kept] += forest.squares[absorbed] + 2 * product
    forest.scales[kept] = _scale(forest.sizes[kept], forest.squares[kept], linkage)
    return kept


@numba.njit(cache=True, nogil=True)
def _scale(size: np.ndarray, square: np.ndarray, linkage: Linkage) -> np.ndarray:
    mean_length = np.maximum(np.sqrt(square) / size, max(linkage.floor, 1e-9))
    return 1 / (size * mean_length ** (size / (size + linkage.broad_at)))


@numba.njit(cache=True, nogil=True)
def _sums(index: FeatureIndex, size: int) -> tuple[Bags, np.ndarray]:
    """Each cluster's sum of vectors, over the features that it shares, and its squared length."""
    starts, ends, clusters, counts = index
    offsets, squares = np.zeros(size + 1, np.int64), np.zeros(size)
    for feature in range(len(starts)):
        for place in range(starts[feature], ends[feature]):
            squares[clusters[place]] += counts[place] ** 2
            offsets[clusters[place] + 1] += ends[feature] - starts[feature] > 1
    offsets = np.cumsum(offsets)
    sums = Bags(offsets, np.empty(offsets[-1], np.int64), np.empty(offsets[-1], np.float32))
    free = offsets.copy()
    for shared in np.flatnonzero(ends - starts > 1):
        for place in range(starts[shared], ends[shared]):
            entry = free[clusters[place]]
            sums.keys[entry], sums.counts[entry] = shared, counts[place]
            free[clusters[place]] += 1
    return sums, squares
