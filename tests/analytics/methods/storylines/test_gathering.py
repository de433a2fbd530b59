from collections import Counter

import numpy as np
import pytest

from analytics.methods import rows
from analytics.methods.storylines import opening, pairs, profiles
from analytics.methods.storylines.gathering import Window, gather
from analytics.methods.storylines.waves import new_wave
from analytics.methods.storylines.weights import Weights, weigh
from analytics.text.senses import Sense

WORDS = 30
NONE = np.zeros(WORDS, int)
NEPAL, LEAGUE, COACH, PREMIER, LEADER, U17, PERU = 0, 9, 10, 11, 12, 13, 14
SENSES = NONE.copy()
SENSES[[LEAGUE, PREMIER, LEADER]] = Sense.RECURRING, Sense.OFFICE, Sense.PERSON
SENSES[U17] = Sense.SQUAD


def window(*stories):
    """Each story is its storyline, its keywords and the ages of its articles."""
    articles = [
        (story, storyline, keywords, age)
        for story, (storyline, keywords, ages) in enumerate(stories, start=1)
        for age in ages
    ]
    story, storyline, keywords, age = zip(*articles, strict=True)
    nobody, words = np.zeros(len(age), bool), np.arange(WORDS)
    weights = Weights(np.full(WORDS, 3.0), np.full(WORDS, 6.0))
    source, unfit = np.arange(len(age)) % 3, np.zeros(len(age))
    sport = np.array([COACH in own for own in keywords])
    columns = (
        np.array(age),
        np.array(story),
        source,
        unfit,
        sport,
        nobody,
        np.array(storyline),
        nobody,
    )
    return Window(
        rows.from_lists(keywords), weights, np.isin(words, [NEPAL, PERU]), SENSES, *columns
    )


def gathered(*stories, young=(), curated=(), chance=1):
    """By a judge that gives any two things this chance of being one event."""
    found = gather(window(*stories), young, curated, lambda rows, *_: np.full(len(rows), chance))
    return Counter(found.storyline.tolist()), found.merges


def test_a_name_alone_does_not_revive_a_storyline():
    protests = (1, [NEPAL, 1, 2], [20, 21, 22] * 7)
    match, more_protests = (1, [NEPAL, 3, 4], [0, 1] * 7), (1, [NEPAL, 1, 2], [0, 1] * 7)
    assert sorted(gathered(protests, match)[0].values()) == [14, 21]
    assert gathered(protests, more_protests)[0] == {1: 35}


def test_the_tail_of_an_old_storyline_is_not_merged_into_a_new_one():
    both = (1, [1, 2], [0, 1, 2] * 4), (2, [1, 2, 3, 4], [0, 1] * 20)
    assert gathered(*both, young={2}, chance=0.8)[1] == {}
    assert gathered(*both, young={2}, chance=0.95)[1] == {2: 1}
    assert gathered(*both, young={1, 2}, chance=0.8)[1] == {2: 1}
    assert gathered(*both, young={1, 2}, curated={1, 2})[1] == {}


@pytest.mark.parametrize(("place", "merges"), [(NEPAL, {2: 1}), (PERU, {})])
def test_a_storyline_that_resumes_in_the_same_words_is_one_only_in_the_same_place(place, merges):
    flood = list(range(1, 9))
    both = (1, [NEPAL, *flood], [20, 21, 22] * 4), (2, [place, *flood], [0, 1] * 20)
    assert gathered(*both, young={2}, chance=0.1)[1] == merges


@pytest.mark.parametrize(("keywords", "joins"), [([NEPAL, 5], False), ([NEPAL, 1, 5], True)])
def test_a_late_story_needs_more_than_the_name(keywords, joins):
    found = gathered((1, [NEPAL, 1, 2], [10, 11] * 9), (0, keywords, [0]), chance=0.5)[0]
    assert found[1] == 18 + joins


