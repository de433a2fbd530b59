import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import softmax

from analytics.methods import rows
from analytics.methods.categories import classifier, defining, features, maxent
from analytics.methods.categories.features import HEAD_WORDS, Space, Texts, count
from analytics.methods.categories.packing import pack, unpack


def texts(sentences):
    words = sorted({word for sentence in sentences for word in sentence})
    number = {word: n for n, word in enumerate(words, start=1)}
    return Texts(words, rows.from_lists([[*map(number.get, each), 0] for each in sentences]))


def about(subjects, seed=0):
    draw = random.Random(seed)
    return [
        [f"{draw.choice([subject, 'common'])}{draw.randrange(30)}" for _ in range(24)]
        for subject in subjects
    ]


def test_counts_agree_with_counting_by_hand():
    draw = random.Random(1)
    sentences = [draw.choices(["Bão", "bão", "hàng hóa", "giá", ","], k=k) for k in (0, 1, 9, 60)]
    counts = count(texts(sentences))
    for n, sentence in enumerate(sentences):
        syllables = " ".join(sentence).lower().split()
        expected = Counter(("word", word) for word in sentence)
        expected.update(("head", word.lower()) for word in sentence[:HEAD_WORDS] if word != ",")
        expected.update(pair for pair in pairwise(syllables) if "," not in pair)
        found = counts.times[counts.slots.offsets[n] : counts.slots.offsets[n + 1]]
        assert sorted(found) == sorted(expected.values())


def test_vectors_are_the_same_when_made_a_few_at_a_time(monkeypatch):
    counts = count(texts([*about("abab"), [], *about("abc")]))
    space = Space.of(counts)
    whole = space.vectors(counts).toarray()
    monkeypatch.setattr(features, "AT_ONCE", 3)
    assert np.array_equal(space.vectors(counts).toarray(), whole)


def test_one_step_is_the_gradient_of_the_log_likelihood(monkeypatch):
    monkeypatch.setattr(maxent, "KEPT", 1.0)
    monkeypatch.setattr(maxent, "_descend", maxent._descend.py_func)
    monkeypatch.setattr(maxent, "EPOCHS", 1)
    monkeypatch.setattr(maxent, "FEWEST_STEPS", 1)
    vector, wanted = np.array([[0.6, 0, 0.8]]), np.array([0, 1, 0])
    gradient = vector.T * (wanted - softmax(-maxent.MARGIN * wanted))
    found = maxent.fit(csr_array(vector), np.array([1]), 3)
    assert found == pytest.approx(maxent.RATE * gradient, abs=1e-5)


@pytest.fixture(scope="module")
def model():
    trained, _ = classifier.train_on_all(texts(about("abc" * 100)), np.arange(300) % 3)
    return classifier.Model(**unpack(pack(vars(trained))))


def test_known_subjects_are_labelled_and_others_are_not(model):
    known = model.guess(count(texts(about("abc" * 30, seed=1))))
    assert (known.best == np.arange(90) % 3).all()
    assert known.sure.mean() > 0.8
    assert not model.guess(count(texts([*about("z" * 50), []]))).sure.any()


def test_the_deciding_words_are_the_subjects_own(model):
    words = model.deciding_words(texts([["common1", "b2", "a3", "b4", "new"]]), 1)
    assert sorted(words) == ["b2", "b4"]


def test_a_defined_category_spreads_beyond_its_keywords():
    subjects = np.array(list("abcde" * 80))
    sentences = about(subjects)
    holds = np.array([[word in each for word in ("a1", "a2", "a3")] for each in sentences])
    answers = np.full(len(subjects), defining.UNANSWERED)
    for _ in range(5):
        lesson = defining.learn(texts(sentences), holds, np.ones(len(holds)), answers)
        assert (answers[lesson.questions] == defining.UNANSWERED).all()
        answers[lesson.questions] = subjects[lesson.questions] == "a"
    given = lesson.detector.probabilities(count(texts(about(subjects, seed=1)))) > 0.5
    assert holds.any(axis=1)[subjects == "a"].mean() < 0.8
    assert given[subjects == "a"].mean() > 0.9
    assert given[subjects != "a"].mean() < 0.02
