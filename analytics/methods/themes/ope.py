"""A document's mixture of topics by stochastic Frank–Wolfe: OPE and its variants (Bùi 2020).

The mixture θ maximises `g₁ + g₂` on the simplex, where

    g₁ = Σ_j d_j ln Σ_k θ_k β_kj      g₂ = (α − 1) Σ_k ln θ_k − pull/2 ‖θ − centre‖²

Each step draws `g₁/p` with probability p, or else `g₂/(1 − p)`, and moves by 1/t towards the corner
that is best for the sum of all draws so far. Most variants keep two such sums, an upper one begun
with g₁ and a lower one begun with g₂, and differ in how they choose between the two corners.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array

ONE, EITHER, SOFTMAX, BETTER, BLEND = range(5)
DRAWS = 251


class Variant(NamedTuple):
    choice: int
    p: float = 0.5
    nu: float = 0.5  # the upper sum's part in a blend


VARIANTS = {
    "OPE": Variant(ONE),
    "OPE1": Variant(EITHER),
    "OPE2": Variant(SOFTMAX),
    "OPE3": Variant(BETTER),
    "OPE4": Variant(BLEND),
    "GOPE": Variant(ONE, p=0.8),
    "BOPE": Variant(BETTER, p=0.8),
}


class Inferred(NamedTuple):
    theta: np.ndarray  # documents × topics
    chances: np.ndarray  # Σ_k θ_k β_kj, for each entry of the documents' `data`


class _Prior(NamedTuple):
    alpha: float
    pull: float


def infer(
    documents: csr_array,
    beta: np.ndarray,
    variant: Variant = VARIANTS["BOPE"],
    *,
    alpha: float | None = None,
    steps: int = 20,
    seed: int = 0,
    centres: np.ndarray | None = None,
    pull: float = 0.0,
) -> Inferred:
    """Infers mixtures from word counts and a positive `beta` (words × topics). α defaults to 1/K.

    `centres`, a row for each document, and `pull` are the μ and λ of CTMP. A document's result
    does not depend on the others. One without words gets the even mixture.
    """
    size, topics = documents.shape[0], beta.shape[1]
    if documents.shape[1] != len(beta) or (centres is not None and centres.shape != (size, topics)):
        raise ValueError("The documents, topics and centres do not fit together")
    found = Inferred(np.empty((size, topics), np.float32), np.empty(documents.nnz, np.float32))
    _infer(
        (
            documents.indptr.astype(np.int64),
            documents.indices.astype(np.int32),
            documents.data.astype(np.float32),
        ),
        np.require(beta, np.float32, ["C", "W"]),
        variant,
        _Prior(float(1 / topics if alpha is None else alpha), float(pull)),
        np.array(np.zeros((1, topics)) if centres is None else centres, np.float32, order="C"),
        draws(seed, steps),
        found,
    )
    return found


def draws(seed: int, steps: int) -> np.ndarray:
    """For each step: the upper sum's draw, the lower one's, and the choice between them.

    A document takes the series that the sum of its word numbers points to.
    """
    return np.random.default_rng(seed).random((DRAWS, steps, 3))


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _infer(
    documents: tuple[np.ndarray, np.ndarray, np.ndarray],
    beta: np.ndarray,
    variant: Variant,
    prior: _Prior,
    centres: np.ndarray,
    series: np.ndarray,
    found: Inferred,
) -> None:
    offsets, words, counts = documents
    for document in range(len(offsets) - 1):
        first, end = offsets[document], offsets[document + 1]
        block, key = np.empty((end - first, beta.shape[1]), np.float32), 0
        for j in range(end - first):
            word = words[first + j]
            key += word
            for k in range(beta.shape[1]):
                block[j, k] = beta[word, k]
        theta, chances = found.theta[document], found.chances[first:end]
        _start(block, counts[first:end], theta, chances)
        if end > first:
            centre, mine = centres[document % len(centres)], series[key % len(series)]
            _climb(block, counts[first:end], theta, chances, variant, prior, centre, mine)


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _start(block: np.ndarray, counts: np.ndarray, theta: np.ndarray, chances: np.ndarray) -> None:
    """Sets a first θ: each word votes for the topics that favour it, and one more for all alike."""
    theta[:] = 1 / len(theta)
    total = np.float32(1)
    for j in range(len(block)):
        whole = np.float32(0)
        for k in range(len(theta)):
            whole += block[j, k]
        vote = counts[j] / whole
        for k in range(len(theta)):
            theta[k] += vote * block[j, k]
        total += counts[j]
    for k in range(len(theta)):
        theta[k] /= total
    if len(block):
        np.dot(block, theta, chances)


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _climb(
    block: np.ndarray,
    counts: np.ndarray,
    theta: np.ndarray,
    chances: np.ndarray,
    variant: Variant,
    prior: _Prior,
    centre: np.ndarray,
    series: np.ndarray,
) -> None:
    ratios = np.empty(len(counts), np.float32)
    slope1, slope2 = np.empty(len(theta), np.float32), np.empty(len(theta), np.float32)
    bend, pull, p = np.float32(prior.alpha - 1), np.float32(prior.pull), variant.p
    # How often each sum has drawn g₁, out of `drawn` times.
    drawn = 0.0 if variant.choice == ONE else 1.0
    upper, lower = drawn, 0.0
    for step in range(len(series)):
        for j in range(len(counts)):
            ratios[j] = counts[j] / chances[j]
        np.dot(ratios, block, slope1)
        for k in range(len(theta)):
            slope2[k] = bend / theta[k] - pull * (theta[k] - centre[k])
        upper += series[step, 0] < p
        lower += series[step, 1] < p
        drawn += 1
        size = np.float32(1 / (step + 2))

        ones = variant.nu * upper + (1 - variant.nu) * lower if variant.choice == BLEND else upper
        corner = other = _corner(slope1, slope2, ones / p, (drawn - ones) / (1 - p))
        if variant.choice != ONE and variant.choice != BLEND and lower != upper:
            other = _corner(slope1, slope2, lower / p, (drawn - lower) / (1 - p))
        if other != corner:
            odds = 0.5
            if variant.choice != EITHER:
                lead = _likelihood_lead(block, counts, chances, size, corner, other)
                lead += _prior_gain(theta[corner], centre[corner], size, prior)
                lead -= _prior_gain(theta[other], centre[other], size, prior)
                odds = (1 + np.tanh(lead / 2)) / 2 if variant.choice == SOFTMAX else lead >= 0
            if series[step, 2] >= odds:
                corner = other

        kept = np.float32(1) - size
        for k in range(len(theta)):
            theta[k] *= kept
        theta[corner] += size
        for j in range(len(counts)):
            chances[j] = kept * chances[j] + size * block[j, corner]


@njit(cache=True, nogil=True, fastmath=True)
def _corner(slope1: np.ndarray, slope2: np.ndarray, weight1: float, weight2: float) -> int:
    one, two = np.float32(weight1), np.float32(weight2)
    best, steepest = 0, one * slope1[0] + two * slope2[0]
    for k in range(1, len(slope1)):
        slope = one * slope1[k] + two * slope2[k]
        if slope > steepest:
            best, steepest = k, slope
    return best


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _likelihood_lead(
    block: np.ndarray,
    counts: np.ndarray,
    chances: np.ndarray,
    size: np.float32,
    one: int,
    other: int,
) -> float:
    """How much higher g₁ is after a step towards one corner than after one towards the other."""
    lead = 0.0
    for j in range(len(counts)):
        kept = (np.float32(1) - size) * chances[j]
        lead += counts[j] * np.log((kept + size * block[j, one]) / (kept + size * block[j, other]))
    return lead


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _prior_gain(theta: float, centre: float, size: np.float32, prior: _Prior) -> float:
    """The part of g₂ after a step that depends on which corner it went towards."""
    kept = (1 - size) * theta
    return (prior.alpha - 1) * np.log(1 + size / kept) - prior.pull * size * (kept - centre)
