import heapq
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import distance
from scipy.special import expit
from scipy.stats import chi2_contingency

from analytics.methods import rows
from analytics.methods.association import association
from analytics.methods.word_vectors import skipgram, trainer
from analytics.methods.word_vectors.neighbours import SIMILARITIES, Space, stability
from analytics.methods.word_vectors.settings import DEFAULT, PUBLISHED

# Small ids that are not their own rows.
WEATHER, FOOTBALL, MARKETS = range(3, 60, 3), range(4, 60, 3), range(5, 60, 3)
UNTHINNED = replace(DEFAULT, sample=0, least_words=0)


def texts(*subjects, each=100, seed=0):
    random = np.random.default_rng(seed)
    return rows.from_lists([random.choice(s, 15).tolist() for s in subjects for _ in range(each)])


def learnt(some, settings=UNTHINNED):
    return skipgram.update(skipgram.empty(settings), some, settings, seed=0)


def made(vectors, articles=5):
    tally = np.zeros(len(vectors), skipgram.TALLY)
    tally["keyword"], tally["articles"] = np.arange(len(vectors)) * 2, articles
    return skipgram.Model(tally, tally["keyword"].copy(), np.float32(vectors))


@pytest.mark.parametrize("settings", [UNTHINNED, replace(PUBLISHED, sample=0)])
def test_an_update_learns_a_new_subject_and_keeps_the_old(settings):
    before = learnt(texts(WEATHER, FOOTBALL), settings)
    after = skipgram.update(before, texts(MARKETS, FOOTBALL, seed=1), settings, seed=1)

    assert Space(before).nearest(MARKETS[0], 5) == {}
    for subject in (WEATHER, FOOTBALL, MARKETS):
        assert len(set(Space(after).nearest(subject[0], 10)) & set(subject)) == 10
    unread = [model.vectors[np.isin(model.keywords, WEATHER)] for model in (before, after)]
    assert np.array_equal(*unread)


def test_the_same_input_gives_the_same_vectors():
    assert np.array_equal(learnt(texts(WEATHER)).vectors, learnt(texts(WEATHER)).vectors)


def test_a_keyword_earns_a_vector_by_articles_across_nights():
    model = learnt(rows.from_lists([[1, 2], [1, 2], [1, 2, *[7] * 50]]))
    assert model.keywords.tolist() == []
    for night in ([[1, 2], [1, 2, 7]], [[]], [[9]]):
        model = skipgram.update(model, rows.from_lists(night), UNTHINNED, seed=1)
    assert model.keywords.tolist() == [1, 2]
    assert model.tally.tolist() == [(1, 5, 5), (2, 5, 5), (7, 2, 51), (9, 1, 1)]


def test_a_full_vocabulary_keeps_the_commonest(monkeypatch):
    monkeypatch.setattr(skipgram, "MOST_KEYWORDS", 2)
    assert learnt(rows.from_lists([[1, 2, 3]] * 5 + [[1, 3]])).keywords.tolist() == [1, 3]


def jaccard(one, other):
    one, other = (np.maximum(np.append(vector, -vector), 0) for vector in (one, other))
    return np.minimum(one, other).sum() / np.maximum(one, other).sum()


@pytest.mark.parametrize(
    ("measure", "reference"),
    {
        "cosine": lambda one, other: 1 - distance.cosine(one, other),
        "euclidean": distance.euclidean,
        "manhattan": distance.cityblock,
        "minkowski": lambda one, other: distance.minkowski(one, other, 3),
        "jaccard": jaccard,
    }.items(),
)
def test_each_measure_agrees_with_its_definition(measure, reference):
    vectors = np.random.default_rng(0).normal(1, 1, (60, 21))
    scores = {2 * row: reference(vectors[4], vectors[row]) for row in range(60) if row != 4}
    best = sorted(scores, key=scores.get, reverse=measure in SIMILARITIES)[:7]

    found = Space(made(vectors)).nearest(8, 7, measure)

    assert list(found) == best
    assert list(found.values()) == pytest.approx([scores[keyword] for keyword in best], rel=1e-4)


def test_a_common_keyword_has_no_rare_neighbours():
    space = Space(made([[1, 0], [1, 0.1], [0, 1]], articles=[400, 19, 20]))
    assert (list(space.nearest(0, 5)), list(space.nearest(2, 5))) == ([4], [0, 4])
    assert Space(made([[1, 0]])).nearest(0, 5) == {}


def test_stability_is_the_share_of_neighbours_kept():
    groups = np.repeat(np.eye(2), 11, axis=0)
    swapped = groups[::-1].copy()
    swapped[[0, 21]] = swapped[[21, 0]]
    assert stability(made(groups), made(groups)) == 1
    assert stability(made(groups), made(swapped)) == 20 * 9 / (22 * 10)
    assert stability(skipgram.empty(DEFAULT), made(groups)) is None


def test_association_is_half_the_g_statistic_of_what_is_commoner_inside():
    table = [[30, 20], [10, 940]]
    g = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    found = association(np.array([30, 1, 0]), np.array([40, 500, 0]), 50, 1000)
    assert found.tolist() == pytest.approx([g / 2, 0, 0])


@pytest.mark.parametrize("size", [2, 3, 50, 500])
def test_the_tree_is_huffmans(size):
    # No two sums are equal, so there is only one such tree.
    counts = np.random.default_rng(size).integers(1, 10**9, size)
    heap, paths = sorted((count, [n]) for n, count in enumerate(counts)), [[] for _ in counts]
    for node in range(size - 1):
        (one, left), (other, right) = heapq.heappop(heap), heapq.heappop(heap)
        for word in left + right:
            paths[word].insert(0, (node, word in right))
        heapq.heappush(heap, (one + other, left + right))

    found = zip(*trainer.tree_of(counts), strict=True)

    assert [list(zip(nodes, turns, strict=True))[:depth] for nodes, turns, depth in found] == paths


def test_a_pass_agrees_with_the_plain_gradient_steps(monkeypatch):
    monkeypatch.setattr(trainer, "WINDOW", 1)
    random = np.random.default_rng(0)
    sentences, rates = [[0, 3, 1, 3, 4], [], [2], [4, 2, 0]], np.array([0.3, 0.2, 0.2, 0.1])
    vectors, weights = random.normal(0, 0.4, (2, 5, 8)).astype(np.float32)
    pace, tree = np.float32([1, 0.5, 1, 0.2, 0]), trainer.tree_of(np.array([9, 1, 4, 6, 2]))
    learner = trainer.Learner(vectors.copy(), pace, weights.copy(), tree)
    for words, rate in zip(sentences, rates, strict=True):
        for place, word in enumerate(words):
            nodes, turns = (path[word, : tree.depths[word]] for path in (tree.nodes, tree.turns))
            for other in words[max(place - 1, 0) : place] + words[place + 1 : place + 2]:
                errors = rate * (1.0 - turns - expit(weights[nodes] @ vectors[other]))
                change = errors @ weights[nodes]
                weights[nodes] += np.outer(errors, vectors[other])
                vectors[other] += pace[other] * change

    trainer.read(learner, rows.from_lists(sentences), rates, random)

    assert learner.vectors == pytest.approx(vectors, abs=0.005)
    assert learner.weights == pytest.approx(weights, abs=0.005)
