"""Labels tokens with a two-label CRF over integer ids. `crf_weights` explains the arrays."""

from typing import NamedTuple

import numpy as np
from numba import njit

REACH = 2
LONGEST_GRAM = 3
ID_BITS = 18

# `title` is the model's own notion: the first character has no other upper-case form.
FEATURES = [("exact", "<i4"), ("lower", "<i4"), ("title", "u1"), ("digits", "u1")]


class Weights(NamedTuple):
    keys: np.ndarray  # a hash table of runs of tokens ...
    places: np.ndarray  # ... and their rows in `grams`; row 0 is all zeros
    grams: np.ndarray  # [row, REACH + offset from the run's first token]
    shapes: np.ndarray  # [length, all titles, digits, REACH + offset]
    edges: np.ndarray  # [tokens before, tokens after], each at most REACH
    transitions: np.ndarray  # [label, next label]


@njit(cache=True, nogil=True)
def hash_table(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Maps the nth key to n + 1, by open addressing."""
    table = np.zeros(table_size(len(keys)), np.int64)
    places = np.zeros(len(table), np.int32)
    for n, key in enumerate(keys):
        slot = _slot(table, key)
        table[slot], places[slot] = key, n + 1
    return table, places


@njit(cache=True, nogil=True)
def table_size(entries: int) -> int:
    size = 2
    while size < 2 * entries:
        size *= 2
    return size


@njit(cache=True, nogil=True)
def continues_word(
    weights: Weights, tokens: np.ndarray, opens_sentence: np.ndarray, apart: np.ndarray
) -> np.ndarray:
    """Whether each token joins the one before, in the best labelling that joins none of `apart`."""
    labels = np.zeros(len(tokens), np.bool_)
    votes = np.zeros(len(tokens) + 2 * REACH)
    came_from = np.zeros((len(tokens), 2), np.bool_)
    start = 0
    for end in range(1, len(tokens) + 1):
        if end == len(tokens) or opens_sentence[end]:
            _vote(weights, tokens[start:end], votes)
            for at in range(start, end):
                if apart[at]:
                    votes[REACH + at - start] = -np.inf
            _viterbi(weights.transitions, votes[REACH:], came_from, labels[start:end])
            labels[start] = False
            start = end
    return labels


@njit(cache=True, nogil=True)
def knows_pairs(weights: Weights, tokens: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """Whether the model or its dictionary holds each of these tokens after the one before it."""
    known = np.zeros(len(seconds), np.bool_)
    for n, at in enumerate(seconds):
        key = (1 << ID_BITS | tokens[at - 1].lower) << ID_BITS | tokens[at].lower
        known[n] = weights.places[_slot(weights.keys, key << 2 | 2)] > 0
    return known


@njit(cache=True, nogil=True, inline="always")
def _slot(table: np.ndarray, key: int) -> int:
    mask = len(table) - 1
    slot = ((key ^ key >> 29) * 0x2545F4914F6CDD1D >> 32) & mask
    while table[slot] != key and table[slot] != 0:
        slot = (slot + 1) & mask
    return slot


@njit(cache=True, nogil=True)
def _vote(weights: Weights, sentence: np.ndarray, votes: np.ndarray) -> None:
    """Sums the features' votes, leaving token i's total in `votes[REACH + i]`."""
    keys, places, grams, shapes, edges, _ = weights
    size = len(sentence)
    votes[: size + 2 * REACH] = 0
    for first in range(size):
        votes[REACH + first] += edges[min(first, REACH), min(size - 1 - first, REACH)]
        exact, lower, title, digits = 0, 1, 1, sentence[first].digits
        for length in range(1, min(LONGEST_GRAM, size - first) + 1):
            token = sentence[first + length - 1]
            exact = exact << ID_BITS | token.exact
            lower = lower << ID_BITS | token.lower
            title &= token.title
            as_written = places[_slot(keys, exact << 2 | length)]
            in_lower_case = places[_slot(keys, lower << 2 | length)]
            for offset in range(2 * REACH + 1):
                votes[first + offset] += (
                    grams[as_written, offset]
                    + grams[in_lower_case, offset]
                    + shapes[length, title, digits, offset]
                )


@njit(cache=True, nogil=True)
def _viterbi(
    moves: np.ndarray, votes: np.ndarray, came_from: np.ndarray, labels: np.ndarray
) -> None:
    begins, continues = 0.0, votes[0]
    for i in range(1, len(labels)):
        came_from[i, 0] = continues + moves[1, 0] > begins + moves[0, 0]
        came_from[i, 1] = continues + moves[1, 1] > begins + moves[0, 1]
        begins, continues = (
            max(begins + moves[0, 0], continues + moves[1, 0]),
            max(begins + moves[0, 1], continues + moves[1, 1]) + votes[i],
        )
    labels[-1] = continues > begins
    for i in range(len(labels) - 1, 0, -1):
        labels[i - 1] = came_from[i, int(labels[i])]
