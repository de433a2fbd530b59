from itertools import groupby, pairwise, product
from math import log

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import binom

from analytics.methods import kleinberg


def brute_force(r, d, settings):
    """Every sequence of states, priced straight from the paper."""
    base = r.sum() / d.sum()
    rates = [p for i in range(settings.levels + 1) if (p := base * settings.s**i) < 1]
    sigma = np.array([-binom.logpmf(r, d, p) for p in rates]).T.tolist()

    def price(path):
        climbs = sum(max(b - a, 0) for a, b in pairwise((0, *path)))
        return climbs * settings.gamma * log(len(r)) + sum(sigma[t][i] for t, i in enumerate(path))

    path = min(product(range(len(rates)), repeat=len(r)), key=price)
    found = []
    for level in range(1, len(rates)):
        for inside, run in groupby(range(len(r)), key=lambda t, level=level: path[t] >= level):
            days = list(run)
            if inside:
                weight = sum(sigma[t][0] - sigma[t][1] for t in days)
                found.append(
                    (0, level, days[0], days[-1], r[days].sum(), pytest.approx(weight, 1e-4))
                )
    return found


@pytest.mark.parametrize("seed", range(30))
def test_viterbi_agrees_with_brute_force(seed):
    random = np.random.default_rng(seed)
    d = random.integers(40, 200, 6)
    r = 1 + random.binomial(d - 1, random.choice([0.01, 0.01, 0.05, 0.4], 6))
    settings = kleinberg.Settings(random.choice([1.5, 2.0]), random.choice([0.5, 1.0, 2.0]), 3)
    assert kleinberg.bursts(r, d, settings).tolist() == brute_force(r, d, settings)


def test_a_busier_day_is_no_burst():
    d = np.array([100, 100, 5000, 100, 100])
    assert len(kleinberg.bursts(d // 10, d)) == 0


@pytest.mark.parametrize("r", [[0, 0, 0], [9, 9, 9]])
def test_a_keyword_in_no_article_or_in_all_has_no_burst(r):
    assert len(kleinberg.bursts(np.array(r), np.full(3, 9))) == 0


def test_skipping_rare_keywords_loses_no_burst():
    d = np.array([5000] * 9 + [12])
    for total in range(1, 12):
        r = np.array([0] * 9 + [total])
        cost = kleinberg.state_costs(r * 1.0, d * 1.0, kleinberg.DEFAULT)
        assert len(kleinberg.bursts(r, d)) == kleinberg.cheapest_states(cost, log(10)).max()


@pytest.mark.parametrize("seed", range(20))
def test_joining_the_days_without_a_keyword_changes_no_burst(seed):
    random = np.random.default_rng(seed)
    d = random.integers(20, 400, 120)
    r = random.binomial(d, np.repeat(random.choice([0.0003, 0.0003, 0.003, 0.03], 20), 6))
    cost = kleinberg.state_costs(r * 1.0, d * 1.0, kleinberg.DEFAULT)
    states = kleinberg.cheapest_states(cost, log(len(d)))
    levels = np.zeros(len(d), int)
    for _, level, start, end, *_ in kleinberg.bursts(r, d).tolist():
        levels[start : end + 1] = level
    assert levels[r > 0].tolist() == states[r > 0].tolist()


def test_many_keywords_at_once_equal_one_at_a_time():
    random = np.random.default_rng(0)
    counts, d = random.poisson(random.choice([0.2, 0.2, 9], (20, 40))), np.full(40, 300)
    together = kleinberg.all_bursts(csr_array(counts), d).tolist()
    alone = [(n, *b[1:]) for n, r in enumerate(counts) for b in kleinberg.bursts(r, d).tolist()]
    assert together == alone != []
