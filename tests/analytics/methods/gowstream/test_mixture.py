"""The sampler, against the formula in exact fractions and recounted for every text."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import log, prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods.gowstream import mixture
from analytics.methods.gowstream.feature_index import UNASSIGNED
from analytics.methods.gowstream.features import tokenised_texts
from analytics.methods.gowstream.settings import MSTREAM, NEWS, SHORT_TEXTS
from analytics.methods.gowstream.vectors import SUBGRAPH, WORD, features_of

text = st.lists(st.sampled_from("abcdefg"), max_size=8).map(" ".join)
windows = st.lists(st.tuples(text, st.integers(-1, 2), st.integers(0, 2)), min_size=1, max_size=9)
settings_tried = st.sampled_from([MSTREAM, replace(MSTREAM, max_edges=3), SHORT_TEXTS, NEWS])


def rising(x, n):
    return prod((x + step for step in range(int(n))), start=Fraction(1))


def ln(fraction):
    return log(fraction.numerator) - log(fraction.denominator)


def slow_weights(features, labels, times, text, settings, betas):
    """Log weights, relative to an empty cluster's fraction. UNASSIGNED stands for a new cluster."""
    offsets, keys, counts = features.held
    bags = [
        Counter(dict(zip(keys[a:b], map(int, counts[a:b]), strict=True)))
        for a, b in pairwise(offsets)
    ]
    others = [n for n, label in enumerate(labels) if n != text and label != UNASSIGNED]

    def pull(members):
        return sum(settings.fading ** abs(times[n] - times[text]) for n in members)

    def log_fraction(held):
        total = 0
        for kind, power in ((WORD, 1), (SUBGRAPH, settings.subgraph_weight)):
            beta = {f: Fraction(betas[f]) for f in np.flatnonzero(features.kind == kind)}
            above = prod(rising(held[f] + beta[f], bags[text][f]) for f in beta)
            below = rising(sum(held[f] + beta[f] for f in beta), sum(bags[text][f] for f in beta))
            total += power * ln(above / below)
        return total

    powers = {WORD: 1, SUBGRAPH: settings.subgraph_weight}
    length = sum(count * powers[features.kind[f]] for f, count in bags[text].items())
    weights = {UNASSIGNED: log(settings.alpha * max(pull(others), 1))}
    for cluster in {labels[n] for n in others}:
        members = [n for n in others if labels[n] == cluster]
        held = sum((bags[n] for n in members), Counter())
        shared = sum(bags[text][f] for f in held)
        if shared and shared >= settings.least_shared * bags[text].total():
            gain = log_fraction(held) - log_fraction(Counter())
            weights[cluster] = log(pull(members)) + gain - settings.strictness * length
    return weights


def prepared(window, settings):
    texts, labels, times = zip(*window, strict=True)
    labels, times = np.array(labels), np.array(times, float)
    features = features_of(tokenised_texts(texts), labels, settings)
    return features, labels, times, mixture.prior_of(features, labels, times, settings)


def check_weights_of_the_first(window, settings):
    window = [(window[0][0], UNASSIGNED, 0), *window[1:]]
    features, labels, times, prior = prepared(window, settings)
    state = mixture.clusters_of(features, labels, prior)
    out = mixture.Candidates(np.empty(len(state.sizes), np.int64), *np.zeros((2, len(state.sizes))))
    found = out.clusters[: mixture.weigh(features.held, prior, state, 0, out)]
    expected = slow_weights(features, labels, times, 0, settings, prior.beta)
    del expected[UNASSIGNED]
    assert dict(zip(found, out.log_weights[found], strict=True)) == pytest.approx(expected)


@given(windows, settings_tried)
def test_weights_follow_the_formula(window, settings):
    check_weights_of_the_first(window, settings)


def test_a_long_text_does_not_underflow():
    long = " ".join(f"w{n % 150}" for n in range(600)) + " a" * 40
    check_weights_of_the_first([(long, 0, 0), (long, 0, 0), ("a b", 1, 0)], MSTREAM)


@given(windows, settings_tried)
def test_a_sweep_keeps_its_counts_and_takes_the_likeliest(window, settings):
    features, labels, times, prior = prepared(window, settings)
    for text in range(len(labels)):
        before, after = (
            mixture.reassign(features, labels, times, np.arange(end), None, settings)
            for end in (text, text + 1)
        )
        weights = slow_weights(features, before, times, text, settings, prior.beta)
        joined = after[text] if (after == after[text]).sum() > 1 else UNASSIGNED
        assert weights[joined] == pytest.approx(max(weights.values()))


def test_draws_are_in_proportion_to_the_weights():
    settings = replace(MSTREAM, alpha=0.5, beta=1)
    window = [("a b", UNASSIGNED, 0), ("a b", 0, 0), ("a c", 1, 0), ("b d", 1, 0)]
    features, labels, times, prior = prepared(window, settings)
    drawn = Counter(
        mixture.reassign(features, labels, times, np.array([0]), np.array([draw]), settings)[0]
        for draw in (np.arange(200) + 0.5) / 200
    )
    weights = slow_weights(features, labels, times, 0, settings, prior.beta)
    shares = np.exp([weights[0], weights[1], weights[UNASSIGNED]])
    assert [drawn[n] / 200 for n in range(3)] == pytest.approx(shares / shares.sum(), abs=0.01)


def test_the_spread_prior_follows_clusters_rather_than_texts():
    window = [("a b", 0, 0), ("a", 0, 0), ("a", 0, 0), ("b", 1, 0)]
    *_, prior = prepared(window, replace(MSTREAM, spread=True))
    assert prior.beta == pytest.approx([0.02, 0.04])
