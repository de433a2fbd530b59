from dataclasses import replace
from datetime import date, datetime
from urllib.parse import urlencode

import pytest
from lxml import etree

from analytics.findings.comparisons.comparison import compare
from analytics.findings.keywords import phrases_stage
from analytics.findings.keywords import stage as keywords
from analytics.findings.names import mentions_stage, variants_stage
from analytics.findings.names import stage as names_stage
from analytics.findings.search import stage as search
from analytics.findings.search.matching import parse
from analytics.findings.words import stage as words
from analytics.store.scope import QueryError, Scope
from common import clock
from crawler.models import CollectedDay, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

DAYS = Scope.of_days(date(2025, 10, 30), date(2025, 11, 3))  # Thursday to Monday
STORM = [parse("bão")]


def article(title, month, day, hour=None, body=""):
    published = datetime(2025, month, day, hour or 0, tzinfo=clock.VIETNAM)
    return ArticleFields(title=title, body=body, published=published, time_known=hour is not None)


@pytest.fixture
def outlets(db):
    """One has bodies and the other has none. Nobody collected on 1 November."""
    whole, heads = (Source.objects.create(host=f"{n}.example", name=n) for n in ("whole", "heads"))
    store(
        whole,
        [
            article("Bão hình thành", 10, 30, 0, "Gió mạnh."),
            article("Rau tăng giá", 10, 31, 23, "Vì bão."),
            article("Bão gây lũ", 11, 2, 23, "Nước lên."),
            article("Chợ mở lại", 11, 3, 0, "Đông khách."),
        ],
    )
    store(heads, [article("Bão đổ bộ", 11, 2), article("Sau bão", 11, 2, 7)])
    CollectedDay.add(whole, [day for day in DAYS.days if day.day != 1])
    CollectedDay.add(heads, [date(2025, 11, 2), date(2025, 11, 3)])
    for stage in (
        words,
        search,
        mentions_stage,
        variants_stage,
        names_stage,
        phrases_stage,
        keywords,
    ):
        list(stage.run())
    return whole, heads


def test_steps_follow_the_calendar_in_vietnam_and_a_gap_is_no_zero(outlets):
    storm, flood = compare(DAYS, [*STORM, parse("lũ")]).sides
    assert storm.values(as_share=False) == [1, 0, None, 3, 0]
    assert flood.values(as_share=True) == [0, 0, None, 33.3333, 0]
    assert storm.peak(as_share=False) == 3
    [weekly] = compare(DAYS, STORM, step="week").sides
    assert (weekly.counts, weekly.totals, weekly.uncollected) == ([4, 0], [5, 1], [1, 0])
    [monthly] = compare(DAYS, STORM, step="month").sides
    assert (monthly.counts, monthly.totals) == ([1, 3], [2, 4])

    hourly = compare(DAYS, STORM, step="hour")
    [side] = hourly.sides
    assert [hour for hour, n in enumerate(side.counts) for _ in range(n)] == [0, 79, 95]
    assert (side.untimed, len(hourly.matches_in(side, 95))) == (1, 1)


def test_outlets_are_compared_on_the_text_that_all_of_them_have(outlets):
    fair = compare(DAYS, STORM, across="outlets")
    assert (fair.fields, fair.uneven) == ("head", True)
    assert {side.label: (side.count, side.total, side.values(False)) for side in fair.sides} == {
        "whole": (2, 4, [1, 0, None, 1, 0]),
        "heads": (2, 2, [None, None, None, 2, 0]),
    }
    assert compare(DAYS, STORM, fields="all").sides[0].count == 5
    alone = compare(replace(DAYS, sources=frozenset([outlets[0].id])), STORM)
    assert (alone.fields, alone.uneven, alone.sides[0].count) == ("all", False, 3)


def test_the_other_period_is_the_one_before_or_any_as_long(outlets):
    scope = Scope.of_days(date(2025, 11, 2), date(2025, 11, 3))
    now, before = compare(scope, STORM, across="periods", step="day").sides
    assert (now.values(False), before.values(False)) == ([3, 0], [0, None])
    _, other = compare(scope, STORM, across="periods", step="day", against=date(2025, 10, 30)).sides
    assert (other.label, other.counts) == ("2025-10-30 – 2025-10-31", [1, 0])


