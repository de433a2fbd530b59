import numpy as np
import pytest

from analytics.methods import rows
from analytics.methods.agreement import nmi
from analytics.methods.topic_tree import belonging, branches, leaves, vectors
from analytics.methods.topic_tree.leaves import NEW, NO_LEAVES
from tests.analytics.methods.topic_tree.subjects import draw

USUAL = {0: 60, 2: 50, 4: 40, 6: 30}


def numbered(sizes, most):
    """A first slice's leaves, each with its subject plus 100 as its id."""
    articles, truth = draw(sizes)
    grown = leaves.grow(articles, NO_LEAVES, most)
    found = belonging.place(grown, articles)
    ids = [100 + np.bincount(truth[found == leaf]).argmax() for leaf in range(len(grown.ids))]
    return grown._replace(ids=np.array(ids))


def ids_by_subject(grown, articles, truth):
    ids = grown.ids[belonging.place(grown, articles)]
    return {subject: set(ids[truth == subject].tolist()) for subject in set(truth.tolist())}


@pytest.mark.parametrize("seed", range(4))
def test_planted_subjects_are_found_and_keep_their_ids(seed):
    articles, truth = draw(USUAL, seed + 1)
    assert nmi(truth, belonging.place(leaves.grow(articles, NO_LEAVES, 4, seed), articles)) > 0.99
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
    subjects = [0, 1, 2, 3, 4, 6]
    articles, truth = draw(dict.fromkeys(subjects, 30), kinship=4)
    groups = branches.group(articles, np.searchsorted(subjects, truth), np.zeros(6))
    assert (groups[0], groups[2]) == (groups[1], groups[3])
    assert len(set(groups)) == 4
    inherited = branches.inherit(
        np.array([0, 0, 1, 2]), np.array([7, 8, 7, 0]), np.array([5, 9, 20, 4])
    )
    assert inherited.tolist() == [8, 7, NEW]


def test_articles_with_nothing_in_common_have_no_leaf():
    held = rows.from_lists([[1], [], [2, 3]])
    articles = vectors.weigh(held, np.ones(3))
    grown = leaves.grow(articles, NO_LEAVES, 3)
    assert belonging.place(grown, articles).tolist() == [leaves.NOWHERE] * 3
    assert held.offsets.tolist() == [0, 1, 1, 3]


def test_leaves_of_different_categories_share_no_branch():
    articles, truth = draw({0: 30, 1: 30}, kinship=4)
    labelled = vectors.with_categories(articles, truth + 1)
    assert len(set(branches.group(labelled, truth, np.zeros(2)))) == 2


def test_an_event_leads_a_leaf_of_its_own_beside_a_kindred_one():
    articles, truth = draw({0: 60, 1: 15, 2: 40, 4: 40, 6: 40, 8: 40, 10: 40, 12: 40}, kinship=4)
    row = np.unique(np.where(truth < 2, truth - 2, np.arange(len(truth))), return_inverse=True)[1]
    events = vectors.pool(articles, row)
    placed = belonging.place(leaves.grow(events, NO_LEAVES, 6), events)
    assert placed[0] != placed[1]
    assert min(placed[:2]) >= 0
    assert not np.isin(placed[2:], placed[:2]).any()


def placed_in_one_leaf(lists, categories=None):
    """Whether each article stays in a leaf that is the sum of them all."""
    held = rows.from_lists(lists)
    articles = vectors.scaled(
        vectors.as_matrix(held, np.ones(len(held.values))), held.lengths() ** -0.5
    )
    if categories:
        articles = vectors.with_categories(articles, np.array(categories))
    leaf = leaves.Leaves(
        np.ones(1),
        vectors.pool(articles, np.zeros(len(lists), int)) * len(lists) ** vectors.POOLING_DISCOUNT,
        0,
    )
    return (belonging.place(leaf, articles) == 0).tolist()


GOLD = [[*range(10), *range(100 + 6 * n, 106 + 6 * n)] for n in range(20)]


def test_a_word_or_three_do_not_place_an_article_in_a_tight_leaf():
    medal, rice, silver = ([*range(n), *range(100 * n + 900, 100 * n + 916 - n)] for n in (1, 3, 8))
    assert placed_in_one_leaf([*GOLD, medal, rice, silver])[19:] == [True, False, False, True]


def test_an_article_of_another_category_stays_out_and_one_of_none_does_not():
    assert placed_in_one_leaf(GOLD, [1] * 18 + [2, 0]) == [True] * 18 + [False, True]


def test_the_lesser_of_two_subjects_in_a_leaf_stays_out():
    storms = [list(range(500, 516))] * 8
    assert placed_in_one_leaf(GOLD + storms) == [True] * 20 + [False] * 8


def test_crowding_counts_the_rows_that_say_the_same():
    held = rows.from_lists([[1, 2], [1, 2], [1, 2], [2, 3], [4]])
    _, (articles,) = vectors.narrow(vectors.as_matrix(held, np.ones(9)))
    assert vectors.crowding(articles) == pytest.approx([3.25, 3.25, 3.25, 1.75, 1])


def test_a_leaf_is_shown_only_if_most_of_it_has_one_subject():
    def sharing(words, count):
        return [[*range(words), *range(100 + 16 * n, 116 + 16 * n - words)] for n in range(count)]

    assert placed_in_one_leaf(sharing(4, 40)) == [True] * 40
    # One word in common ties so many rows together, but does not make a subject.
    assert placed_in_one_leaf(sharing(1, 40)) == [False] * 40
