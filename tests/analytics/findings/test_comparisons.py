from dataclasses import replace
from datetime import date, datetime

import pytest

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
    assert flood.values(as_share=True) == [0, 0, None, 33.33, 0]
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


def test_limits():
    with pytest.raises(QueryError, match="up to 5"):
        compare(DAYS, STORM * 6)
    with pytest.raises(QueryError, match="or one across"):
        compare(DAYS, STORM * 2, across="outlets")
    with pytest.raises(QueryError, match="at most 31 days"):
        compare(DAYS.over(date(2025, 1, 1), date(2025, 2, 1)), STORM, step="hour")
