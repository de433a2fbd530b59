"""The Dirichlet-process mixture over words and subgraphs.

Cluster z holds m_z texts, n_z words, and n_zw of word w. Text d joins it with weight

    m_z · Π_w rising(n_zw + β_w, N_dw) / rising(n_z + Σβ, N_d)

times the same fraction over subgraphs, or opens a cluster with αD for m_z and all counts zero.
Weights are kept as logarithms, relative to an empty cluster: long texts cannot underflow, and a
feature that a cluster lacks drops out, so the inverted index yields every term.

A strict mixture asks more of a cluster: that it holds a share of the text, and that it beats an
empty one by a margin for each word. A margin per text would be nothing to a long article.
"""

import math
from typing import NamedTuple

import numba
import numpy as np

from analytics.methods.gowstream.feature_index import (
    UNASSIGNED,
    FeatureIndex,
    change,
    clusters_with,
    index_of,
)
from analytics.methods.gowstream.settings import Settings
from analytics.methods.gowstream.texts import Bags
from analytics.methods.gowstream.vectors import SUBGRAPH, WORD, Features


class Prior(NamedTuple):
    kind: np.ndarray  # per feature: WORD or SUBGRAPH
    beta: np.ndarray  # per feature
    beta_sum: np.ndarray  # per kind
    evidence: np.ndarray  # per kind: the power of its fraction
    alpha: float
    strictness: float
    least_shared: float
    period: np.ndarray  # per text
    nearness: np.ndarray  # per pair of periods: how much a text of one counts in the other


class Clusters(NamedTuple):
    """The counts that a sweep keeps up to date as it moves texts."""

    labels: np.ndarray  # per text
    sizes: np.ndarray
    pull: np.ndarray  # m_z, as seen from each period
    totals: np.ndarray  # n_z, per kind
    by_feature: FeatureIndex  # n_zw


class Candidates(NamedTuple):
    """Room for the clusters that share a feature with one text."""

    clusters: np.ndarray
    log_weights: np.ndarray  # by cluster; zero between texts
    shared: np.ndarray  # by cluster: how much of the text it holds; zero between texts


def reassign(
    features: Features,
    labels: np.ndarray,
    times: np.ndarray,
    texts: np.ndarray,
    draws: np.ndarray | None,
    settings: Settings,
) -> np.ndarray:
    """One Gibbs sweep over `texts`, by a uniform draw for each, or else to the likeliest."""
    prior = prior_of(features, labels, times, settings)
    state = clusters_of(features, labels, prior)
    _sweep(
        features.held, prior, state, texts, np.full(len(texts), np.nan) if draws is None else draws
    )
    return state.labels


def prior_of(
    features: Features, labels: np.ndarray, times: np.ndarray, settings: Settings
) -> Prior:
    kind = features.kind
    beta_sum = settings.beta * np.bincount(kind, minlength=2).astype(float)
    shares = np.ones(len(kind))
    if settings.spread:
        shares = np.maximum(clusters_with(features.held, labels, len(kind))[0], 1)
    periods, period = np.unique(np.floor(times), return_inverse=True)
    return Prior(
        kind,
        beta=beta_sum[kind] * shares / np.bincount(kind, shares)[kind],
        beta_sum=beta_sum,
        evidence=np.array([1.0, settings.subgraph_weight]),
        alpha=float(settings.alpha),
        strictness=float(settings.strictness),
        least_shared=float(settings.least_shared),
        period=period,
        nearness=float(settings.fading) ** np.abs(periods[:, None] - periods),
    )


def clusters_of(features: Features, labels: np.ndarray, prior: Prior) -> Clusters:
    held, room = features.held, max(len(labels), labels.max() + 1)
    by_period = np.zeros((room, len(prior.nearness)))
    placed = labels != UNASSIGNED
    np.add.at(by_period, (labels[placed], prior.period[placed]), 1)
    return Clusters(
        labels.copy(),
        sizes=by_period.sum(axis=1),
        pull=by_period @ prior.nearness,
        totals=_totals(held, features.kind, labels, room),
        by_feature=index_of(held, labels),
    )


@numba.njit(cache=True, nogil=True)
def _totals(features: Bags, kind: np.ndarray, labels: np.ndarray, room: int) -> np.ndarray:
    totals = np.zeros((room, 2))
    for text, cluster in enumerate(labels):
        if cluster != UNASSIGNED:
            for entry in range(features.offsets[text], features.offsets[text + 1]):
                totals[cluster, kind[features.keys[entry]]] += features.counts[entry]
    return totals


