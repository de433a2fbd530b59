import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import digamma

from analytics.methods import ctmp, recommending


def test_the_updates_follow_the_formulas():
    random = np.random.default_rng(0)
    saves, adjusted = random.random((4, 9)) < 0.4, random.random((9, 3))
    shape, rate = random.random((4, 3)) + 0.5, random.random(3) + 1
    phi = np.zeros((4, 9, 3))
    for reader, article in np.argwhere(saves):
        weights = adjusted[article] * np.exp(digamma(shape[reader])) / rate
        phi[reader, article] = weights / weights.sum()
    by_reader, by_article = ctmp._share_out(csr_array(saves, dtype=float), adjusted, shape, rate)
    assert by_reader == pytest.approx(phi.sum(1), rel=1e-4)
    assert by_article == pytest.approx(phi.sum(0), rel=1e-4)

    theta, demand = random.dirichlet(np.ones(3), 9), (shape / rate).sum(0)
    mu = ctmp._best_mu(theta, demand, by_article)
    assert ctmp.PULL * (mu - theta) * mu + demand * mu == pytest.approx(by_article, abs=1e-6)


def test_an_article_reaches_the_readers_whose_peers_saved_it():
    # Articles 0 to 9 use topic 0's words and 10 to 19 topic 1's. Readers of the first like 10 too.
    beta = np.array([[0.49, 0.01]] * 2 + [[0.01, 0.49]] * 2)
    documents = csr_array(np.repeat([[3, 3, 0, 0], [0, 0, 3, 3]], 10, axis=0))
    saves = np.zeros((9, 20), np.float32)
    saves[:, :4], saves[1:, 10] = 1, 1
    adjusted = ctmp.fit(csr_array(saves), documents, beta)
    rates = recommending.rates(csr_array(saves[:1]), adjusted)[0]
    assert rates[10] > 3 * rates[11]
    assert rates[5] > 3 * rates[11]
    assert adjusted[5].sum() == pytest.approx(1)


def test_without_themes_the_words_decide():
    documents = csr_array([[1.0, 1, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 1, 1], [0, 0, 0, 0]])
    saves = csr_array([[1.0, 0, 0, 0, 0]])
    [scores] = recommending.scores(saves, recommending.tfidf(documents), np.zeros((5, 1)))
    assert scores[1] > scores[2] > scores[3] == scores[4]
