import numpy as np
import pytest
from scipy.sparse import csr_array

from analytics.methods.themes import ope

STEPS, ALPHA = 12, 0.3


def slow(counts, beta, name, series, centre, pull):
    """The algorithms of Bùi (2020): lists of drawn functions, in double precision."""
    p, corners = ope.VARIANTS[name].p, np.eye(beta.shape[1])

    def objective(theta):
        prior = (ALPHA - 1) * np.log(theta).sum() - pull / 2 * ((theta - centre) ** 2).sum()
        return counts @ np.log(beta @ theta) + prior

    def g1(theta):
        return counts / (beta @ theta) @ beta / p

    def g2(theta):
        return ((ALPHA - 1) / theta - pull * (theta - centre)) / (1 - p)

    votes = counts @ (beta / beta.sum(axis=1, keepdims=True)) + 1 / len(corners)
    theta = votes / votes.sum()
    upper, lower = ([], []) if name in ("OPE", "GOPE") else ([g1], [g2])
    for t, (first, second, choice) in enumerate(series, start=2):
        upper.append(g1 if first < p else g2)
        lower.append(g1 if second < p else g2)
        slopes = [sum(g(theta) for g in drawn) for drawn in (upper, lower)]
        u, low, blend = (
            theta + (corners[slope.argmax()] - theta) / t for slope in (*slopes, sum(slopes) / 2)
        )
        softmax = np.exp(objective(u) - np.logaddexp(objective(u), objective(low)))
        theta = {
            "OPE": u,
            "GOPE": u,
            "OPE1": u if choice < 0.5 else low,
            "OPE2": u if choice < softmax else low,
            "OPE3": max(u, low, key=objective),
            "BOPE": max(u, low, key=objective),
            "OPE4": blend,
        }[name]
    return theta


@pytest.fixture
def problem():
    random = np.random.default_rng(1)
    beta = random.dirichlet(np.full(30, 0.3), 6).T + 1e-4
    counts = random.multinomial(12, random.dirichlet(np.full(6, 0.5), 40) @ (beta / beta.sum(0)).T)
    return counts, beta, random.dirichlet(np.ones(6), 40)


@pytest.mark.parametrize("pull", [0, 30])
@pytest.mark.parametrize("name", ope.VARIANTS)
def test_agrees_with_the_slow_version(problem, name, pull):
    counts, beta, centres = problem
    documents, series = csr_array(counts), ope.draws(3, STEPS)
    options = {"alpha": ALPHA, "steps": STEPS, "seed": 3, "centres": centres, "pull": pull}
    found = ope.infer(documents, beta, ope.VARIANTS[name], **options)
    expected = [
        slow(row, beta, name, series[np.flatnonzero(row).sum() % ope.DRAWS], centre, pull)
        for row, centre in zip(counts, centres, strict=True)
    ]
    assert found.theta == pytest.approx(np.array(expected), abs=1e-5)
    assert found.chances == pytest.approx((found.theta @ beta.T)[counts > 0], rel=1e-4)


def test_reaches_the_maximum_of_a_concave_objective():
    # With no word in common and no prior, the answer is each topic's share of the words.
    found = ope.infer(csr_array([[6, 3, 1]]), np.eye(3) + 1e-9, alpha=1, steps=500)
    assert found.theta[0] == pytest.approx([0.6, 0.3, 0.1], abs=0.01)


def test_a_strong_pull_holds_mixtures_at_their_centres(problem):
    counts, beta, centres = problem
    found = ope.infer(csr_array(counts), beta, alpha=1, steps=300, centres=centres, pull=1e5)
    assert found.theta == pytest.approx(centres, abs=0.02)


def test_a_document_does_not_depend_on_the_others(problem):
    counts, beta, _ = problem
    counts[0] = 0
    together = ope.infer(csr_array(counts), beta).theta
    assert (ope.infer(csr_array(counts[7:9]), beta).theta == together[7:9]).all()
    assert together[0] == pytest.approx(1 / 6)


def test_arrays_that_do_not_fit_are_refused(problem):
    counts, beta, centres = problem
    with pytest.raises(ValueError, match="do not fit"):
        ope.infer(csr_array(counts), beta[:-1])
    with pytest.raises(ValueError, match="do not fit"):
        ope.infer(csr_array(counts), beta, centres=centres[1:])
