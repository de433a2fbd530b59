"""A window's features, numbered and counted, and its texts as tf-idf vectors."""

import math
from typing import NamedTuple

import numba
import numpy as np
from scipy.sparse import csr_array

from analytics.methods.gowstream.graphs import number
from analytics.methods.gowstream.postings import clusters_with
from analytics.methods.gowstream.settings import NEWS, Settings
from analytics.methods.gowstream.subgraphs import mine
from analytics.methods.gowstream.texts import Bags, Texts

WORD, SUBGRAPH = 0, 1
NEVER_COMMON = 100  # clusters: in a small window, one day's big event can fill any share
RISE_PRIOR = 20  # texts: a feature needs about this many before its rise counts


class Features(NamedTuple):
    held: Bags  # per text, as feature numbers
    kind: np.ndarray  # per feature: WORD or SUBGRAPH


def features_of(texts: Texts, labels: np.ndarray, settings: Settings) -> Features:
    """Words and frequent subgraphs, but for the common ones: they cost most and say least."""
    ids, words = number(texts.words.keys)
    held, total = texts.words._replace(keys=ids), len(words)
    min_texts = max(settings.min_texts, math.ceil(settings.min_share * texts.size))
    for level in mine(texts.edges, min_texts, settings.max_edges):
        held = _side_by_side(held, level.held._replace(keys=level.held.keys + total))
        total += len(level.subgraphs)
    kind = np.where(np.arange(total) < len(words), WORD, SUBGRAPH).astype(np.int8)
    if settings.max_share == 1:
        return Features(held, kind)
    holding, clusters = clusters_with(held, labels, total)
    telling = holding <= max(settings.max_share * clusters, NEVER_COMMON)
    return Features(held.only(telling), kind[telling])


def tf_idf(
    features: Features, labels: np.ndarray, bonus: np.ndarray | float, settings: Settings
) -> Bags:
    """Rarity is judged by clusters, not texts, or the largest story would cheapen its own words."""
    holding, clusters = clusters_with(features.held, labels, len(features.kind))
    idf = np.log((clusters + 1) / holding) + bonus
    idf[features.kind == SUBGRAPH] *= settings.subgraph_weight
    return _unit_length(features.held, idf)


def rise(features: Features, recent: np.ndarray) -> np.ndarray:
    """Per feature, the log of how much commoner it is in the recent texts than in the others.

    This is what sets a storm's name above the words that every storm brings.
    """
    held, size = features.held, len(features.kind)
    is_recent = np.repeat(recent, np.diff(held.offsets))
    now = np.bincount(held.keys[is_recent], minlength=size)
    otherwise = np.bincount(held.keys[~is_recent], minlength=size)
    expected = (otherwise + 1) / (otherwise.sum() + 1) * now.sum()
    return np.maximum(np.log((now + RISE_PRIOR) / (expected + RISE_PRIOR)), 0)


def unit_vectors(texts: Texts) -> csr_array:
    """For comparing articles: a tf-idf row of length 1 for each (0 for an empty one)."""
    labels = np.arange(texts.size)
    features = features_of(texts, labels, NEWS)
    offsets, columns, weights = tf_idf(features, labels, 0, NEWS)
    return csr_array((weights, columns, offsets), shape=(texts.size, len(features.kind)))


@numba.njit(cache=True, nogil=True)
def _unit_length(held: Bags, idf: np.ndarray) -> Bags:
    offsets, keys, counts = held
    weights = np.empty_like(counts)
    for text in range(len(offsets) - 1):
        square = 0.0
        for entry in range(offsets[text], offsets[text + 1]):
            weights[entry] = math.sqrt(counts[entry]) * idf[keys[entry]]
            square += weights[entry] ** 2
        for entry in range(offsets[text], offsets[text + 1]):
            weights[entry] /= math.sqrt(square)
    return Bags(offsets, keys, weights)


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
