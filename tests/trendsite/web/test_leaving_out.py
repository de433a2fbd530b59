"""Leaving categories out, wherever a scope is used."""

import json
from datetime import date

import pytest
from django.core.management import call_command
from lxml import etree

from analytics.findings.categories import editing
from analytics.findings.keywords import stage as keywords
from analytics.findings.names import mentions_stage
from analytics.findings.names import stage as names_stage
from analytics.findings.words import stage as words
from analytics.store import table
from analytics.store.scope import Scope
from common import clock
from crawler.models import Category, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from trendsite.models import Watch

DAY = date(2025, 3, 1)


def publish(word):
    source = Source.objects.get_or_create(host="paper.example", name="Paper")[0]
    for n, section in enumerate(["Cờ vua", "Cây cảnh", "Lặt vặt", ""]):
        url, title = f"https://paper.example/{word}/{n}", f"{word} {n}"
        when = clock.start_of(DAY)
        store(source, [ArticleFields(url=url, title=title, section=section, published=when)])


@pytest.fixture
def chess(db):
    chess = Category.objects.create(name="Cờ vua")
    Category.objects.create(name="Cây cảnh")
    publish("Tin")
    for stage in (words, mentions_stage, names_stage, keywords):
        list(stage.run())
    return chess


def test_the_api_leaves_a_category_out_and_says_so(chess, admin_client):
    answer = admin_client.get("/api/articles", {"day": DAY, "without": "cờ vua"}).json()
    assert sorted(item["title"] for item in answer["items"]) == ["Tin 1", "Tin 2", "Tin 3"]
    assert answer["about"]["without"] == ["Cờ vua"]
    assert "Left out: Cờ vua" in answer["about"]["citation"]


@pytest.mark.parametrize(("name", "kept"), [("Cờ vua", "123"), ("Uncategorised", "01")])
def test_an_export_leaves_it_out_of_articles_that_await_analysis_too(chess, tmp_path, name, kept):
    publish("Bài")
    call_command("export", "articles", "--output", tmp_path / "a.jsonl", "--without", name)
    rows = map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())
    assert {row["title"] for row in rows} == {f"{w} {n}" for w in ("Tin", "Bài") for n in kept}


def test_the_bar_offers_what_has_articles_or_is_ticked(chess, admin_client):
    Source.objects.create(host="silent.example", name="Silent")
    Category.objects.create(name="Tem")
    page = etree.HTML(admin_client.get("/articles/", {"day": DAY, "without": "Tem"}).text)

    def offered(name):
        return {label.strip() for label in page.xpath(f"//label[input/@name='{name}']/text()")}

    assert offered("source") == {"Paper"}
    assert offered("category") == {"Cờ vua", "Cây cảnh", "Uncategorised"}
    assert offered("without") == offered("category") | {"Tem"}


def test_a_watch_leaves_it_out_through_a_merge_and_a_deletion(chess, admin_client):
    form = {"query": "tin", "searched": "all", "kind": "stories", "save": "", "without": chess.pk}
    refused = admin_client.post("/watches/new/", form | {"categories": [chess.pk]})
    assert "both chosen and left out" in refused.text
    admin_client.post("/watches/new/", form)

    def watched():
        return len(table.load(Watch.objects.get().filtered(Scope.of_days(DAY, DAY))))

    assert watched() == 3
    plants = Category.objects.get(name="Cây cảnh")
    editing.merge([chess], plants)
    assert watched() == 2
    plants.delete()
    assert (watched(), Watch.objects.get().without) == (4, [])
