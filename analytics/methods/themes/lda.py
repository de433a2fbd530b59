"""LDA's topics learned from mini-batches, by the Online and ML learners (Bùi 2020).

Topics are kept as `weights`, words × topics: λ less its prior η, so roughly how many times each
topic has produced each word.
"""

from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analytics.methods.themes import ope
from analytics.methods.themes.start import first_guess

MOST_PASSES = 12


class Settings(NamedTuple):
    variant: str = "OPE2"
    learner: Literal["Online", "ML"] = "Online"
    steps: int = 20
    batch_words: int = 80_000
    batches: int = 40
    tau: float = 1.0
    kappa: float = 0.5
    eta: float = 0.02


DEFAULT = Settings()


def fit(
    documents: csr_array, topics: int, settings: Settings = DEFAULT, seed: int = 0
) -> np.ndarray:
    return learn(first_guess(documents, topics, seed), documents, settings, seed)


def learn(
    weights: np.ndarray, documents: csr_array, settings: Settings = DEFAULT, seed: int = 0
) -> np.ndarray:
    """Learns on from `weights`. The documents come in random order, so none counts for more."""
    random = np.random.default_rng(seed)
    size = documents.shape[0]
    batch = int(np.clip(settings.batch_words * size // max(documents.nnz, 1), 1, size))
    batches = min(settings.batches, MOST_PASSES * size // batch)
    order = np.concatenate([random.permutation(size) for _ in range(batches * batch // size + 1)])
    weights = weights.astype(np.float32)
    for t in range(1, batches + 1):
        chosen = documents[order[(t - 1) * batch : t * batch]]
        rho = (t + settings.tau) ** -settings.kappa
        counted = count(chosen, weights, settings, seed + t)
        counted *= np.float32(rho * size / batch)
        weights *= np.float32(1 - rho)
        weights += counted
    return weights


def count(
    documents: csr_array, weights: np.ndarray, settings: Settings = DEFAULT, seed: int = 0
) -> np.ndarray:
    """The documents' words, shared out among the topics."""
    beta = as_beta(weights, settings)
    theta, chances = mixtures(documents, beta, settings, seed)
    if settings.learner == "ML":
        return documents.T @ theta
    # Σ_d d_j φ_djk, with φ_djk = θ_dk β_kj / Σ_k θ_dk β_kj
    ratios = csr_array(
        (documents.data / chances, documents.indices, documents.indptr), documents.shape
    )
    beta *= ratios.T @ theta
    return beta


def mixtures(
    documents: csr_array, beta: np.ndarray, settings: Settings = DEFAULT, seed: int = 0
) -> ope.Inferred:
    variant = ope.VARIANTS[settings.variant]
    return ope.infer(documents, beta, variant, steps=settings.steps, seed=seed)


def as_beta(weights: np.ndarray, settings: Settings = DEFAULT) -> np.ndarray:
    """Each topic's probability of each word."""
    beta = weights + np.float32(settings.eta)
    beta /= np.ones(len(beta), np.float32) @ beta
    return beta
