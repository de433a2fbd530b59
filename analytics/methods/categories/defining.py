"""Learns a category from a few keywords and answers.

Twenty answers cannot place thousands of words, but they can place a plane among a few dozen latent
dimensions. The keywords say where the plane starts, the answers move it, and the articles nearest
to it are asked about next. Maximum entropy then learns the words of the articles on either side.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from analytics.methods import logistic
from analytics.methods.categories import maxent
from analytics.methods.categories.features import FIRST_PAIR, Counts, Space, Texts, count

DIMENSIONS = 48
SLOPE = 8  # log-odds between the average article and the average one that holds a keyword
BELONGING = 0.8  # before any answer: articles in the category, for each that holds a keyword
KEYWORD_ODDS = 1.5
VARIANCE = 9  # how far answers may move each coefficient
CONSTANT = 0.2
QUESTIONS = 5
UNANSWERED = -1


@dataclass
class Detector:
    slots: np.ndarray
    idf: np.ndarray
    weights: np.ndarray
    bias: np.ndarray

    def probabilities(self, counts: Counts) -> np.ndarray:
        return expit(Space(self.slots, self.idf).vectors(counts) @ self.weights + self.bias)

    def deciding_words(self, text: Texts) -> list[str]:
        return Space(self.slots, self.idf).deciding_words(text, self.weights)


class Lesson(NamedTuple):
    detector: Detector
    questions: np.ndarray  # places among the texts


def learn(texts: Texts, holds: np.ndarray, stands_for: np.ndarray, answers: np.ndarray) -> Lesson:
    """Learns a detector. `holds` is texts × keywords; an answer is 1, 0 or UNANSWERED.

    Some text must be marked. Each stands for some number of the archive's, fewer where
    holders were drawn on purpose.
    """
    counts = count(texts)
    space = Space.of(counts, below=FIRST_PAIR)
    vectors = space.vectors(counts)
    points = _latent(vectors)

    rarity = np.log(1 + len(holds) / holds.sum(axis=0).clip(min=1))
    strength = (holds @ rarity) ** 2 / np.sqrt(counts.lengths + 1)
    if strength.any():
        strength[answers == 0] = 0
    strength[answers == 1] = strength.max() or 1
    # A rare subject shares its dimensions with its neighbours, so its keywords must count for more.
    rareness = np.log(stands_for.max() / stands_for.min())
    points = np.column_stack([points, holds.any(axis=1), np.ones(len(points))])
    prior = _plane(points, strength, stands_for, KEYWORD_ODDS * rareness)
    asked = answers != UNANSWERED
    odds = points @ logistic.fit(points[asked], answers[asked], prior, 1 / VARIANCE)
    belongs = np.where(asked, answers, odds > 0)

    constant = csr_array(np.full((len(points), 1), CONSTANT, np.float32))
    weights = maxent.fit(hstack([vectors, constant], format="csr"), belongs, 2) @ [-1, 1]
    detector = Detector(*space, weights[:-1].astype(np.float32), weights[-1:] * CONSTANT - rareness)
    return Lesson(detector, _questions(points[:, :-2], odds, np.flatnonzero(~asked)))


def _latent(vectors: csr_array) -> np.ndarray:
    from sklearn.utils.extmath import randomized_svd

    left, scales, _ = randomized_svd(vectors, DIMENSIONS, n_iter=3, random_state=0)
    points = (left * scales).astype(float)
    points /= np.linalg.norm(points, axis=1, keepdims=True).clip(min=1e-9)
    return points - points.mean(axis=0)


def _plane(
    points: np.ndarray, strength: np.ndarray, stands_for: np.ndarray, for_keyword: float
) -> np.ndarray:
    """A coefficient for each latent dimension, one for holding a keyword, and a constant."""
    direction, marked = strength @ points[:, :-2], strength > 0
    along = points[:, :-2] @ direction
    direction *= SLOPE / max(along[marked].mean(), along.std(), 1e-9)
    plane = np.append(direction, [for_keyword, 0])
    share = BELONGING * np.average(marked, weights=stands_for)
    plane[-1] = -np.quantile(points @ plane, 1 - share, weights=stands_for, method="inverted_cdf")
    return plane


def _questions(points: np.ndarray, odds: np.ndarray, unasked: np.ndarray) -> np.ndarray:
    """Among the most doubtful texts, some that are unlike each other."""
    doubtful = unasked[np.argsort(np.abs(odds[unasked]))[: 12 * QUESTIONS]]
    chosen, rest = doubtful[:1], doubtful[1:]
    while len(chosen) < QUESTIONS and len(rest):
        farthest = (points[rest] @ points[chosen].T).max(axis=1).argmin()
        chosen, rest = np.append(chosen, rest[farthest]), np.delete(rest, farthest)
    return chosen
