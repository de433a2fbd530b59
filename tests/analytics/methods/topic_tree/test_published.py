from math import log, log2

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.sparse import csr_array

from analytics.methods.agreement import nmi
from analytics.methods.topic_tree import rank_two
from benchmarks import published_topic_tree
from tests.analytics.methods.topic_tree.subjects import draw


def slow_h(x, w):
    return minimize(
        lambda h: ((x - w @ h) ** 2).sum() / 2 + 0.01 * h.sum(),
        [0.5, 0.5],
        jac=lambda h: w.T @ (w @ h - x) + 0.01,
        bounds=[(0, None)] * 2,
        options={"ftol": 1e-15, "gtol": 1e-12},
    ).x


def slow_learning(articles, w):
    a, b = np.eye(2), w.copy()
    for x in articles:
        h = slow_h(x, w)
        a, b = 0.9995 * a + np.outer(h, h), 0.9995 * b + np.outer(x, h)
        for j in range(2):
            column = np.maximum(0, w[:, j] + (b[:, j] - w @ a[:, j]) / a[j, j])
            w[:, j] = column / max(1, np.linalg.norm(column))
    return w, a, b


def slow_score(parent, children):
    m = len(parent)
    orders = [sorted(range(m), key=lambda word: -found[word]) for found in (parent, *children)]

    def gain(word):
        i, i1, i2 = (order.index(word) + 1 for order in orders)
        return log(m - i + 1) / log(max(m - max(i1, i2) + 1, 2))

    def discounted(gains):
        return gains[0] + sum(g / log2(place) for place, g in enumerate(gains[1:], start=2))

    first, second = (discounted([gain(word) for word in order]) for order in orders[1:])
    return first * second / discounted(sorted(map(gain, range(m)), reverse=True)) ** 2


@pytest.mark.parametrize("seed", range(3))
def test_the_online_update_agrees_with_a_slow_one(seed):
    rng = np.random.default_rng(seed)
    articles = rng.random((30, 12)) * (rng.random((30, 12)) < 0.3)
    start = rank_two.start(csr_array(articles), rng)
    found = published_topic_tree.learn_each(start, csr_array(articles))
    for ours, slow in zip(found, slow_learning(articles, start.w.T.copy()), strict=True):
        np.testing.assert_allclose(ours, slow.T, atol=1e-5)


def test_parallel_or_empty_columns_give_the_best_single_coefficient():
    for w in ([[1.0, 0], [1, 0]], [[1.0, 0], [0, 0]]):
        h = rank_two.coefficients(np.array([[0.5, 0]]) @ np.array(w).T, np.array(w))
        assert sorted(h[0]) == pytest.approx([0, 0.49])


@pytest.mark.parametrize("seed", range(3))
def test_the_score_of_a_split_agrees_with_a_slow_one(seed):
    parent, *children = np.random.default_rng(seed).random((3, 25))
    expected = slow_score(parent, children)
    assert published_topic_tree.split_score(parent, np.array(children)) == pytest.approx(expected)


def test_planted_subjects_are_found_and_continued():
    sizes = {0: 40, 2: 40, 4: 40}
    (first, _), (second, truth) = draw(sizes), draw(sizes, seed=1)
    earlier = published_topic_tree.grow(first, None, 3)
    later = published_topic_tree.grow(second, earlier, 3)
    assert nmi(truth, published_topic_tree.place(later, second)) > 0.9
    assert later.a.trace() > 1.7 * earlier.a.trace()
    unrelated = published_topic_tree.grow(draw({6: 40, 8: 40, 10: 40})[0], earlier, 3)
    assert unrelated.a.trace() < 1.3 * earlier.a.trace()


def test_a_split_that_leaves_under_five_articles_is_refused():
    assert len(published_topic_tree.grow(draw({0: 4, 2: 4})[0], None, 5).leaves()) == 1
