from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.findings.keywords import queries
from analytics.models import Alias
from analytics.store import table
from analytics.store.scope import UNCATEGORISED, Scope
from crawler.models import Category, Section
from tests.analytics.findings.newsroom import DAY, analyse, publish

pytestmark = pytest.mark.django_db

SCOPE = Scope.of_days(DAY, DAY)


def figures(ranked):
    return [(keyword.text, keyword.points, keyword.articles) for keyword in ranked]


@pytest.fixture
def farming():
    first = publish("Về Zentra", "Zentra và điện ảnh.")
    category = Category.objects.create(name="Nghề nông")
    section = Section.objects.create(source=first.source, name="nong", category=category)
    for crop in ("hồ tiêu", "sầu riêng"):
        publish("Về Zentra", f"Zentra và {crop}.", section=section)
    publish("Về Zentra", day=DAY + timedelta(days=1))
    analyse()
    return category.id


def test_points_and_counts_overall_and_by_category(farming):
    assert figures(queries.top_keywords(SCOPE, 1)) == [("Zentra", 3, 3)]
    two_days = SCOPE.over(DAY, DAY + timedelta(days=1))
    assert figures(queries.top_keywords(two_days, 5))[0] == ("Zentra", 20, 4)
    by_category = queries.rankings(queries.ranked_table(SCOPE, 3, "background"), 3).by_category
    assert figures(by_category[UNCATEGORISED]) == [("Zentra", 3, 1), ("điện ảnh", 2, 1)]
    assert set(figures(by_category[farming])) == {
        ("Zentra", 6, 2),
        ("hồ tiêu", 2, 1),
        ("sầu riêng", 2, 1),
    }


def test_a_one_day_idf_demotes_what_the_whole_category_is_about(farming):
    found = queries.top_keywords(replace(SCOPE, categories=frozenset({farming})), 1, idf="day")
    assert figures(found) in ([("hồ tiêu", 1, 1)], [("sầu riêng", 1, 1)])


def test_an_articles_keywords_come_best_first(farming):
    found = queries.article_keywords(table.load(SCOPE), 2)
    assert [*found.values()] == [["Zentra", crop] for crop in ("điện ảnh", "hồ tiêu", "sầu riêng")]


@pytest.mark.parametrize("idf", ["background", "day"])
def test_an_empty_scope_has_none_and_n_is_checked(idf):
    assert queries.top_keywords(SCOPE, 10, idf) == []
    assert queries.rankings(queries.ranked_table(SCOPE, 10, idf), 10).by_category == {}
    with pytest.raises(ValueError, match="from 1 to 50"):
        queries.top_keywords(SCOPE, 51, idf)


def test_a_keyword_is_found_however_it_is_typed():
    Alias.objects.create(text="bão số 10", keyword="Bualoi", first=DAY, last=DAY)
    publish("Về AI, hòa bình và bão số 10 ở TP.HCM", "Ở Hòa Bình.")
    analyse()
    expected = {
        " tphcm ": "TP HCM",
        "sài gòn": "TP HCM",
        "ai": "AI",
        "hoà bình": "hòa bình",
        "Hoà Bình": "Hòa Bình",
        "Bão số 10": "Bualoi",
    }
    assert {text: queries.find_keyword(text).text for text in expected} == expected
    for text in ("", "?", "\0", "\ud800", "của", "x" * 10_000):
        assert queries.find_keyword(text) is None
