from dataclasses import replace
from datetime import date, datetime, timedelta
from urllib.parse import parse_qs, urlencode, urlsplit

import numpy as np
import pytest
from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods import rows
from analytics.models import DayKeywords
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.store.scope import UNCATEGORISED, Scope
from common import clock
from crawler.models import Category, Source
from trendsite.web import links
from trendsite.web.parameters import InputError
from trendsite.web.scope_bar import scope_bar
from trendsite.web.scope_form import ALL_DATES, TIME_PARAMETERS, Scoped, last_hours, with_context

NOW = datetime(2025, 11, 21, 7, 0, 30, tzinfo=clock.VIETNAM)
SEVEN = NOW.replace(second=0)


@pytest.fixture(autouse=True)
def at_seven_in_the_morning(db, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: NOW)


def publish(day, hour=12):
    none = rows.from_lists([[]])
    articles = np.array([(day.toordinal(), hour * 3600, 1, 0)], ARTICLE_COLUMNS)
    DayKeywords.objects.create(day=day, articles=articles, head=none, top=none, held=none)


def read(query, default_days=None):
    return Scoped.read(QueryDict(query)).scope_or(default_days)


def november(first, last=None):
    return Scope.of_days(date(2025, 11, first), date(2025, 11, last or first))


@pytest.mark.parametrize(
    ("query", "scope"),
    [
        ("day=2025-11-06", november(6)),
        ("from=2025-11-06&to=2025-11-09&day=&source=", november(6, 9)),
        ("from=2025-11-06", november(6, 10)),
        ("to=2025-11-06", november(2, 6)),
        ("from=2025-11-15", november(15)),
        ("hours=6", Scope(NOW - timedelta(hours=6), NOW)),
        ("at=2025-11-20T07:00", Scope(SEVEN - timedelta(2), SEVEN - timedelta(1))),
        ("at=2025-11-21 07:00&hours=3", Scope(SEVEN - timedelta(hours=3), SEVEN)),
    ],
)
def test_periods(query, scope):
    publish(date(2025, 11, 2))
    publish(date(2025, 11, 10))
    assert read(query) == scope


def test_opens_on_the_last_24_hours_only_if_they_have_articles():
    assert read("") == last_hours(24)
    publish(date(2025, 11, 20), hour=6)
    assert read("") == november(20)
    publish(date(2025, 11, 21), hour=6)
    assert read("") == last_hours(24)


def test_default_days_end_on_the_latest_day_and_stay_within_the_archive():
    publish(date(2025, 11, 2))
    publish(date(2025, 11, 10))
    assert read("", 3) == november(8, 10)
    assert read("", ALL_DATES) == november(2, 10)


def test_all_dates_can_be_read_back_despite_a_stray_old_article():
    publish(date(1970, 1, 1))
    publish(date(2025, 11, 10))
    scope = read("", ALL_DATES)
    assert read(urlsplit(links.link("home", scope)).query) == scope


def test_filters_by_id_host_or_name():
    source = Source.objects.create(name="Tin Sớm", host="tinsom.example")
    category = Category.objects.create(name="Cờ vua", english_name="Chess")
    for value in (source.id, "tinsom.example", "TIN SỚM"):
        assert read(f"source={value}").sources == {source.id}
    assert read("category=chess&category=0").categories == {category.id, UNCATEGORISED}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("day=6/11/2025", "must be a date such as"),
        ("day=2025-02-30", "must be a date such as"),
        ("day=9999-12-31", "years 1901 to 2100"),
        ("at=0001-01-01T00:00", "years 1901 to 2100"),
        ("at=yesterday", "must be a time"),
        ("from=2025-11-09&to=2025-11-06", "before it begins"),
        ("from=1950-01-01&to=2025-01-01", "at most 40 years"),
        ("hours=0", "from 1 to 168"),
        ("hours=169", "from 1 to 168"),
        ("hours=²", "from 1 to 168"),
        ("hours=" + "9" * 5000, "at most 200 characters"),
        ("day=2025-11-06&hours=3", "only one of"),
        ("source=nowhere%00.example", "no source"),
        ("category=99999999999999999999", "no category"),
        ("without=nothing", "no category"),
        ("province=Kumamoto", "no province"),
    ],
)
def test_bad_input_is_refused_with_the_reason(query, message):
    with pytest.raises(InputError, match=message):
        read(query)


@given(
    st.dates(date(2000, 1, 1), date(2024, 1, 1)),
    st.integers(0, 400),
    st.integers(0, 1439),
    st.integers(1, 168),
)
def test_a_link_reads_back_as_its_scope(first, days, minute, hours):
    end = clock.start_of(first) + timedelta(minutes=minute)
    for period in (Scope.of_days(first, first + timedelta(days)), last_hours(hours, end)):
        scope = replace(period, categories=frozenset([UNCATEGORISED]), without=frozenset([0]))
        scope = replace(scope, provinces=frozenset(["Huế", "TP HCM"]))
        assert read(urlsplit(links.link("articles", scope)).query) == scope


TIME_VALUES = st.text(max_size=12) | st.dates().map(str) | st.integers(-1, 200).map(str)
TIME_VALUES |= st.datetimes().map(lambda moment: moment.isoformat(timespec="minutes"))


@given(st.dictionaries(st.sampled_from(TIME_PARAMETERS), TIME_VALUES, max_size=2))
def test_any_address_gives_a_period_within_the_limit_or_a_reason(values):
    try:
        scope = read(urlencode(values))
    except InputError as error:
        assert str(error)
    else:
        assert timedelta(0) < scope.end - scope.start <= timedelta(days=ALL_DATES)


def test_hours_that_end_now_stay_relative_in_links():
    assert (
        links.link("articles", last_hours(6), keyword="a&b") == "/articles/?hours=6&keyword=a%26b"
    )


def test_earlier_and_later_step_by_the_period_and_keep_the_rest(rf):
    publish(date(2025, 11, 2))
    publish(date(2025, 11, 10))
    bar = scope_bar(rf.get("/?from=2025-11-05&to=2025-11-07&n=5&page=3"), november(5, 7), False)
    assert parse_qs(urlsplit(bar["earlier"]).query) == {
        "from": ["2025-11-02"],
        "to": ["2025-11-04"],
        "n": ["5"],
    }
    assert "from=2025-11-08&to=2025-11-10" in bar["later"]
    whole = scope_bar(rf.get("/"), november(2, 10), False)
    assert not whole["earlier"]
    assert not whole["later"]


def test_a_short_period_is_drawn_among_the_weeks_around_it():
    publish(date(2025, 1, 1))
    publish(date(2025, 11, 10))
    assert with_context(november(6)) == Scope.of_days(date(2025, 9, 11), date(2025, 11, 10))
    assert with_context(november(1, 20)) == november(1, 20)


@pytest.mark.parametrize("url", ["javascript:alert(1)", " data:text/html,x", "//a.example/", ""])
def test_only_web_addresses_are_linked(url):
    assert links.outlet_link(url) == ""


def test_only_the_demo_links_to_mirrors(settings):
    settings.MIRRORS = {"tinsom.example": "http://127.0.0.1:8971"}
    url = "https://tinsom.example/a.html"
    assert links.outlet_link(url) == url
    settings.DEMO = True
    assert links.outlet_link(url) == "http://127.0.0.1:8971/a.html"
