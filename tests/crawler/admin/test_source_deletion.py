import pytest

from analytics.findings.blocks import editing
from analytics.models import BlockRule, DayKeywords
from analytics.pipeline import runner as analysis
from common import leases
from crawler import runner
from crawler.models import Article, CollectedDay, Source
from tests.blocking import BETTING, BOMB, FLOWERS, NOON, PUMP, shown


@pytest.fixture
def source(betting_news):
    return Source.objects.get(host="a.example")


def ask(method, source):
    url = f"/admin/crawler/source/{source.id}/delete/"
    return method(url, headers={"Accept-Language": "en"}, follow=True).text


def test_a_source_goes_with_its_articles_and_their_findings(admin_client, source):
    CollectedDay.add(source, [NOON.date()])
    assert "leave every page and figure: 3." in ask(admin_client.get, source)
    assert shown() == {BETTING, BOMB, PUMP, FLOWERS}
    assert "is deleted, with its articles: 3" in ask(admin_client.post, source)
    assert not Source.objects.filter(id=source.id).exists()
    assert not CollectedDay.objects.exists()
    at_once = DayKeywords.objects.get()
    assert at_once.articles["id"].tolist() == [Article.objects.get().id]
    analysis.run_fresh()
    assert DayKeywords.objects.get().held.values.tolist() == at_once.held.values.tolist()
    assert shown() == {FLOWERS}


def test_a_rule_or_a_running_crawl_stops_it_before_any_article_goes(admin_client, source):
    with leases.hold(runner.lease_name(source.id), wait=False):
        assert "being crawled" in ask(admin_client.post, source)
    editing.put(BlockRule(kind="source", source=source), "admin")
    assert "Source: a.example" in ask(admin_client.post, source)
    assert source.article_set.count() == 3