@numba.njit(cache=True, nogil=True)
def _sweep(
    features: Bags, prior: Prior, state: Clusters, texts: np.ndarray, draws: np.ndarray
) -> None:
    room = len(state.sizes)
    candidates = Candidates(np.empty(room, np.int64), np.zeros(room), np.zeros(room))
    empty = list(np.flatnonzero(state.sizes == 0)[::-1])
    assigned = state.pull.sum(axis=0)  # D, as seen from each period
    for turn, text in enumerate(texts):
        old = state.labels[text]
        if old == UNASSIGNED:
            assigned += prior.nearness[prior.period[text]]
        else:
            _count(features, prior, state, text, old, -1)
            if state.sizes[old] == 0:
                empty.append(old)
        found = weigh(features, prior, state, text, candidates)
        opening = math.log(prior.alpha * max(assigned[prior.period[text]] - 1, 1))
        new = _choose(candidates.clusters[:found], candidates.log_weights, opening, draws[turn])
        state.labels[text] = empty.pop() if new == UNASSIGNED else new
        _count(features, prior, state, text, state.labels[text], 1)


@numba.njit(cache=True, nogil=True)
def weigh(features: Bags, prior: Prior, state: Clusters, text: int, out: Candidates) -> int:
    """Fill `out` with the log weight of each cluster that the text may join. Returns how many."""
    starts, ends, clusters, counts = state.by_feature
    candidates, log_weights, shared = out
    found, lengths = _shortlist(features, prior, state.by_feature, text, out), np.zeros(2)
    if not found:
        return 0
    for entry in range(features.offsets[text], features.offsets[text + 1]):
        feature, count = features.keys[entry], features.counts[entry]
        kind, beta = prior.kind[feature], prior.beta[feature]
        lengths[kind] += count
        if_absent = log_rising(beta, count)
        for place in range(starts[feature], ends[feature]):
            if shared[clusters[place]]:
                gain = log_rising(counts[place] + beta, count) - if_absent
                log_weights[clusters[place]] += prior.evidence[kind] * gain
    for kind in (WORD, SUBGRAPH):
        if lengths[kind]:
            if_empty = log_rising(prior.beta_sum[kind], lengths[kind])
            for cluster in candidates[:found]:
                total = state.totals[cluster, kind] + prior.beta_sum[kind]
                cost = log_rising(total, lengths[kind]) - if_empty
                log_weights[cluster] -= prior.evidence[kind] * cost
    margin = prior.strictness * (prior.evidence * lengths).sum()
    for cluster in candidates[:found]:
        pull = max(state.pull[cluster, prior.period[text]], 1e-9)  # rounding can pass zero
        log_weights[cluster] += math.log(pull) - margin
        shared[cluster] = 0
    return found


@numba.njit(cache=True, nogil=True)
def _shortlist(
    features: Bags, prior: Prior, index: FeatureIndex, text: int, out: Candidates
) -> int:
    """Find the clusters that hold enough of the text. Sums cost far less than logarithms."""
    starts, ends, clusters, _ = index
    candidates, _, shared = out
    met, length = 0, 0.0
    for entry in range(features.offsets[text], features.offsets[text + 1]):
        feature, count = features.keys[entry], features.counts[entry]
        length += count
        for place in range(starts[feature], ends[feature]):
            cluster = clusters[place]
            if shared[cluster] == 0:
                candidates[met] = cluster
                met += 1
            shared[cluster] += count
    found = 0
    for cluster in candidates[:met]:
        if shared[cluster] >= prior.least_shared * length:
            candidates[found] = cluster
            found += 1
        else:
            shared[cluster] = 0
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
    """A cluster, or UNASSIGNED for a new one; the likeliest if `draw` is NaN. Clears weights."""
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
    for period, nearness in enumerate(prior.nearness[prior.period[text]]):
        state.pull[cluster, period] += sign * nearness
    for entry in range(features.offsets[text], features.offsets[text + 1]):
        feature, amount = features.keys[entry], sign * features.counts[entry]
        state.totals[cluster, prior.kind[feature]] += amount
        change(state.by_feature, feature, cluster, amount)
