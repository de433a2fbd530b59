from datetime import timedelta

import numpy as np
import pytest

from analytics.findings.appraisals.models import DayAppraisals
from analytics.findings.top_news.changes import changes
from analytics.findings.top_news.queries import row_with, top_news
from analytics.findings.top_news.ranking import Ranking
from analytics.findings.trends.period import Period
from analytics.findings.trends.rising_keywords import rising_keywords
from analytics.models import DayKeywords
from analytics.store.scope import Scope
from crawler.models import Article, Source

BROKE = ["airline", "earthquake", "swimmer", "market-fire"]


@pytest.fixture
def last_day(demo):
    return Period.load(Scope(demo.start - timedelta(days=1), demo.start))


def told(demo, rows):
    return [demo.pieces[row.headline.central.id].storyline for row in rows]


def test_each_breaking_event_is_one_row_of_its_own_articles(demo, last_day):
    rows = top_news(last_day)
    names = told(demo, rows)
    assert [names.count(name) for name in BROKE] == [1] * len(BROKE)
    for row, name in zip(rows, names, strict=True):
        assert row.spark[-1] == row.articles
        assert row_with(last_day, row.article_ids[-1]) == row
        assert {step.article.id for step in row.developments} < set(row.article_ids)
        if name in BROKE:
            assert set(row.article_ids) <= set(demo.article_ids(name))


@pytest.mark.parametrize("hours", [3, 24, 720])
def test_rows_share_no_article_and_keep_to_a_filter(demo, hours):
    source = Source.objects.first().id
    scope = Scope(demo.start - timedelta(hours=hours), demo.start, frozenset([source]))
    period = Period.load(scope)
    ids = [id for row in top_news(period) for id in row.article_ids]
    assert 0 < len(ids) == len(set(ids))
    assert set(ids) <= set(period.articles.id.tolist())


def test_by_rise_the_steepest_comes_first(last_day):
    times = [row.rise.times if row.rise else 0 for row in top_news(last_day, "rise")]
    assert times[0] > 0
    assert times == sorted(times, reverse=True)


def test_a_past_day_does_not_depend_on_the_days_after_it(demo):
    scope = Scope.of_days(*[demo.peak("typhoon")] * 2)
    before = top_news(Period.load(scope))
    DayKeywords.objects.filter(day__gt=scope.last_day).delete()
    assert told(demo, before)[0] == "typhoon"
    assert top_news(Period.load(scope)) == before


def test_there_are_rows_before_any_article_is_appraised(demo, last_day):
    DayAppraisals.objects.all().delete()
    assert set(BROKE) <= set(told(demo, top_news(Period.load(last_day.scope))))


def test_an_event_is_new_and_then_developing(demo):
    days = sorted({demo.pieces[id].published.date() for id in demo.article_ids("typhoon")})
    states = []
    for day in [days[0], demo.peak("typhoon"), days[-1] + timedelta(1)]:
        found = changes(Period.load(Scope.of_days(day, day)), is_whole=True)
        parts = {"new": found.new, "developing": [one.row for one in found.developing]}
        states.append([name for name, rows in parts.items() if "typhoon" in told(demo, rows)])
        assert all(one.before.central.day < day for one in found.developing)
    assert states == [["new"], ["developing"], []]


def test_what_nobody_follows_is_over_only_if_the_period_was_collected_whole(demo):
    days = [demo.start.date() - timedelta(back) for back in range(1, 30)]
    periods = (Period.load(Scope.of_days(day, day)) for day in days)
    period = next(period for period in periods if changes(period, is_whole=True).over)
    for row in changes(period, is_whole=True).over:
        assert row.headline.central.day == period.scope.first_day - timedelta(1)
        assert row.story not in period.stories.story
    assert not changes(period, is_whole=False).over


def test_rising_keywords_name_the_breaking_events_first(demo, last_day):
    found = rising_keywords(last_day, 10)
    assert len(found.overall) == 10
    assert all(one.rise.times >= 2 for one in found.overall)
    fire = demo.keyword("market-fire").split()[-1]
    assert any(fire in one.rise.keyword for one in found.overall[:5])
    for category, keywords in found.by_category.items():
        assert all(
            one.articles <= np.sum(last_day.articles.category == category) for one in keywords
        )


def test_a_day_of_reactions_is_headed_by_the_news_that_they_answer(demo):
    peak = demo.peak("typhoon")
    after = peak + timedelta(1)
    typhoon = demo.article_ids("typhoon")

    def row_and_changes():
        period = Period.load(Scope.of_days(after, after))
        [row] = [row for row in top_news(period) if row.headline.central.id in typhoon]
        return row, changes(period, is_whole=True), row_with(period, row.article_ids[0])

    own, _, _ = row_and_changes()
    assert own.headline.central.day == after
    Article.objects.filter(id__in=own.article_ids).update(title="Các nước chia buồn sau bão")
    row, found, opened = row_and_changes()
    assert row.headline.central.day == peak
    assert row.article_ids == own.article_ids == opened.article_ids
    assert row.headline not in [one.row.headline for one in found.developing]


def test_a_storyline_has_one_row_however_unlike_its_stories(last_day):
    ranking = Ranking.of(last_day)
    first, second = ranking.page()[:2]
    joined = Ranking.of(last_day)
    joined.storyline[np.isin(ranking.events.number, [first, second])] = 10_000
    assert np.count_nonzero(joined.events.storyline[joined.page()] == 10_000) == 1
