from itertools import combinations

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.sparse import csr_array

from analytics.methods.agreement import bcubed_f1
from analytics.methods.gowstream.merging import merge
from analytics.methods.gowstream.settings import NEWS, SHORT_TEXTS, Linkage
from analytics.methods.gowstream.texts import Bags

AVERAGE = Linkage(threshold=0.3, broad_at=np.inf, floor=0, fading=1)


def unit(rows):
    return np.array(rows) / np.linalg.norm(rows, axis=1, keepdims=True)


def merged(vectors, linkage, labels=None, times=None, changed=None, curated=()):
    size, rows = len(vectors), csr_array(vectors)
    texts = np.arange(size)
    return merge(
        Bags(rows.indptr.astype(np.int64), rows.indices.astype(np.int64), rows.data.astype("f4")),
        texts if labels is None else labels,
        np.zeros(size) if times is None else times,
        np.isin(texts, texts if changed is None else changed),
        np.isin(texts, curated),
        linkage,
    )


def slow_similarity(vectors, times, one, other, linkage):
    similarity = vectors[one].mean(axis=0) @ vectors[other].mean(axis=0)
    for members in (one, other):
        length = max(np.linalg.norm(vectors[members].mean(axis=0)), linkage.floor)
        similarity /= length ** (members.sum() / (members.sum() + linkage.broad_at))
    gap = abs(times[one].mean() - times[other].mean())
    return similarity * linkage.fading ** (gap * (1 + 2 / max(one.sum(), other.sum())))


def random_vectors(random, size):
    return unit(random.random((size, 25)) ** 6 * (random.random((size, 25)) < 0.6))


@pytest.mark.parametrize("seed", range(10))
def test_average_linkage_agrees_with_scipy(seed):
    vectors = random_vectors(np.random.default_rng(seed), 40)
    tree = hierarchy.linkage(vectors, "average", "cosine")
    expected = hierarchy.fcluster(tree, 1 - AVERAGE.threshold, "distance")
    assert bcubed_f1(expected, merged(vectors, AVERAGE)) == 1


@pytest.mark.parametrize("linkage", [NEWS.linkage, SHORT_TEXTS.linkage, Linkage(0.1, 3, 0.4, 0.8)])
def test_two_clusters_merge_just_when_the_formula_passes_the_threshold(linkage):
    random = np.random.default_rng(0)
    vectors, times, labels = random_vectors(random, 30), 5 * random.random(30), np.arange(30) // 20
    similarity = slow_similarity(vectors, times, labels == 0, labels == 1, linkage)
    for margin, clusters in ((0.999, 1), (1.001, 2)):
        found = merged(vectors, linkage._replace(threshold=similarity * margin), labels, times)
        assert len(set(found)) == clusters


@pytest.mark.parametrize("seed", range(10))
def test_no_pair_is_left_above_the_threshold(seed):
    random, linkage = np.random.default_rng(seed), Linkage(0.4, 5, 0.6, 0.9)
    vectors, times = random_vectors(random, 40), 3 * random.random(40)
    found = merged(vectors, linkage, times=times)
    assert 1 < len(set(found)) < 40
    for one, other in combinations(set(found), 2):
        assert slow_similarity(vectors, times, found == one, found == other, linkage) < 0.4001


def test_curated_clusters_do_not_meet_by_way_of_a_third():
    vectors = unit([[1, 0.1], [1, 0.2], [1, 0.5]])
    assert merged(vectors, AVERAGE, curated=[1, 2]).tolist() == [0, 0, 2]


def test_unchanged_clusters_are_not_compared_again():
    vectors = unit([[1, 0], [1, 0], [0, 1]])
    assert merged(vectors, AVERAGE, changed=[2]).tolist() == [0, 1, 2]
