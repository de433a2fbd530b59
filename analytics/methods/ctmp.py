"""Collaborative topic model for Poisson ratings (CTMP; Bùi 2020, §4.4).

Article j has a mixture θ_j and an adjusted mixture μ_j ~ N(θ_j, 1/λ). Reader u has tastes
η_uk ~ Gamma(e, f), and saves the article with a rate of η_u · μ_j. The topics are given.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import digamma

SHAPE = 0.01  # e: small, since a reader cares for few topics
RATE = 0.3  # f
PULL = 10.0  # λ
ROUNDS = 8  # more fit the known saves better, and predict worse
ROUNDS_PER_MIXTURE = 4  # θ moves little, and costs most
TASTE_ROUNDS = 5
LEAST_MU = 1e-9  # so that no save is impossible


def fit(
    saves: csr_array,
    documents: csr_array,
    beta: np.ndarray,
    unsaved_supply: np.ndarray | float = 0.0,
    seed: int = 0,
) -> np.ndarray:
    """Fits μ, articles × topics. `saves` is readers × articles, and `documents` counts words.

    An article that nobody saved keeps μ = θ, so it may be left out if its θ is in `unsaved_supply`.
    """
    from analytics.methods.themes import ope  # numba, which ranking does without

    theta = ope.infer(documents, beta, seed=seed).theta
    mu = theta.copy()
    saved = np.unique(saves.indices)
    shape = SHAPE + saves @ mu
    for turn in range(1, ROUNDS + 1):
        rate = RATE + unsaved_supply + mu.sum(0)
        by_reader, by_article = _share_out(saves, mu, shape, rate)
        shape = SHAPE + by_reader
        mu[saved] = _best_mu(theta[saved], shape.sum(0) / rate, by_article[saved])
        if turn % ROUNDS_PER_MIXTURE == 0 and turn < ROUNDS:
            theta[saved] = ope.infer(
                documents[saved], beta, seed=seed, centres=mu[saved], pull=PULL
            ).theta
    return mu


def tastes(saves: csr_array, mu: np.ndarray) -> np.ndarray:
    """Each reader's expected η with the articles held still, so a new save needs no new fit."""
    rate = RATE + mu.sum(0)
    saved = np.unique(saves.indices)
    saves, mu = saves[:, saved], np.maximum(mu[saved], LEAST_MU)
    shape = SHAPE + saves @ (mu / mu.sum(1, keepdims=True))
    for _ in range(TASTE_ROUNDS):
        shape = SHAPE + _share_out(saves, mu, shape, rate)[0]
    return shape / rate


def _share_out(
    saves: csr_array, mu: np.ndarray, shape: np.ndarray, rate: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """φ_ujk ∝ μ_jk exp ψ(shape_uk) / rate_k, summed over articles and over readers."""
    liking = np.exp(digamma(shape)) / rate  # in double precision: exp ψ(e) is about 1e-44
    readers = np.repeat(np.arange(saves.shape[0]), np.diff(saves.indptr))
    totals = np.einsum("ik,ik->i", liking[readers], mu[saves.indices])
    ratios = csr_array((saves.data / totals, saves.indices, saves.indptr), saves.shape)
    return liking * (ratios @ mu), mu * (ratios.T @ liking)


def _best_mu(theta: np.ndarray, demand: np.ndarray, credit: np.ndarray) -> np.ndarray:
    """The positive root of λμ² − (λθ − Σ_u η_u)μ − Σ_u φ_uj."""
    slope = PULL * theta.astype(np.float64) - demand
    root = (slope + np.sqrt(slope**2 + 4 * PULL * credit)) / (2 * PULL)
    return np.maximum(root, LEAST_MU)