@pytest.mark.parametrize(
    ("own", "other", "joins"),
    [([], [], True), ([], [COACH], False), ([COACH, U17], [COACH], False), ([U17], [U17], True)],
)
def test_sport_joins_only_sport_of_the_same_squad(own, other, joins):
    found = gathered((1, [NEPAL, 1, *own], [0, 1] * 9), (0, [NEPAL, 1, *other], [0]))[0]
    assert found[1] == 18 + joins


@pytest.mark.parametrize(("role", "storylines"), [(PREMIER, 2), (3, 1)])
def test_a_leader_does_not_join_his_visits(role, storylines):
    visits = (0, [role, LEADER, 1], [2, 3] * 8), (0, [role, LEADER, 2], [0, 1] * 8)
    assert len(gathered(*visits)[0].keys() - {0}) == storylines


@pytest.mark.parametrize(
    ("keywords", "ages", "opens"),
    [
        ([1, 2], [0, 1] * 7, True),
        ([1, 2], [0, 1] * 6, False),
        ([1, 2], [0] * 20, False),
        ([1, LEAGUE], [0, 1] * 9, False),
    ],
)
def test_a_storyline_needs_enough_articles_on_two_days_and_no_league(keywords, ages, opens):
    assert (0 not in gathered((0, keywords, ages))[0]) == opens


EVENT = {"core": 8, "others": 0, "ages": [0, 1], "outlets": [0, 1], "unfit": 0.1, "rest": [0, 1]}


@pytest.mark.parametrize(
    ("differs", "opens"),
    [
        ({}, True),
        ({"unfit": 0.9}, False),
        ({"core": 1}, True),
        ({"ages": range(7)}, True),
        ({"core": 1, "ages": range(7), "others": 30}, False),
        ({"outlets": [0]}, False),
        ({"outlets": [0], "rest": [0]}, True),
    ],
    ids=["event", "promotion", "diffuse", "slow", "theme", "one outlet's", "the only outlet"],
)
def test_a_storyline_needs_the_signs_of_an_event(differs, opens):
    """It has 14 articles. Of 40 more, `others` hold its keyword."""
    case, each = EVENT | differs, np.arange(54)
    held = rows.from_lists([[1] if n < 14 + case["others"] else [2] for n in each])
    articles = profiles.of_articles(held, np.resize(case["ages"], 54), *np.zeros((2, 54)), WORDS)
    group, burst = np.where(each < 14, 0, -1), np.full(WORDS, 3.0)
    source = np.append(np.resize(case["outlets"], 14), np.resize(case["rest"], 40))
    story = np.where(each < case["core"], 0, each)
    reports = opening.Reports(group, story, source, np.full(54, case["unfit"]))
    words = profiles.vocabulary(articles, Weights(burst, burst), NONE > 0, NONE)
    found = opening.are_events(articles.grouped(group, 1), reports, words)
    assert found.tolist() == [opens]


@pytest.mark.parametrize(
    ("volume", "length"),
    [
        ([9, 6, 0, 0, 0, 2, 20, 5], 2),
        ([9, 6, 7, 5, 8, 9, 20, 5], 0),
        ([3, 1, 0, 0, 0, 2, 20, 5], 0),
    ],
)
def test_a_new_wave_follows_a_lull(volume, length):
    assert new_wave(np.array(volume + [0] * 20)) == length


def test_two_common_words_burst_as_a_pair():
    government, closes = 0, 1
    usual = [[government, 2], [closes, 3]] * 20
    days = [usual] * 39 + [usual[:20] + [[government, closes], [closes, government]] * 10]
    history = rows.from_lists([article for day in days for article in day])
    ages, today = np.repeat(np.arange(40)[::-1], 40), rows.from_lists(days[-1])
    weights = weigh(history, ages, np.arange(4))
    terms, found = pairs.with_bursting(
        today, weights, pairs.hashes(today), pairs.hashes(history), ages
    )
    assert weights.burst.max() < 0.2
    assert found.burst[4:] == pytest.approx([np.log(21)])
    assert [terms.row(n).tolist() for n in (0, 20, 21)] == [[0, 2], [0, 1, 4], [1, 0, 4]]