def test_a_month_is_set_against_the_whole_month_before(outlets):
    november = Scope.of_days(date(2025, 11, 1), date(2025, 11, 30))
    for asked in ({}, {"against": date(2025, 10, 1)}):
        _, october = compare(november, STORM, across="periods", **asked).sides
        assert (october.label, october.counts[29:]) == ("2025-10-01 – 2025-10-31", [1, 0])
    monthly = compare(november, STORM, across="periods", step="month")
    assert [side.counts for side in monthly.sides] == [[3], [1]]


def test_periods_of_any_lengths_and_the_last_day_of_the_longer(outlets, client):
    address = "/compare/?q=bão&across=periods&from=2025-11-02&to=2025-11-03&against=2025-10-28"
    page = client.get(f"{address}&against_to=2025-10-31&peak=2025-10-30")
    short, long = page.context["sides"]
    assert ("why" in short, long["why"]["count"]) == (False, 1)
    assert [line["x"] for line in page.context["chart"].figure["data"]] == [[1, 2], [1, 2, 3, 4]]
    assert client.get(f"{address}&against_to=2025-10-27").status_code == 400


def test_a_period_before_the_archive_is_not_collected(outlets, client):
    page = client.get("/compare/?q=bão&across=periods&from=2025-10-01&to=2025-10-31")
    assert [shown["side"].is_collected for shown in page.context["sides"]] == [True, False]
    assert "Not collected" in page.text and "29 days not fully collected" in page.text
    assert ">0%<" not in page.text and "No articles match" not in page.text
    for path in ("compare", "search"):
        text = client.get(f"/{path}/?q=bão&day=2025-09-01").text
        assert "Not collected" in text and "No articles match" not in text


def test_matches_without_a_time_are_no_zero_by_the_hour(outlets, client):
    day = DAYS.over(date(2025, 11, 2), date(2025, 11, 2))
    [side] = compare(day, [parse("đổ bộ")], step="hour").sides
    assert (side.count, set(side.values(False)), set(side.values(True))) == (1, {None}, {None})
    assert (compare(day, [parse("đổ bộ")]).step, compare(day, STORM).step) == ("day", "hour")
    text = client.get("/compare/?q=đổ bộ&day=2025-11-02&by=hour").text
    assert "No time of day" in text and "No articles match" not in text


@pytest.mark.parametrize(
    ("dates", "earlier"),
    [
        ("from=2025-11-01&to=2025-11-30", "from=2025-10-01&to=2025-10-31"),
        ("from=2025-12-01&to=2026-01-31", "from=2025-10-01&to=2025-11-30"),
        ("from=2025-11-02&to=2025-11-30", "from=2025-10-04&to=2025-11-01"),
    ],
)
def test_the_arrows_step_by_whole_months(outlets, client, dates, earlier):
    assert client.get(f"/compare/?{dates}").context["earlier"] == f"/compare/?{earlier}"
    assert (
        client.get(f"/compare/?{earlier}").context["scope"].stepped(1)
        == (client.get(f"/compare/?{dates}").context["scope"])
    )


def test_an_operator_in_lower_case_gets_a_hint(outlets, client):
    for typed in ("lũ or chợ", "lũ hoặc chợ"):
        hint = client.get("/search/", {"q": typed}).context["alternatives"][0]
        assert (hint.search.query.text, hint.articles) == ("lũ OR chợ", 2)
        assert "lũ OR chợ" in client.get("/compare/", {"q": typed}).text
    assert not any(parse(text).with_operators for text in ('"now or never"', "or lũ", "a OR b"))


def test_the_masthead_search_keeps_what_the_reader_chose(outlets, client):
    def kept(address):
        fields = etree.HTML(client.get(address).text).xpath("//form[@class='lookup']/*[@value]")
        return {field.get("name"): field.get("value") for field in fields}

    chosen = {"from": "2025-10-30", "to": "2025-11-02", "source": "whole"}
    assert kept(f"/compare/?q=bão&by=day&{urlencode(chosen)}") == chosen
    assert kept("/compare/?q=bão") == kept("/compare/?day=never") == {}


def test_limits():
    with pytest.raises(QueryError, match="up to 5"):
        compare(DAYS, STORM * 6)
    with pytest.raises(QueryError, match="or one across"):
        compare(DAYS, STORM * 2, across="outlets")
    with pytest.raises(QueryError, match="at most 31 days"):
        compare(DAYS.over(date(2025, 1, 1), date(2025, 2, 1)), STORM, step="hour")
