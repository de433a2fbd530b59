"""Fits the tagger's random field by AdaGrad, a sentence at a time."""

from typing import NamedTuple

import numpy as np
from numba import njit

from analytics.methods.names import crf, features
from analytics.methods.names.crf import LABELS
from analytics.methods.names.syllables import Look, Text

RATE = 0.1
DROPOUT = 0.3  # the share of features hidden at each step, so that none is relied on
KINDS = 4


class Examples(NamedTuple):
    chain: crf.Chain
    labels: np.ndarray
    ends: np.ndarray  # of each stretch


def examples(text: Text, labels: np.ndarray, forgotten: float, seed: int) -> Examples:
    """With this share of the listed names unlisted, so that it learns to find new ones."""
    at = features.near_capitals(text)
    forget = np.random.default_rng(seed).random(text.article[-1] + 1) < forgotten
    # Countries and provinces are always listed, and tell a name's end.
    forget = forget[text.article] & (labels < 5) & (text.facts["look"] >= Look.LETTER)
    chain, own = features.of(text, at, forget), labels[at]
    own[chain.closed] = 0
    own -= (own > 0) & (own % 2 == 0) & np.roll(chain.closed, 1)
    return Examples(chain, own, np.flatnonzero(chain.closed) + 1)


def untrained(size: int) -> crf.Model:
    moves = np.zeros((crf.JOINTS, LABELS, LABELS), np.float32)
    for inside in range(2, LABELS, 2):
        moves[:, :, inside] = crf.NEVER
        moves[:, inside - 1 : inside + 1, inside] = 0
    return crf.Model(np.zeros((size, LABELS), np.float32), moves)


def fit(rounds: list[tuple[Examples, float]]) -> crf.Model:
    """One pass over each set of examples, at its weight."""
    model = untrained(1 << features.BITS)
    # After the labels come the kinds, so that "begins" and "goes on" share what they learn.
    weights = np.zeros((len(model.weights), LABELS + KINDS), np.float32)
    squares, move_squares = np.full_like(weights, 0.1), np.full_like(model.moves, 0.1)
    for seed, (some, weight) in enumerate(rounds):
        _one_pass(weights, squares, model.moves, move_squares, some, weight, seed)
    joined = weights[:, :LABELS] + weights[:, LABELS + (np.arange(LABELS) + 1) // 2]
    return crf.Model(np.ascontiguousarray(joined - joined[:, :1]), model.moves)


@njit(cache=True, fastmath=True)
def _one_pass(
    weights: np.ndarray,
    squares: np.ndarray,
    moves: np.ndarray,
    move_squares: np.ndarray,
    some: Examples,
    weight: float,
    seed: int,
) -> None:
    np.random.seed(seed)
    for stretch in np.random.permutation(len(some.ends)):
        start, end = some.ends[stretch - 1] if stretch else 0, some.ends[stretch]
        rows, labels = some.chain.features[:, start:end].T.copy(), some.labels[start:end]
        joints = some.chain.joints[start:end]
        kept = np.random.random(rows.shape[1]) > DROPOUT
        scores = np.zeros((end - start, LABELS))
        for at in range(end - start):
            for column in range(rows.shape[1]):
                if kept[column]:
                    own = weights[rows[at, column]]
                    for label in range(LABELS):
                        scores[at, label] += own[label] + own[LABELS + (label + 1) // 2]
        errors, move_errors = _errors(scores / (1 - DROPOUT), moves, joints, labels)
        _step(moves.ravel(), move_squares.ravel(), move_errors.ravel(), weight)
        for at in range(end - start):
            if abs(errors[at, labels[at]]) > 0.01:
                for column in range(rows.shape[1]):
                    if kept[column]:
                        row = rows[at, column]
                        _step(weights[row], squares[row], errors[at], weight)


@njit(cache=True, fastmath=True)
def _step(weights: np.ndarray, squares: np.ndarray, errors: np.ndarray, weight: float) -> None:
    for n in range(len(weights)):
        squares[n] += (weight * errors[n]) ** 2
        weights[n] -= RATE * weight * errors[n] / np.sqrt(squares[n])


@njit(cache=True, fastmath=True)
def _errors(
    scores: np.ndarray, moves: np.ndarray, joints: np.ndarray, labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Expected less true counts of each label, kind and move, by the forward-backward algorithm."""
    size, flow = len(scores), np.exp(np.maximum(moves, -60))
    odds, ahead = np.empty_like(scores), np.zeros((size + 1, LABELS))
    ahead[0, 0] = 1
    for at in range(size):
        top, total = scores[at].max(), 0.0
        for label in range(LABELS):
            odds[at, label] = np.exp(max(scores[at, label] - top, -60))
            for before in range(LABELS):
                ahead[at + 1, label] += ahead[at, before] * flow[joints[at], before, label]
            ahead[at + 1, label] *= odds[at, label]
            total += ahead[at + 1, label]
        ahead[at + 1] /= total
    errors, move_errors = np.zeros((size, LABELS + KINDS)), np.zeros(moves.shape)
    behind, pairs = np.ones(LABELS), np.empty((LABELS, LABELS))
    for at in range(size - 1, -1, -1):
        total, joint = 0.0, joints[at]
        for before in range(LABELS):
            for label in range(LABELS):
                pairs[before, label] = flow[joint, before, label] * odds[at, label] * behind[label]
                total += pairs[before, label] * ahead[at, before]
        behind[:] = 0
        for before in range(LABELS):
            for label in range(LABELS):
                behind[before] += pairs[before, label] / total
                chance = pairs[before, label] * ahead[at, before] / total
                move_errors[joint, before, label] += chance
                errors[at, label] += chance
                errors[at, LABELS + (label + 1) // 2] += chance
        errors[at, labels[at]] -= 1
        errors[at, LABELS + (labels[at] + 1) // 2] -= 1
        move_errors[joint, labels[at - 1] if at else 0, labels[at]] -= 1
    return errors, move_errors
