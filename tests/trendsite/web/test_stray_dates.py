"""One article with a wild date must not move the pages away from the news."""

from datetime import date, timedelta

import pytest

from analytics.pipeline import runner
from tests.analytics.findings.newsroom import DAY, publish
from trendsite.web.files.datasets import Export
from trendsite.web.scope_form import ALL_DATES, Scoped, with_context

DAYS = [DAY + timedelta(n) for n in range(20)]
STRAYS = [date(2000, 1, 1), DAY + timedelta(200)]


@pytest.fixture
def archive(db):
    for day in DAYS * 6 + STRAYS:
        publish("Mưa lớn ở Huế", day=day)
    runner.run_fresh()


def test_defaults_and_charts_follow_the_news_while_lists_and_exports_keep_everything(archive):
    assert Scoped().scope_or(None).days == DAYS[-1:]
    assert Scoped().scope_or(91).days == DAYS
    everything = Scoped().scope_or(ALL_DATES)
    assert [everything.first_day, everything.last_day] == STRAYS
    assert with_context(everything).days == DAYS
    assert [day.first_day for day in Export().each_day()] == sorted(DAYS + STRAYS)
