import numpy as np
import pytest

from analytics.methods import nearest_articles
from analytics.methods.nearest_articles import FADING, REACH, nearest
from analytics.methods.rows import from_lists


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_comparing_every_story_with_every_candidate(seed, monkeypatch):
    monkeypatch.setattr(nearest_articles, "STORIES_AT_ONCE", 3)
    random = np.random.default_rng(seed)
    held, days = random.random((60, 30)) < 0.15, np.sort(random.integers(200, size=60))
    held[:, 29] = True
    groups = np.full(60, -1)
    groups[::3] = np.arange(20) // 2
    candidates = np.flatnonzero(groups < 0)
    found = nearest(from_lists([np.flatnonzero(row) for row in held]), days, groups, candidates)

    vectors = held * np.log(61 / np.maximum(held.sum(axis=0), 1))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    for story in range(10):
        own = groups == story
        centre = vectors[own].sum(axis=0) * held[own].sum(axis=0)
        apart = np.maximum(days[own].min() - days, days - days[own].max()).clip(0)
        likeness = vectors @ centre / np.linalg.norm(centre) * FADING**apart * (apart <= REACH)
        best = likeness[candidates].max()
        assert found.likeness[story] == pytest.approx(best, abs=1e-4)
        assert not best or likeness[found.places[story]] == pytest.approx(best, abs=1e-4)


def test_nothing_is_nearest_without_a_shared_keyword():
    found = nearest(from_lists([[1], [2]]), np.zeros(2, int), np.array([0, -1]), np.array([1]))
    assert (found.places.tolist(), found.likeness.tolist()) == ([-1], [0])
