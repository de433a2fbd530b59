from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.findings.bursts.burst_map import major_bursts
from analytics.findings.bursts.queries import explain, timeline
from analytics.findings.keywords.queries import find_keyword
from analytics.findings.trends.queries import front_page
from analytics.models import DayKeywords
from analytics.store import table
from analytics.store.scope import Scope, analysed_span
from crawler.models import Source


def last_day_of(demo):
    return Scope(demo.start - timedelta(days=1), demo.start)


def test_each_breaking_storyline_is_one_row_under_one_of_its_headlines(demo):
    trends = front_page(last_day_of(demo)).rising
    named = [demo.pieces[trend.headline.central.id].storyline for trend in trends]
    assert [named.count(storyline) for storyline in demo.rising] == [1] * len(demo.rising)
    for trend, storyline in zip(trends, named, strict=True):
        of_storyline = set(trend.article_ids) & set(demo.article_ids(storyline))
        assert len(of_storyline) >= 0.8 * trend.articles
        assert trend.spark[-1] == trend.articles


def test_no_article_is_in_two_rows(demo):
    scope = last_day_of(demo)
    page = front_page(scope)
    ids = [id for trend in page.rising + page.ongoing for id in trend.article_ids]
    assert len(ids) == len(set(ids))
    assert set(ids) <= set(table.load(scope).id.tolist())


def test_a_past_day_does_not_depend_on_the_days_after_it(demo):
    day = demo.peak("typhoon")
    before = front_page(Scope.of_days(day, day))
    DayKeywords.objects.filter(day__gt=day).delete()
    assert before.rising
    assert front_page(Scope.of_days(day, day)) == before


def test_the_first_days_have_no_baseline(demo):
    first, _ = analysed_span()
    page = front_page(Scope.of_days(first, first + timedelta(1)))
    assert (page.has_baseline, page.rising) == (False, [])


def test_a_filter_leaves_only_its_articles(demo):
    scope = replace(last_day_of(demo), sources=frozenset([Source.objects.first().id]))
    page = front_page(scope)
    assert page.rising
    assert {trend.outlets for trend in page.rising + page.ongoing} == {1}


@pytest.fixture
def typhoon(demo):
    return find_keyword(demo.keyword("typhoon"))


def test_a_burst_covers_its_event_and_names_its_story(demo, typhoon):
    scope, peak = Scope.of_days(*analysed_span()), demo.peak("typhoon")
    line = timeline(scope, typhoon.id)
    burst = line.bursts[0]
    assert burst.start <= peak <= burst.end
    during = slice(line.days.index(burst.start), line.days.index(burst.end) + 1)
    assert burst.articles == sum(line.articles[during])
    [why] = explain(scope, typhoon.id, [burst])
    assert why.headline.central.id in demo.article_ids("typhoon")
    assert why.points > 0
    assert typhoon.text not in why.trendy_keywords != []
    assert timeline(scope.over(peak, peak), typhoon.id).bursts[0] == burst


def test_the_map_has_one_bar_for_the_typhoon(demo, typhoon):
    name = typhoon.text.split()[-1]
    bars = major_bursts(Scope.of_days(*analysed_span()))
    [bar] = [bar for bar in bars if any(name in text for text in [bar.keyword, *bar.companions])]
    assert bar.burst.start <= demo.peak("typhoon") <= bar.burst.end


def test_a_filtered_map_has_the_bursts_of_the_filtered_articles(demo):
    whole = Scope.of_days(*analysed_span())
    scope = replace(whole, sources=frozenset([int(table.load(whole).source[-1])]))
    bars = major_bursts(scope)
    assert bars
    for bar in bars:
        own = timeline(scope, find_keyword(bar.keyword).id).bursts
        assert (bar.burst.start, bar.burst.end, bar.articles) in [
            (burst.start, burst.end, burst.articles) for burst in own
        ]
