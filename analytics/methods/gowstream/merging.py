"""Agglomerative merging of clusters, by the tf-idf vectors of their texts."""

import heapq
from typing import NamedTuple

import numba
import numpy as np

from analytics.methods.gowstream.postings import Postings, index
from analytics.methods.gowstream.texts import Bags

NONE = -1


class Linkage(NamedTuple):
    """Two clusters are as similar as `a · b / (|a| |b|) ** centring`, for their mean vectors.

    At 0 that is the mean cosine between their texts (average linkage). At 1 it is the cosine of
    their centroids, under which broad clusters attract more.
    """

    threshold: float
    centring: float


class Forest(NamedTuple):
    """Clusters as they merge. Every array but `root` and `following` is kept for roots only."""

    root: np.ndarray
    following: np.ndarray  # the next cluster under the same root
    sizes: np.ndarray
    squares: np.ndarray  # the squared length of the sum of its vectors
    scales: np.ndarray  # turns a product of sums into a similarity


def merge(
    vectors: Bags,
    texts_with: np.ndarray,
    labels: np.ndarray,
    changed: np.ndarray,
    apart: np.ndarray,
    linkage: Linkage,
) -> np.ndarray:
    """For each cluster, the lowest cluster that it ends up with.

    Only merges that involve one of the `changed` clusters are sought: the others were compared
    when they last changed. The pairs in `apart` never meet, even by way of a third.
    """
    sizes = np.bincount(labels).astype(np.float64)
    postings = index(vectors, texts_with, labels)
    sums, squares = _sums(postings, len(sizes))
    scales = _scale(np.maximum(sizes, 1), squares, linkage.centring)
    forest = Forest(np.arange(len(sizes)), np.full(len(sizes), NONE), sizes, squares, scales)
    _agglomerate(forest, sums, postings, changed, apart, linkage)
    return forest.root


@numba.njit(cache=True, nogil=True)
def _agglomerate(
    forest: Forest,
    sums: Bags,
    postings: Postings,
    changed: np.ndarray,
    apart: np.ndarray,
    linkage: Linkage,
) -> None:
    """Most similar pair first. A queued pair is checked again only if either side has grown."""
    products = np.zeros(len(forest.root))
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
            cluster = _join(forest, cluster, other, product, linkage.centring)
        _products(forest, sums, postings, cluster, products)
        for pair in apart:
            for side in range(2):
                if forest.root[pair[side]] == cluster:
                    products[forest.root[pair[1 - side]]] = 0
        other = np.argmax(products * forest.scales)
        similarity = products[other] * forest.scales[other] * forest.scales[cluster]
        if similarity >= linkage.threshold:
            size = forest.sizes[cluster] + forest.sizes[other]
            heapq.heappush(queue, (-similarity, cluster, other, size, products[other]))


@numba.njit(cache=True, nogil=True)
def _products(
    forest: Forest, sums: Bags, postings: Postings, cluster: int, out: np.ndarray
) -> None:
    """The product of this root's sum of vectors with that of every other root."""
    starts, ends, clusters, counts = postings
    out[:] = 0
    part = cluster
    while part != NONE:
        for entry in range(sums.offsets[part], sums.offsets[part + 1]):
            feature, weight = sums.keys[entry], sums.counts[entry]
            for place in range(starts[feature], ends[feature]):
                out[clusters[place]] += weight * counts[place]
        part = forest.following[part]
    for other, root in enumerate(forest.root):
        if other != root:
            out[root] += out[other]
            out[other] = 0
    out[cluster] = 0


@numba.njit(cache=True, nogil=True)
def _join(forest: Forest, one: int, other: int, product: float, centring: float) -> int:
    kept, absorbed = min(one, other), max(one, other)
    part = last = absorbed
    while part != NONE:
        forest.root[part] = kept
        last, part = part, forest.following[part]
    forest.following[last], forest.following[kept] = forest.following[kept], absorbed
    forest.sizes[kept] += forest.sizes[absorbed]
    forest.squares[kept] += forest.squares[absorbed] + 2 * product
    forest.scales[kept] = _scale(forest.sizes[kept], forest.squares[kept], centring)
    return kept


@numba.njit(cache=True, nogil=True)
def _scale(size: np.ndarray, square: np.ndarray, centring: float) -> np.ndarray:
    return 1 / (size * np.maximum(np.sqrt(square) / size, 1e-9) ** centring)


@numba.njit(cache=True, nogil=True)
def _sums(postings: Postings, size: int) -> tuple[Bags, np.ndarray]:
    """Each cluster's sum of vectors, over the features that it shares, and its squared length."""
    starts, ends, clusters, counts = postings
    offsets, squares = np.zeros(size + 1, np.int64), np.zeros(size)
    for feature in range(len(starts)):
        for place in range(starts[feature], ends[feature]):
            squares[clusters[place]] += counts[place] ** 2
            offsets[clusters[place] + 1] += ends[feature] - starts[feature] > 1
    offsets = np.cumsum(offsets)
    sums = Bags(offsets, np.empty(offsets[-1], np.int64), np.empty(offsets[-1], np.float32))
    free = offsets.copy()
    for feature in np.flatnonzero(ends - starts > 1):
        for place in range(starts[feature], ends[feature]):
            entry = free[clusters[place]]
            sums.keys[entry], sums.counts[entry] = feature, counts[place]
            free[clusters[place]] += 1
    return sums, squares
