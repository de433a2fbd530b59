"""A window's features, numbered and counted, and its texts as tf-idf vectors."""

import math
from typing import NamedTuple

import numba
import numpy as np
from scipy.sparse import csr_array

from analytics.methods.gowstream.feature_index import clusters_with
from analytics.methods.gowstream.graphs import number
from analytics.methods.gowstream.settings import NEWS, Settings
from analytics.methods.gowstream.subgraphs import mine
from analytics.methods.gowstream.texts import Bags, Texts

WORD, SUBGRAPH = 0, 1
NEVER_COMMON = 100  # clusters: in a small window, one day's big event can fill any share
VECTOR_FEATURES = 135  # of a long text; the rest is vocabulary that its whole subject shares
RISE_PRIOR = 20  # texts: a feature needs about this many before its rise counts
USUAL_SWING = 3  # a standing name (Trump, World Cup) is often this much commoner in one week


class Features(NamedTuple):
    held: Bags  # per text, as feature numbers
    kind: np.ndarray  # per feature: WORD or SUBGRAPH
    is_name: np.ndarray  # per feature: whether most texts that hold it use it as a name
    marks: Bags  # as in `Texts`

    def take(self, texts: np.ndarray) -> "Features":
        return self._replace(held=self.held.take(texts), marks=self.marks.take(texts))


def features_of(texts: Texts, labels: np.ndarray, settings: Settings) -> Features:
    """Words and frequent subgraphs, but for the common ones: they cost most and say least."""
    ids, words = number(texts.words.keys)
    held, keys = texts.words._replace(keys=ids), words
    min_texts = max(settings.min_texts, math.ceil(settings.min_share * texts.size))
    for edges, level in enumerate(mine(texts.edges, min_texts, settings.max_edges), 1):
        held = _side_by_side(held, level.held._replace(keys=level.held.keys + len(keys)))
        keys = np.append(keys, level.subgraphs * (edges == 1))
    kind = np.where(np.arange(len(keys)) < len(words), WORD, SUBGRAPH).astype(np.int8)
    is_name = 2 * _uses(keys, texts.names.keys) > np.bincount(held.keys, minlength=len(keys))
    if settings.max_share == 1:
        return Features(held, kind, is_name, texts.marks)
    holding, clusters = clusters_with(held, labels, len(keys))
    telling = holding <= max(settings.max_share * clusters, NEVER_COMMON)
    return Features(held.only(telling), kind[telling], is_name[telling], texts.marks)


def _uses(keys: np.ndarray, used: np.ndarray) -> np.ndarray:
    ids, distinct = number(np.append(keys, used))
    return np.bincount(ids[len(keys) :], minlength=len(distinct))[ids[: len(keys)]]


def tf_idf(
    features: Features, labels: np.ndarray, bonus: np.ndarray | float, settings: Settings
) -> Bags:
    """Unit tf-idf vectors. The idf counts clusters, or a large story would cheapen its words."""
    holding, clusters = clusters_with(features.held, labels, len(features.kind))
    idf = np.log((clusters + 1) / np.maximum(holding, 1)) + bonus
    idf[features.kind == SUBGRAPH] *= settings.subgraph_weight
    offsets, keys, counts = features.held
    vectors = _heaviest(Bags(offsets, keys, np.sqrt(counts) * idf.astype(np.float32)[keys]))
    _scale_to_unit_length(vectors)
    return vectors


def rise(features: Features, recent: np.ndarray) -> np.ndarray:
    """Per feature, the log of how much commoner it is in the recent texts than in the others.

    This is what sets a storm's name above the words that every storm brings.
    """
    held, size = features.held, len(features.kind)
    is_recent = np.repeat(recent, np.diff(held.offsets))
    now = np.bincount(held.keys[is_recent], minlength=size)
    otherwise = np.bincount(held.keys[~is_recent], minlength=size)
    # Both are scaled to the smaller side, so that a thin background proves no rise.
    evidence = min(now.sum(), otherwise.sum())
    now, otherwise = (side / max(side.sum(), 1) * evidence for side in (now, otherwise))
    return np.maximum(np.log((now + RISE_PRIOR) / (USUAL_SWING * otherwise + RISE_PRIOR)), 0)


def vectors_of(features: Features) -> csr_array:
    """For comparing articles: a tf-idf row of length 1 for each (0 for an empty one)."""
    size = features.held.size
    offsets, columns, weights = tf_idf(features, np.arange(size), 0, NEWS)
    return csr_array((weights, columns, offsets), shape=(size, len(features.kind)))


def _heaviest(vectors: Bags) -> Bags:
    offsets, keys, weights = vectors
    long_texts = np.flatnonzero(np.diff(offsets) > VECTOR_FEATURES)
    if not len(long_texts):
        return vectors
    heavy = np.ones(len(keys), bool)
    for text in long_texts:
        own = slice(offsets[text], offsets[text + 1])
        heavy[own] = weights[own] >= np.partition(weights[own], -VECTOR_FEATURES)[-VECTOR_FEATURES]
    kept = np.flatnonzero(heavy)
    return Bags(np.searchsorted(kept, offsets), keys[kept], weights[kept])


@numba.njit(cache=True, nogil=True)
def _scale_to_unit_length(vectors: Bags) -> None:
    offsets, _, weights = vectors
    for text in range(len(offsets) - 1):
        square = 0.0
        for entry in range(offsets[text], offsets[text + 1]):
            square += weights[entry] ** 2
        for entry in range(offsets[text], offsets[text + 1]):
            weights[entry] /= math.sqrt(square)


@numba.njit(cache=True, nogil=True)
def _side_by_side(left: Bags, right: Bags) -> Bags:
    offsets = left.offsets + right.offsets
    keys, counts = np.empty(offsets[-1], np.int64), np.empty(offsets[-1], np.float32)
    place = 0
    for text in range(len(offsets) - 1):
        for side in (left, right):
            for entry in range(side.offsets[text], side.offsets[text + 1]):
                keys[place], counts[place] = side.keys[entry], side.counts[entry]
                place += 1
    return Bags(offsets, keys, counts)
