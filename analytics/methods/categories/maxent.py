"""Maximum entropy (Trần 2010): p(y|x) ∝ exp(x · weights[:, y]), by stochastic gradient descent.

Two things keep it from learning texts by heart: each step sees only part of a text's features, and
the right class must win by a margin.
"""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

RATE = 3.0
KEPT = 0.6
MARGIN = 3.0
EPOCHS = 8
FEWEST_STEPS = 5000


def fit(vectors: csr_array, classes: np.ndarray, size: int, seed: int = 0) -> np.ndarray:
    """The weights, a row a feature and a column a class."""
    random = np.random.default_rng(seed)
    epochs = max(EPOCHS, FEWEST_STEPS // len(classes))
    order = np.concatenate([random.permutation(len(classes)) for _ in range(epochs)])
    weights = np.zeros((vectors.shape[1], size), np.float32)
    _descend(
        vectors.indptr.astype(np.int64),
        vectors.indices.astype(np.int32, copy=False),
        vectors.data.astype(np.float32, copy=False),
        classes.astype(np.int64),
        order,
        np.empty(np.diff(vectors.indptr).max(), np.int64),
        np.empty(size, np.float32),
        weights,
    )
    return weights


@njit(cache=True, nogil=True, fastmath=True)
def _descend(
    starts: np.ndarray,
    features: np.ndarray,
    values: np.ndarray,
    classes: np.ndarray,
    order: np.ndarray,
    kept: np.ndarray,
    scores: np.ndarray,
    weights: np.ndarray,
) -> None:
    size, draw = len(scores), 1
    for step in range(len(order)):
        text, count = order[step], 0
        for entry in range(starts[text], starts[text + 1]):
            draw = (draw * 1_103_515_245 + 12_345) & 0x7FFFFFFF
            kept[count] = entry
            count += draw < KEPT * 0x80000000
        for k in range(size):
            scores[k] = -MARGIN * KEPT * (k == classes[text])
        for n in range(count):
            feature, value = features[kept[n]], values[kept[n]]
            for k in range(size):
                scores[k] += weights[feature, k] * value
        highest, total = scores[0], 0.0
        for k in range(size):
            highest = max(highest, scores[k])
        for k in range(size):
            scores[k] = np.exp((scores[k] - highest) / KEPT)
            total += scores[k]
        rate = RATE * (1 - step / len(order)) / KEPT
        for k in range(size):
            scores[k] = rate * (scores[k] / total - (k == classes[text]))
        for n in range(count):
            feature, value = features[kept[n]], values[kept[n]]
            for k in range(size):
                weights[feature, k] -= scores[k] * value
