from datetime import date, timedelta
from importlib import import_module

import numpy as np
import pytest
from django.apps import apps

from analytics.findings.storylines.columns import as_changes
from analytics.findings.storylines.models import DayStorylines
from analytics.findings.topics import stage
from analytics.methods import rows
from analytics.models import DayKeywords, StaleDay, Topic, WeekTopics
from analytics.models.days import filing_day
from analytics.models.keywords import ARTICLE_COLUMNS

MONDAY = date(2025, 9, 1)
USUAL = {1: 10, 2: 8, 3: 6}


def file_day(offset, sizes=USUAL):
    """An article's id ends in its subject."""
    day, rng = MONDAY + timedelta(days=offset), np.random.default_rng(offset + 1000)
    subjects = np.repeat(list(sizes), list(sizes.values()))
    articles = np.zeros(len(subjects), ARTICLE_COLUMNS)
    articles["id"] = (offset + 1000) * 10_000 + 10 * np.arange(len(subjects)) + subjects
    held = rows.from_lists([100 * s + rng.choice(20, 8, replace=False) for s in subjects])
    counts = np.ones(len(held.values))
    DayKeywords(day=day, articles=articles, head=held, top=held, held=held, counts=counts).save()
    StaleDay.add(["topics"], [day])


def leaves_by_subject(week):
    places = WeekTopics.objects.get(week=MONDAY + timedelta(weeks=week)).places
    subjects = places["id"] % 10
    return {s: set(places["leaf"][subjects == s].tolist()) for s in set(subjects.tolist())}


@pytest.fixture
def first_week(db, monkeypatch):
    monkeypatch.setattr("analytics.findings.topics.fitting.MOST_LEAVES", 3)
    for day in range(7):
        file_day(day)
    assert stage.STAGE.backlog() == sum(stage.run()) == 7
    found = leaves_by_subject(0)
    assert len(set.union(*found.values())) == 3
    return found


def test_ids_stay_put_as_a_week_fills(first_week):
    newcomer = set()
    for day in range(7, 14):
        file_day(day, {1: 10, 2: 8, 4: 9})
        sum(stage.run())
        found = leaves_by_subject(1)
        assert (found[1], found[2]) == (first_week[1], first_week[2])
        newcomer |= found[4] - set.union(*first_week.values(), {0})
    assert found[4] == newcomer
    assert len(newcomer) == 1
    assert stage.STAGE.backlog() == 0


def test_back_filled_weeks_inherit_ids_and_leave_later_weeks_alone(first_week):
    before = WeekTopics.objects.get().profile_weights.tolist()
    for day in range(-21, 0):
        file_day(day)
    sum(stage.run())
    assert [leaves_by_subject(week) for week in (-3, -2, -1, 0)] == [first_week] * 4
    assert WeekTopics.objects.get(week=MONDAY).profile_weights.tolist() == before
    assert Topic.objects.count() == 3


def test_a_topic_that_returns_has_its_id_again(first_week):
    for day in range(7, 28):
        file_day(day, USUAL if day >= 21 else {1: 10, 2: 8, 4: 9})
    sum(stage.run())
    assert not leaves_by_subject(2)[4] & first_week[3]
    assert leaves_by_subject(3) == first_week


def test_a_late_article_joins_the_tree_as_it_stands(first_week):
    file_day(3, {**USUAL, 3: 7})
    sum(stage.run())
    tree = WeekTopics.objects.get()
    assert (tree.fitted, len(tree.places), tree.leaves["articles"].sum()) == (168, 169, 169)
    assert leaves_by_subject(0) == first_week


def test_an_emptied_week_loses_its_tree_and_undated_articles_get_none(first_week):
    DayKeywords.objects.all().delete()
    StaleDay.add(["topics"], [MONDAY, filing_day(5, None)])
    assert sum(stage.run()) == 2
    assert not WeekTopics.objects.exists()


def test_a_lone_article_neither_fails_nor_holds_back_the_next_week(db):
    file_day(0, {1: 1})
    for day in range(7, 10):
        file_day(day)
    sum(stage.run())
    assert leaves_by_subject(0) == {1: {0}}
    assert len(set.union(*leaves_by_subject(1).values())) == 3


def test_a_day_waits_for_its_stories(db):
    file_day(0)
    StaleDay.add(["stories"], [MONDAY])
    assert stage.STAGE.backlog() == sum(stage.run()) == 0
    StaleDay.objects.filter(stage="stories").delete()
    assert sum(stage.run()) == 1


def test_a_storyline_is_in_one_leaf(first_week):
    ids = WeekTopics.objects.get().places["id"]
    storyline = np.r_[ids[ids % 10 == 1], ids[ids % 10 == 2][:5]]
    DayStorylines.objects.create(day=MONDAY, changes=as_changes(storyline, 7), checksum=0)
    StaleDay.add(["topics"], [MONDAY])
    sum(stage.run())
    places = WeekTopics.objects.get().places
    assert set(places["leaf"][np.isin(places["id"], storyline)].tolist()) == first_week[1]


def test_an_upgrade_fits_every_week_again_and_subjects_keep_their_ids(first_week):
    for day in range(7, 21):
        file_day(day)
    sum(stage.run())
    # In its stored tree, the middle week had other ids than its neighbours.
    middle = WeekTopics.objects.get(week=MONDAY + timedelta(weeks=1))
    middle.leaves = middle.leaves.copy()
    middle.leaves["id"] += 100
    middle.save()
    import_module("analytics.migrations.0013_fit_topics_again").outdate_topics(apps, None)
    assert sum(stage.run()) == 21
    assert set(WeekTopics.objects.values_list("fitted", flat=True)) == {168}
    assert leaves_by_subject(0) == first_week
    assert leaves_by_subject(1) == {s: {id + 100 for id in ids} for s, ids in first_week.items()}
