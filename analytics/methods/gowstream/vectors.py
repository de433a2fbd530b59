"""A window's features, numbered and counted, and its texts as tf-idf vectors."""

import math
from typing import NamedTuple

import numba
import numpy as np
from scipy.sparse import csr_array

from analytics.methods.gowstream.graphs import number
from analytics.methods.gowstream.mixture import SUBGRAPH, WORD
from analytics.methods.gowstream.settings import NEWS, Settings
from analytics.methods.gowstream.subgraphs import mine
from analytics.methods.gowstream.texts import Bags, Texts


class Features(NamedTuple):
    held: Bags  # per text, as feature numbers
    kind: np.ndarray  # per feature
    texts_with: np.ndarray  # per feature


def features_of(texts: Texts, settings: Settings) -> Features:
    min_texts = max(settings.min_texts, math.ceil(settings.min_share * texts.size))
    ids, words = number(texts.words.keys)
    held, total = texts.words._replace(keys=ids), len(words)
    for level in mine(texts.edges, min_texts, settings.max_edges):
        held = _side_by_side(held, level.held._replace(keys=level.held.keys + total))
        total += len(level.subgraphs)
    kind = np.where(np.arange(total) < len(words), WORD, SUBGRAPH).astype(np.int8)
    return Features(held, kind, np.bincount(held.keys, minlength=total))


@numba.njit(cache=True, nogil=True)
def _side_by_side(left: Bags, right: Bags) -> Bags:
    offsets = left.offsets + right.offsets
    both = Bags(offsets, np.empty(offsets[-1], np.int64), np.empty(offsets[-1], np.float32))
    place = 0
    for text in range(len(offsets) - 1):
        for side in (left, right):
            for entry in range(side.offsets[text], side.offsets[text + 1]):
                both.keys[place], both.counts[place] = side.keys[entry], side.counts[entry]
                place += 1
    return both


def tf_idf(features: Features, settings: Settings) -> Bags:
    idf = np.log((features.held.size + 1) / features.texts_with)
    idf[features.kind == SUBGRAPH] *= settings.subgraph_weight
    return _unit_length(features.held, idf)


def unit_vectors(texts: Texts, settings: Settings = NEWS) -> csr_array:
    """A row of length 1 for each text (0 for an empty one), as merging compares them."""
    features = features_of(texts, settings)
    offsets, columns, weights = tf_idf(features, settings)
    return csr_array((weights, columns, offsets), shape=(texts.size, len(features.kind)))


@numba.njit(cache=True, nogil=True)
def _unit_length(held: Bags, idf: np.ndarray) -> Bags:
    weights = np.empty_like(held.counts)
    for text in range(len(held.offsets) - 1):
        entries, square = range(held.offsets[text], held.offsets[text + 1]), 0.0
        for entry in entries:
            weights[entry] = np.sqrt(held.counts[entry]) * idf[held.keys[entry]]
            square += weights[entry] ** 2
        for entry in entries:
            weights[entry] /= np.sqrt(square)
    return Bags(held.offsets, held.keys, weights)
