"""Gives a text one of the known categories, or none when in doubt.

A probability only says which of the known categories fits best; an article on a subject that none
covers can still win clearly. So a label also needs words that are typical of its category.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import log_softmax, softmax

from analytics.methods.categories import maxent
from analytics.methods.categories.features import HEAD_WORDS, Counts, Space, Texts, count

FEWEST_EXAMPLES = 10  # of a category, for it to be learnt
DOUBTED = 0.07  # the share of held-out articles that the floor of evidence leaves unlabelled
AMPLE = 8  # evidence that is always enough, even if nearly every held-out article has more
RARE = 2e-4  # a share of articles below which a feature's absence says nothing
SHORT = 2 * HEAD_WORDS


class Guesses(NamedTuple):
    probabilities: np.ndarray
    best: np.ndarray
    evidence: np.ndarray
    sure: np.ndarray


@dataclass
class Model:
    slots: np.ndarray
    idf: np.ndarray
    weights: np.ndarray
    typical: np.ndarray  # how much each feature marks each class out
    sharpness: np.ndarray  # the factor on scores that makes them log-probabilities
    floors: np.ndarray  # of evidence, for short texts and for long ones

    @property
    def space(self) -> Space:
        return Space(self.slots, self.idf)

    def guess(self, counts: Counts) -> Guesses:
        vectors = self.space.vectors(counts)
        scores = vectors @ self.weights
        best, probabilities = scores.argmax(axis=1), softmax(self.sharpness * scores, axis=1)
        typical = ((vectors * vectors) @ self.typical)[np.arange(len(best)), best]
        evidence = typical * (scores.max(axis=1) - scores.mean(axis=1))
        floors = self.floors[(counts.lengths > SHORT).astype(int)]
        sure = (evidence > floors) & (probabilities.max(axis=1) > 0.5)
        return Guesses(probabilities, best, evidence, sure)

    def deciding_words(self, text: Texts, which: int) -> list[str]:
        return self.space.deciding_words(text, self.weights[:, which] - self.weights.mean(axis=1))


def train(texts: Texts, classes: np.ndarray, held_out: np.ndarray) -> tuple[Model, Guesses]:
    """The model, and its guesses for the held-out texts, on which it is calibrated."""
    size = classes.max() + 1
    model = _fit(texts.take(np.flatnonzero(~held_out)), classes[~held_out], size)
    unseen = texts.take(np.flatnonzero(held_out))
    counts = count(unseen)
    model.sharpness = _sharpness(model.space.vectors(counts) @ model.weights, classes[held_out])

    # Feeds give only a title and a lead, which hold less evidence than a whole article.
    short = model.guess(count(unseen, HEAD_WORDS)).evidence
    long = model.guess(counts).evidence[counts.lengths > SHORT]
    floors = [np.quantile(e, DOUBTED) for e in (short, long if len(long) >= 20 else short)]
    model.floors = np.minimum(floors, AMPLE)
    return model, model.guess(counts)


def train_on_all(texts: Texts, classes: np.ndarray) -> tuple[Model, float]:
    """Calibrates on a tenth of each class and then learns that too. Also that tenth's accuracy."""
    held_out = np.zeros(len(classes), bool)
    held_out[np.argsort(classes, kind="stable")[::10]] = True
    trial, guesses = train(texts, classes, held_out)
    model = _fit(texts, classes, classes.max() + 1)
    model.sharpness, model.floors = trial.sharpness, trial.floors
    return model, float((guesses.best == classes[held_out]).mean())


def confusion(truth: np.ndarray, guessed: np.ndarray, size: int) -> np.ndarray:
    """A row for each true class, a column for each guessed one."""
    return np.bincount(truth * size + guessed, minlength=size * size).reshape(size, size)


def _fit(texts: Texts, classes: np.ndarray, size: int) -> Model:
    counts = count(texts)
    space = Space.of(counts)
    vectors = space.vectors(counts)
    del counts
    weights = maxent.fit(vectors, classes, size)
    return Model(*space, weights, _typical(vectors, classes, size), np.ones(1), np.zeros(2))


def _typical(vectors: csr_array, classes: np.ndarray, size: int) -> np.ndarray:
    """The squared log of how many times commoner a feature is in a class than in the others."""
    held = (vectors[classes == which].indices for which in range(size))
    holders = np.column_stack([np.bincount(own, minlength=vectors.shape[1]) for own in held])
    inside = holders / np.bincount(classes, minlength=size).clip(min=1)
    outside = (inside.sum(axis=1, keepdims=True) - inside) / (size - 1)
    rare = max(RARE, 1 / len(classes))
    return (np.log((inside + rare) / (outside + rare)).clip(min=0) ** 2).astype(np.float32)


def _sharpness(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The factor on scores that makes the held-out texts likeliest."""
    factors = np.geomspace(0.25, 2, 19)
    fits = [log_softmax(f * scores, axis=1)[np.arange(len(truth)), truth].sum() for f in factors]
    return factors[[np.argmax(fits)]]
