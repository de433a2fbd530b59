"""The Dirichlet-process mixture over words and subgraphs.

Cluster z holds m_z texts, n_z words, and n_zw of word w. Text d joins it with weight

    m_z · Π_w rising(n_zw + β_w, N_dw) / rising(n_z + Σβ, N_d)

times the same fraction over subgraphs, or opens a cluster with αD for m_z and all counts zero.
Weights are kept as logarithms, relative to an empty cluster: long texts cannot underflow, and a
feature that a cluster lacks drops out, so the inverted index yields every term.
"""

import math
from typing import NamedTuple

import numba
import numpy as np

from analytics.methods.gowstream.postings import UNASSIGNED, Postings, change
from analytics.methods.gowstream.texts import Bags

WORD, SUBGRAPH = 0, 1


class Prior(NamedTuple):
    kind: np.ndarray  # per feature: WORD or SUBGRAPH
    beta: np.ndarray  # per feature
    beta_sum: np.ndarray  # per kind
    evidence: np.ndarray  # per kind: the power of its fraction
    alpha: float
    size_power: float  # the power of m_z


class Clusters(NamedTuple):
    labels: np.ndarray  # per text
    sizes: np.ndarray  # m_z
    totals: np.ndarray  # n_z, per kind
    postings: Postings  # n_zw


class Candidates(NamedTuple):
    """Room for the clusters that share a feature with one text."""

    clusters: np.ndarray
    log_weights: np.ndarray  # by cluster; zero between texts


@numba.njit(cache=True, nogil=True)
def sweep(
    features: Bags, prior: Prior, state: Clusters, texts: np.ndarray, draws: np.ndarray
) -> None:
    """Reassign each of `texts`, by its uniform draw or, where that is NaN, to the likeliest."""
    candidates = Candidates(np.empty(len(state.sizes), np.int64), np.zeros(len(state.sizes)))
    empty = list(np.flatnonzero(state.sizes == 0)[::-1])
    assigned = state.sizes.sum()
    for turn, text in enumerate(texts):
        old = state.labels[text]
        if old == UNASSIGNED:
            assigned += 1
        else:
            _count(features, prior, state, text, old, -1)
            if state.sizes[old] == 0:
                empty.append(old)
        found = weigh(features, prior, state, text, candidates)
        opening = math.log(prior.alpha * max(assigned - 1, 1))
        new = _choose(candidates.clusters[:found], candidates.log_weights, opening, draws[turn])
        state.labels[text] = empty.pop() if new == UNASSIGNED else new
        _count(features, prior, state, text, state.labels[text], 1)


@numba.njit(cache=True, nogil=True)
def weigh(features: Bags, prior: Prior, state: Clusters, text: int, out: Candidates) -> int:
    """Fill `out` with the log weight of each cluster that shares a feature. Returns how many."""
    starts, ends, clusters, counts = state.postings
    candidates, log_weights = out
    found, lengths = 0, np.zeros(2)
    for entry in range(features.offsets[text], features.offsets[text + 1]):
        feature, count = features.keys[entry], features.counts[entry]
        kind, beta = prior.kind[feature], prior.beta[feature]
        lengths[kind] += count
        if starts[feature] == ends[feature]:
            continue
        if_absent = log_rising(beta, count)
        for place in range(starts[feature], ends[feature]):
            cluster = clusters[place]
            if log_weights[cluster] == 0:
                candidates[found] = cluster
                found += 1
            gain = log_rising(counts[place] + beta, count) - if_absent
            log_weights[cluster] += prior.evidence[kind] * gain
    for kind in (WORD, SUBGRAPH):
        if lengths[kind]:
            if_empty = log_rising(prior.beta_sum[kind], lengths[kind])
            for cluster in candidates[:found]:
                total = state.totals[cluster, kind] + prior.beta_sum[kind]
                cost = log_rising(total, lengths[kind]) - if_empty
                log_weights[cluster] -= prior.evidence[kind] * cost
    for cluster in candidates[:found]:
        log_weights[cluster] += prior.size_power * math.log(state.sizes[cluster])
    return found


@numba.njit(cache=True, nogil=True, inline="always")
def log_rising(x: float, n: float) -> float:
    """log(x (x + 1) ... (x + n - 1)), and its continuation to any n."""
    if n <= 16 and n == int(n):  # a short product is several times quicker than lgamma
        product = x
        for step in range(1, int(n)):
            product *= x + step
        return math.log(product)
    return math.lgamma(x + n) - math.lgamma(x)


@numba.njit(cache=True, nogil=True)
def _choose(clusters: np.ndarray, log_weights: np.ndarray, opening: float, draw: float) -> int:
    """One of `clusters`, or UNASSIGNED to open one. Clears `log_weights`."""
    chosen, best = UNASSIGNED, opening
    for cluster in clusters:
        if log_weights[cluster] > best:
            chosen, best = cluster, log_weights[cluster]
    if not math.isnan(draw):
        total = math.exp(opening - best)
        for cluster in clusters:
            log_weights[cluster] = math.exp(log_weights[cluster] - best)
            total += log_weights[cluster]
        chosen, left = UNASSIGNED, draw * total
        for cluster in clusters:
            left -= log_weights[cluster]
            if left < 0:
                chosen = cluster
                break
    for cluster in clusters:
        log_weights[cluster] = 0
    return chosen


@numba.njit(cache=True, nogil=True)
def _count(
    features: Bags, prior: Prior, state: Clusters, text: int, cluster: int, sign: int
) -> None:
    state.sizes[cluster] += sign
    for entry in range(features.offsets[text], features.offsets[text + 1]):
        feature, amount = features.keys[entry], sign * features.counts[entry]
        state.totals[cluster, prior.kind[feature]] += amount
        change(state.postings, feature, cluster, amount)
