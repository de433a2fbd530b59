"""Online non-negative factorisation of rank 2, which parts a node's articles in two."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analytics.methods.topic_tree.vectors import TINY, length, sums, unit

SPARSITY = 0.01  # λ
FADING = 0.9995  # β, for each article
START_WEIGHT = 1.0  # t₀
MEANS_ROUNDS = 5


class Factors(NamedTuple):
    """The state of the factorisation. The paper's W and B are the transposes of these."""

    w: np.ndarray  # 2 × keywords
    a: np.ndarray  # 2 × 2: the faded sum of hhᵀ
    b: np.ndarray  # 2 × keywords: the faded sum of hxᵀ


def start(articles: csr_array, rng: np.random.Generator) -> Factors:
    """Starts the factors from 2-means, begun with a random article and the sum of them all."""
    seed = articles[[rng.integers(articles.shape[0])]].toarray()[0]
    w = unit(np.array([articles.sum(axis=0), seed]))
    for _ in range(MEANS_ROUNDS):
        w = unit(sums(articles, (articles @ w.T).argmax(axis=1), 2))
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


def learn_each(factors: Factors, articles: csr_array) -> Factors:
    """The paper's update, after every article."""
    w, a, b = (array.copy() for array in factors)
    for first, last in zip(articles.indptr[:-1], articles.indptr[1:], strict=True):
        keywords, x = articles.indices[first:last], articles.data[first:last]
        h = coefficients((w[:, keywords] @ x)[None], w)[0]
        a = FADING * a + np.outer(h, h)
        b *= FADING
        b[:, keywords] += np.outer(h, x)
        _improve(w, a, b)
    return Factors(w, a, b)


def learn_all(factors: Factors, articles: csr_array, rounds: int) -> Factors:
    """The same update with A and B summed afresh over all the articles, several times."""
    w, a, b = (array.copy() for array in factors)
    by_keyword = articles.T
    for _ in range(rounds):
        h = coefficients(articles @ w.T, w)
        a, b = h.T @ h, (by_keyword @ h).T
        _improve(w, a, b)
    return Factors(w, a, b)


def sides(factors: Factors, articles: csr_array) -> np.ndarray:
    """Each article's child: 0 or 1."""
    return coefficients(articles @ factors.w.T, factors.w).argmax(axis=1)


def _improve(w: np.ndarray, a: np.ndarray, b: np.ndarray) -> None:
    for j in (0, 1):
        if a[j, j] > 0:
            column = np.maximum(w[j] + (b[j] - a[j] @ w) / a[j, j], 0)
            w[j] = column / max(1, length(column))
