"""A linear-chain conditional random field (Lafferty, McCallum and Pereira 2001).

Label 0 is outside any name. A name of kind k begins with 2k - 1 and goes on with 2k.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

LABELS = 7
JOINTS = 6
NEVER = -1e6


class Model(NamedTuple):
    weights: np.ndarray  # features × labels
    moves: np.ndarray  # for each kind of joint, from a label to the next


class Chain(NamedTuple):
    """The syllables to label, in order."""

    features: np.ndarray  # features × syllables, each a row of the weights
    joints: np.ndarray  # how each is joined to the one before
    closed: np.ndarray  # it ends a stretch, and is in no name


@njit(cache=True, nogil=True)
def best_labels(model: Model, chain: Chain) -> np.ndarray:
    """The likeliest label of each syllable, by Viterbi's algorithm."""
    size = len(chain.joints)
    sums = np.zeros((size, LABELS), np.float32)
    for column in chain.features:
        for at in range(size):
            for label in range(1, LABELS):  # the weights of label 0 are all 0
                sums[at, label] += model.weights[column[at], label]
    came_from, labels = np.zeros((size, LABELS), np.int8), np.zeros(size, np.int8)
    best = np.full(LABELS, NEVER, np.float32)
    best[0] = 0
    for at in range(size):
        scores, moves = sums[at], model.moves[chain.joints[at]]
        if chain.closed[at]:
            scores[1:] = NEVER
        for label in range(LABELS):
            top = best[0] + moves[0, label]
            for before in range(1, LABELS):
                if best[before] + moves[before, label] > top:
                    top, came_from[at, label] = best[before] + moves[before, label], before
            scores[label] += top
        for label in range(LABELS):
            best[label] = scores[label] - scores[0]
    for at in range(size - 1, 0, -1):
        labels[at - 1] = came_from[at, labels[at]]
    return labels
