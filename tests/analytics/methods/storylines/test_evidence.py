"""The compiled comparisons of stories with groups, against plain ones on dense tables."""

import numpy as np
import pytest

from analytics.methods import rows
from analytics.methods.storylines import candidates, evidence, profiles
from analytics.methods.storylines.weights import Weights

WORDS, ARTICLES, STORIES, GROUPS = 40, 150, 30, 7


class Case:
    def __init__(self, seed):
        chance = np.random.default_rng(seed)
        held = rows.from_lists([chance.choice(WORDS, 8, replace=False) for _ in range(ARTICLES)])
        self.ages = chance.integers(0, 9, ARTICLES)
        self.story = np.append(np.arange(STORIES), chance.integers(0, STORIES, ARTICLES - STORIES))
        self.home = np.append(np.arange(GROUPS), chance.integers(-1, GROUPS, STORIES - GROUPS))
        self.articles = profiles.of_articles(held, self.ages, *np.zeros((2, ARTICLES)), WORDS)
        weights = Weights(*chance.uniform(0, 3, (2, WORDS)))
        is_name, senses = chance.random(WORDS) < 0.3, np.zeros(WORDS, int)
        self.words = profiles.vocabulary(self.articles, weights, is_name, senses)
        self.stories = self.articles.grouped(self.story, STORIES)
        self.groups = self.stories.grouped(self.home, GROUPS)
        asked = np.arange(STORIES)
        self.pairs = candidates.candidates(self.stories, asked, self.home, self.groups, self.words)

    def total(self, matrix, chosen):
        return getattr(self.articles, matrix).toarray()[chosen].sum(axis=0)


@pytest.fixture(params=range(3))
def case(request):
    return Case(request.param)


def test_a_group_is_the_sum_of_its_articles(case):
    for matrix in ("holders", "recent", "early"):
        sums = [case.total(matrix, case.home[case.story] == group) for group in range(GROUPS)]
        assert getattr(case.groups, matrix).toarray() == pytest.approx(np.array(sums), rel=1e-5)


def test_the_candidates_are_the_three_nearest_larger_groups_and_its_own(case):
    telling = case.words.burst * (case.words.burst > candidates.TELLING_BURST)
    own, other = (side.holders.toarray() for side in (case.stories, case.groups))
    cosines = (own * telling) @ (other * telling * (other >= 2)).T
    cosines /= np.outer(*(np.linalg.norm(side * telling, axis=1) for side in (own, other)))
    expected = []
    for story, (size, home) in enumerate(zip(case.stories.size, case.home, strict=True)):
        close = [g for g in np.argsort(-cosines[story]) if cosines[story, g] > 0.1]
        larger = [g for g in close if (case.groups.size[g], home) > (size, g)]
        expected += [(story, g, g == home) for n, g in enumerate(larger) if n < 3 or g == home]
    assert list(zip(*case.pairs, strict=True)) == expected
    assert len(expected) > 3 * STORIES


def test_a_story_is_measured_against_the_rest_of_a_group(case):
    found = evidence.evidence(case.stories, case.groups, case.pairs, case.words)
    assert found.shape == (len(case.pairs.part), evidence.MEASURES)
    for row, part, whole in zip(found, case.pairs.part, case.pairs.whole, strict=True):
        expected = measures(case, part, whole)
        assert row[: len(expected)] == pytest.approx(expected, rel=1e-4, abs=1e-5)
        assert row[evidence.SIZE] == pytest.approx(np.log((case.story == part).sum()))


def measures(case, part, whole):
    words, mine = case.words, case.story == part
    rest = (case.home[case.story] == whole) & ~mine
    own, own_recent, early = (case.total(m, mine) for m in ("holders", "recent", "early"))
    other, other_recent = (case.total(m, rest) for m in ("holders", "recent"))
    burst, rarity, name = words.burst, words.rarity, words.is_name
    share, other_share, title_share = own / mine.sum(), other / rest.sum(), early / mine.sum()
    lately = other_recent / (profiles.fading(case.ages[rest]).sum() + 0.5)
    claim = other / (words.holders - own + 1)
    recent_claim = other_recent / np.maximum(words.recent - own_recent + 0.5, 0.5)
    bridge = np.sqrt(np.minimum(share, other_share)) * burst * (own + other) / words.holders
    foreign = share * burst * (1 - claim) * (4 * other * mine.sum() < own * rest.sum())

    def cosine(weights, one=own, another=other):
        lengths = np.linalg.norm(one * weights) * np.linalg.norm(another * weights)
        return lengths and (one * another) @ weights**2 / lengths

    return [
        cosine(burst),
        cosine(rarity * ~name),
        (share * ~name) @ (other / (other + 1)) / (share @ ~name + 0.5),
        cosine(burst, another=other_recent),
        cosine(burst, one=title_share),
        cosine(rarity),
        cosine(rarity * name),
        cosine(burst * ~name),
        max(share * other_share * burst),
        max(share * other_share * burst * name),
        max(title_share * other_share * burst),
        np.log1p(sum(share * other_share * burst)),
        np.log1p(sum(share * lately * burst)),
        max(share * claim * burst),
        max(share * claim * np.sqrt(other_share)),
        max(share * recent_claim * np.sqrt(lately) * burst),
        sum(share * claim * burst) / (share @ burst),
        share @ recent_claim / sum(share),
        sum(share * claim * name) / (share @ name + 0.5),
        max(bridge),
        max(bridge * name),
        np.log1p(bridge @ bridge),
        max(foreign),
        max(foreign * name),
        sum(share * name * (other == 0)) / (share @ name + 0.5),
        share[case.groups.keys(words)[0][whole]],
        other_share[case.stories.keys(words)[0][part]],
    ]
