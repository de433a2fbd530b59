import numpy as np
import pytest

from analytics.methods import rows
from analytics.methods.agreement import nmi
from analytics.methods.topic_tree import branches, leaves, vectors
from analytics.methods.topic_tree.leaves import NEW, NO_LEAVES
from tests.analytics.methods.topic_tree.subjects import draw

USUAL = {0: 60, 2: 50, 4: 40, 6: 30}


def numbered(sizes, most):
    """A first slice's leaves, each with its subject plus 100 as its id."""
    articles, truth = draw(sizes)
    grown = leaves.grow(articles, NO_LEAVES, most)
    found = leaves.place(grown, articles)
    ids = [100 + np.bincount(truth[found == leaf]).argmax() for leaf in range(len(grown.ids))]
    return grown._replace(ids=np.array(ids))


def ids_by_subject(grown, articles, truth):
    ids = grown.ids[leaves.place(grown, articles)]
    return {subject: set(ids[truth == subject].tolist()) for subject in set(truth.tolist())}


@pytest.mark.parametrize("seed", range(4))
def test_planted_subjects_are_found_and_keep_their_ids(seed):
    articles, truth = draw(USUAL, seed + 1)
    assert nmi(truth, leaves.place(leaves.grow(articles, NO_LEAVES, 4, seed), articles)) > 0.99
    grown = leaves.grow(articles, numbered(USUAL, 4), 4, seed)
    assert ids_by_subject(grown, articles, truth) == {s: {100 + s} for s in USUAL}


@pytest.mark.parametrize("seed", range(4))
def test_a_new_subject_takes_the_room_of_a_dead_one_but_not_its_id(seed):
    articles, truth = draw({0: 60, 2: 50, 4: 40, 9: 50}, seed + 1)
    earlier = numbered(USUAL, 4)
    grown = leaves.grow(articles, earlier, 4, seed)
    assert ids_by_subject(grown, articles, truth) == {0: {100}, 2: {102}, 4: {104}, 9: {NEW}}
    assert branches.handovers(earlier, grown) == []
    back = leaves.grow(
        draw(USUAL, seed + 9)[0], grown._replace(ids=grown.ids + 900 * (grown.ids == NEW)), 4
    )
    assert sorted(branches.adopt(back, earlier).ids) == [100, 102, 104, 106]


def test_a_thin_slice_forgets_nothing():
    earlier = numbered(USUAL, 4)
    grown = leaves.grow(draw({0: 3})[0], earlier, 4)
    assert grown.ids.tolist() == earlier.ids.tolist()
    assert grown.profiles.sum() > 0.95 * earlier.profiles.sum()


def test_a_split_and_a_merge_are_traced():
    whole = numbered({0: 50, 1: 40, 4: 90}, 2)
    parted = leaves.grow(draw({0: 50, 1: 40, 4: 90}, 1)[0], whole, 3)
    assert branches.handovers(whole, parted) == [(100, NEW)]
    assert branches.handovers(parted, whole) == [(NEW, 100)]


def test_kindred_leaves_share_a_branch_which_keeps_its_id():
    grown = numbered(dict.fromkeys(range(8), 30), 8)
    groups = branches.group(grown.profiles, np.zeros(8))
    by_subject = groups[np.argsort(grown.ids)]
    assert (by_subject[::2] == by_subject[1::2]).all()
    assert len(set(groups)) == 2
    inherited = branches.inherit(
        np.array([0, 0, 1, 2]), np.array([7, 8, 7, 0]), np.array([5, 9, 20, 4])
    )
    assert inherited.tolist() == [8, 7, NEW]


def test_articles_with_nothing_in_common_have_no_leaf():
    held = rows.from_lists([[1], [], [2, 3]])
    articles = vectors.weigh(held, np.ones(3))
    grown = leaves.grow(articles, NO_LEAVES, 3)
    assert leaves.place(grown, articles).tolist() == [leaves.NOWHERE] * 3
    assert held.offsets.tolist() == [0, 1, 1, 3]
