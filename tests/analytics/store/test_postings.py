from datetime import date, timedelta

import numpy as np
import pytest

from analytics.findings.keywords import postings_stage
from analytics.methods import rows
from analytics.models import DayKeywords, StaleDay
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.store import month_postings, postings, table
from analytics.store.scope import Scope

FIRST = date(2025, 1, 28)
SCOPE = Scope.of_days(FIRST, FIRST + timedelta(7))
KEYWORDS = [1, 2, 257, 513, 900]  # three of them share a bucket


def save_day(offset, held_by_id):
    held = rows.from_lists(list(held_by_id.values()))
    articles = np.array([(id, 60, 1 + id % 2, 0) for id in held_by_id], ARTICLE_COLUMNS)
    day = FIRST + timedelta(offset)
    DayKeywords(day=day, articles=articles, head=held, top=held, held=held).save()
    StaleDay.add(["postings"], [day])


def assert_agrees_with_a_scan(scope=SCOPE):
    articles = table.load(scope)
    held = articles.held
    found = postings.holders(articles, [*KEYWORDS, 3])
    for keyword, positions in found.items():
        assert positions.tolist() == [n for n in range(held.size) if keyword in held.row(n)]
    assert len(found[1]) > 0


@pytest.fixture
def days(db):
    random = np.random.default_rng(0)
    for offset, ids in enumerate(random.permutation(np.arange(1, 81)).reshape(8, 10)):
        save_day(offset, {id: random.choice(KEYWORDS, id % 4, False) for id in sorted(ids)})


def test_before_and_after_indexing(days):
    assert_agrees_with_a_scan()
    assert sum(postings_stage.run()) == 8
    assert postings_stage.STAGE.backlog() == 0
    assert_agrees_with_a_scan()


def test_under_a_filter(days):
    list(postings_stage.run())
    assert_agrees_with_a_scan(Scope(SCOPE.start + timedelta(2), SCOPE.end, sources=frozenset([2])))


def test_a_changed_day_outranks_the_index(days):
    list(postings_stage.run())
    ids = DayKeywords.objects.get(day=FIRST).articles["id"]
    save_day(0, {**{id: [900] for id in ids}, 500: [1]})
    assert_agrees_with_a_scan()


def test_a_day_marked_during_the_work_stays_stale(db):
    StaleDay.add(["postings"], [FIRST])
    mark = StaleDay.objects.get()
    StaleDay.add(["postings"], [FIRST])
    mark.finish()
    assert postings_stage.STAGE.backlog() == 1


def test_months_kept_in_memory_follow_the_database(days, monkeypatch):
    monkeypatch.setattr(month_postings, "MOST_ROWS_READ", 0)
    list(postings_stage.run())
    assert_agrees_with_a_scan()
    save_day(0, {500: [1], 501: [257, 900]})
    list(postings_stage.run())
    assert_agrees_with_a_scan()
