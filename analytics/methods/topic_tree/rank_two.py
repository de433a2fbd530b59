"""Online non-negative factorisation of rank 2, which parts a node's articles in two."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analytics.methods.topic_tree.vectors import TINY, length, unit

SPARSITY = 0.01  # λ
START_WEIGHT = 1.0  # t₀
MEANS_ROUNDS = 5


class Factors(NamedTuple):
    """The state of the factorisation. The paper's W and B are the transposes of these."""

    w: np.ndarray  # 2 × keywords
    a: np.ndarray  # 2 × 2: the faded sum of hhᵀ
    b: np.ndarray  # 2 × keywords: the faded sum of hxᵀ


def start(articles: csr_array, rng: np.random.Generator) -> Factors:
    """Starts the factors from 2-means, begun with a random article and the sum of them all."""
    by_keyword, either = articles.T, np.eye(2, dtype=articles.dtype)
    h = np.tile(either[0], (articles.shape[0], 1))
    h[rng.integers(len(h)), 1] = 1
    w = unit((by_keyword @ h).T)
    for _ in range(MEANS_ROUNDS):
        w = unit((by_keyword @ either[(articles @ w.T).argmax(axis=1)]).T)
    return Factors(w, START_WEIGHT * np.eye(2, dtype=w.dtype), START_WEIGHT * w)


def coefficients(products: np.ndarray, w: np.ndarray) -> np.ndarray:
    """For each row Wᵀx of `products`, the h ≥ 0 that minimises ½‖x − Wh‖² + λ‖h‖₁."""
    first, shared, second = w[0] @ w[0], w[0] @ w[1], w[1] @ w[1]
    pulls = products - SPARSITY
    determinant = first * second - shared**2
    both = pulls @ np.array([[second, -shared], [-shared, first]]) / max(determinant, TINY)
    alone = np.maximum(pulls, 0) / (np.array([first, second]) + TINY)
    alone[np.arange(len(alone)), (alone * pulls).argmin(axis=1)] = 0
    inside = (both >= 0).all(axis=1, keepdims=True) & (determinant > 1e-6)
    return np.where(inside, both, alone)


def learn_all(factors: Factors, articles: csr_array, rounds: int) -> Factors:
    """Repeats the paper's update of W, with A and B summed afresh over all the articles."""
    w, a, b = (array.copy() for array in factors)
    by_keyword = articles.T
    for _ in range(rounds):
        h = coefficients(articles @ w.T, w)
        a, b = h.T @ h, (by_keyword @ h).T
        improve(w, a, b)
    return Factors(w, a, b)


def sides(factors: Factors, articles: csr_array) -> np.ndarray:
    """Each article's child: 0 or 1."""
    return coefficients(articles @ factors.w.T, factors.w).argmax(axis=1)


def improve(w: np.ndarray, a: np.ndarray, b: np.ndarray) -> None:
    """Updates W in place from A and B, a column at a time."""
    for j in (0, 1):
        if a[j, j] > 0:
            column = np.maximum(w[j] + (b[j] - a[j] @ w) / a[j, j], 0)
            w[j] = column / max(1, length(column))
