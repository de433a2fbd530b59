import pytest

from analytics.findings.storylines import queries
from analytics.findings.storylines.columns import storyline_groups
from analytics.models import BlockRule
from analytics.store import table
from analytics.store.scope import Scope
from tests.analytics.findings.storylines.season import day, whole_season


@pytest.fixture
def season(db):
    return whole_season()


def test_a_storyline_holds_only_what_is_visible_and_in_scope(season):
    fire, lekima = season.id_of("fire"), season.id_of("Lekima lands")
    BlockRule.objects.create(kind="source", source=season.sources[0])
    groups = storyline_groups(table.load(Scope.of_days(day(2), day(3))))
    assert [(id, len(places)) for id, places in groups.items()] == [(fire, 8), (lekima, 4)]
    found = queries.one_storyline(fire)
    told = [step.article for step in found.developments()]
    assert len(found.articles) == 8
    assert told and all(article.source_id != season.sources[0].id for article in told)


def test_who_broke_it_is_each_outlets_first_report(season):
    reports = queries.one_storyline(season.id_of("fire")).first_reports()
    assert [report.article.id for report in reports] == season.articles["fire"][:3]
