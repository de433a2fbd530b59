import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array

from analytics.methods import rows
from analytics.methods.themes import coherence, growth, lda, ope

WORDS = 30  # in each planted subject
USABLE = np.arange(1000)


def texts(subjects, each, seed=0):
    """Subject s has the keywords from WORDS × s on. A text has a few from any subject too."""
    random = np.random.default_rng(seed)
    zipf = 1 / np.arange(2, WORDS + 2)
    own = [WORDS * s + random.choice(WORDS, (each, 12), p=zipf / zipf.sum()) for s in subjects]
    stray = random.integers(WORDS * 6, size=(each * len(own), 2))
    return rows.from_lists(np.hstack([np.vstack(own), stray]).tolist())


def subjects_of(model):
    return (model.leading_keywords(1)[:, 0] // WORDS).tolist()


@pytest.fixture(scope="module")
def model():
    return growth.learn(growth.empty(), texts(range(6), 80), USABLE, 0)


@pytest.mark.parametrize("learner", ["Online", "ML"])
@pytest.mark.parametrize("variant", ope.VARIANTS)
def test_planted_topics_are_recovered(variant, learner):
    random = np.random.default_rng(0)
    truth = random.dirichlet(np.full(200, 0.05), 5)
    counts = random.multinomial(50, random.dirichlet(np.full(5, 0.1), 400) @ truth)
    beta = lda.as_beta(lda.fit(csr_array(counts), 5, lda.Settings(variant, learner)))
    cosines = truth @ beta / np.outer(np.linalg.norm(truth, axis=1), np.linalg.norm(beta, axis=0))
    assert cosines[linear_sum_assignment(-cosines)].min() > 0.95


@pytest.mark.parametrize("learner", ["Online", "ML"])
def test_words_are_shared_out_by_the_learners_formula(learner):
    random = np.random.default_rng(0)
    counts, weights = random.poisson(0.5, (9, 20)), random.random((20, 4), np.float32)
    settings, beta = lda.Settings(learner=learner), lda.as_beta(weights)
    theta = lda.mixtures(csr_array(counts), beta).theta
    phi = theta[:, None, :] * (beta if learner == "Online" else np.ones_like(beta))
    phi /= phi.sum(axis=2, keepdims=True)
    expected = (counts[:, :, None] * phi).sum(axis=0)
    assert lda.count(csr_array(counts), weights, settings) == pytest.approx(expected, rel=1e-4)


def test_npmi_of_known_pairs():
    documents = csr_array([[2, 1, 0, 1], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 3, 0]])
    pairs = np.array([[0, 1], [0, 2], [0, 3]])
    assert coherence.npmi(documents, pairs) == pytest.approx([1, -1, 0])


def test_each_subject_gets_one_theme(model):
    assert sorted(subjects_of(model)) == list(range(6))


def test_more_of_the_same_adds_no_theme_and_moves_none(model):
    after = model
    for night in range(1, 6):
        new = texts([0, 0, 0, 1, 2, 3, 4, 5], 15, night)
        after = growth.update(after, new, new, USABLE, night)
    assert subjects_of(after) == subjects_of(model)
    assert after.articles == model.articles + 5 * 120


@pytest.mark.parametrize("at_once", [False, True])
def test_a_new_subject_gets_a_new_theme_and_new_keywords(model, at_once):
    new = texts([0, 1, 2, 3, 4, 5, 9], 60 if at_once else 40, 1)
    if at_once:
        after = growth.learn(model, new, USABLE, 1)
    else:
        after = growth.update(model, new, new, USABLE, 1)
    assert subjects_of(after) == [*subjects_of(model), 9]
    assert after.mixtures(texts([9], 5)).argmax(axis=1).tolist() == [6] * 5


def test_a_subject_that_arrives_a_little_each_night_gets_a_theme():
    model = growth.learn(growth.empty(), texts(range(6), 500), USABLE, 0)
    nights = [texts([*range(6)] * 3 + [9], 6, night) for night in range(10)]
    for night, new in enumerate(nights):
        model = growth.update(model, new, rows.concatenate(nights[: night + 1]), USABLE, night)
    assert subjects_of(model)[6:] == [9]


def test_a_keyword_that_is_no_longer_usable_leaves(model):
    nothing = rows.from_lists([])
    after = growth.update(model, nothing, nothing, USABLE[1:], 1)
    assert 0 in model.leading_keywords(5) and 0 not in after.keywords
    assert subjects_of(after) == subjects_of(model)


def test_a_text_without_a_known_keyword_has_no_mixture(model):
    assert not model.mixtures(rows.from_lists([[], [5000]])).any()


@pytest.mark.parametrize("lists", [[[]] * 300, [[1, 2, 3]] * 300, [[n] for n in range(300)]])
def test_texts_with_nothing_to_learn_from_leave_a_model_as_it_is(model, lists):
    assert growth.learn(growth.empty(), rows.from_lists(lists), USABLE, 0).size == 0
    assert growth.learn(model, rows.from_lists(lists), USABLE, 0).size == model.size
