"""An inverted index from features to the clusters that hold them."""

from typing import NamedTuple

import numba
import numpy as np

from analytics.methods.gowstream.texts import Bags

UNASSIGNED = -1


class FeatureIndex(NamedTuple):
    """The clusters that hold each feature, and how often.

    Feature f is in `clusters[starts[f]:ends[f]]`, with room to be in one cluster per text.
    """

    starts: np.ndarray
    ends: np.ndarray
    clusters: np.ndarray
    counts: np.ndarray


def each_alone(labels: np.ndarray) -> np.ndarray:
    """Give every unassigned text a cluster of its own."""
    alone = labels == UNASSIGNED
    return np.where(alone, labels.max(initial=0) + np.cumsum(alone), labels)


def clusters_with(features: Bags, labels: np.ndarray, size: int) -> tuple[np.ndarray, int]:
    """How many clusters hold each of `size` features, and out of how many."""
    labels = each_alone(labels)
    by_cluster = np.argsort(labels)
    holding = _count_clusters(features, labels, by_cluster, size)
    return holding, int(np.count_nonzero(np.diff(labels[by_cluster], prepend=UNASSIGNED)))


@numba.njit(cache=True, nogil=True)
def _count_clusters(
    features: Bags, labels: np.ndarray, by_cluster: np.ndarray, size: int
) -> np.ndarray:
    offsets, keys, _ = features
    holding, last_holder = np.zeros(size, np.int64), np.full(size, UNASSIGNED)
    for text in by_cluster:
        for feature in keys[offsets[text] : offsets[text + 1]]:
            holding[feature] += last_holder[feature] != labels[text]
            last_holder[feature] = labels[text]
    return holding


def index_of(features: Bags, labels: np.ndarray) -> FeatureIndex:
    texts_with = np.bincount(features.keys)
    starts = np.cumsum(texts_with) - texts_with
    room = len(features.keys)
    index = FeatureIndex(
        starts, starts.copy(), np.empty(room, np.int32), np.empty(room, np.float32)
    )
    _fill(index, features, labels, np.argsort(labels, kind="stable"))
    return index


@numba.njit(cache=True, nogil=True)
def _fill(index: FeatureIndex, features: Bags, labels: np.ndarray, by_cluster: np.ndarray) -> None:
    starts, ends, clusters, counts = index
    for text in by_cluster:
        cluster = labels[text]
        if cluster == UNASSIGNED:
            continue
        for entry in range(features.offsets[text], features.offsets[text + 1]):
            feature = features.keys[entry]
            end = ends[feature]
            if end > starts[feature] and clusters[end - 1] == cluster:
                counts[end - 1] += features.counts[entry]
            else:
                clusters[end], counts[end] = cluster, features.counts[entry]
                ends[feature] += 1


@numba.njit(cache=True, nogil=True, inline="always")
def change(index: FeatureIndex, feature: int, cluster: int, amount: float) -> None:
    starts, ends, clusters, counts = index
    last = ends[feature] - 1
    for place in range(last, starts[feature] - 1, -1):
        if clusters[place] == cluster:
            counts[place] += amount
            if counts[place] < 1e-3:  # zero, but for rounding
                clusters[place], counts[place] = clusters[last], counts[last]
                ends[feature] -= 1
            return
    if amount > 0:
        clusters[last + 1], counts[last + 1] = cluster, amount
        ends[feature] += 1
