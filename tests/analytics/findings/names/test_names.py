import csv
import io
import json
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import call_command

from analytics.findings.blocks import editing as blocks
from analytics.findings.blocks import stage as blocks_stage
from analytics.findings.keywords.queries import find_keyword, top_keywords
from analytics.findings.names import editing, mentions_stage, queries
from analytics.findings.names.models import NameEdit
from analytics.findings.names.of_articles import Named, names_of_articles
from analytics.methods.names.kinds import Kind
from analytics.models import Alias, ArticleWords, BlockRule, DayNames, StaleDay
from analytics.models.rules import seed
from analytics.store import table
from analytics.store.postings import holding
from analytics.store.scope import QueryError, Scope
from crawler.models import Article
from tests.analytics.findings.newsroom import DAY, analyse, publish

pytestmark = pytest.mark.django_db

SCOPE = Scope.of_days(DAY, DAY)


@pytest.fixture
def news():
    seed()
    articles = [
        publish("Ông Zelic thăm Hồng Kông", "Thủ tướng Marko Zelic đến Hong Kong."),
        publish("Ông Zelic đến Nha Trang", "Thủ tướng Marko Zelic gặp bà Lê Thị Cam."),
        publish("Ông Zelic gặp bà Lê Thị Cam", "Tin của Báo Ban Mai."),
        publish("Ông Hùng trồng cam ở Hà Giang", "Theo Bộ Y tế, quả cam rất tốt."),
    ]
    analyse()
    return articles


def most(kind):
    return {name.text: name.articles for name in queries.most_named(table.load(SCOPE), kind, 9)}


def name(text):
    return queries.find_names(text)[0]


def test_an_article_has_each_name_once_with_its_spellings(news):
    found = names_of_articles(news)
    assert found[news[0].id].people == [Named("Marko Zelic", ["Zelic", "Marko Zelic"])]
    assert found[news[0].id].places == [Named("Hong Kong", ["Hồng Kông", "Hong Kong"])]
    assert found[news[3].id].people == [Named("Hùng", ["Hùng"])]
    assert [found[article.id].provinces for article in news] == [
        [],
        ["Khánh Hòa"],
        [],
        ["Tuyên Quang"],
    ]


def test_rankings_join_variants_and_skip_given_names_and_the_outlet(news):
    assert most(Kind.PERSON) == {"Marko Zelic": 3, "Lê Thị Cam": 2}
    assert most(Kind.ORGANISATION) == {"Bộ Y tế": 1}
    articles = table.load(SCOPE)
    assert queries.naming(articles, name("zelic")).tolist() == [True, True, True, False]
    beside = queries.named_beside(articles, name("Lê Thị Cam"), Kind.PERSON, 5)
    assert [(one.text, one.articles) for one in beside] == [("Marko Zelic", 2)]
    assert queries.find_names("Hùng") == queries.find_names("") == []


def test_a_scope_keeps_the_articles_of_its_provinces(news):
    scope = replace(SCOPE, provinces=frozenset({"Tuyên Quang", "Huế"}))
    assert table.load(scope).id.tolist() == [news[3].id]
    counts = queries.province_counts(table.load(SCOPE))
    assert (len(counts), sum(counts.values()), counts["Khánh Hòa"]) == (34, 2, 1)


def test_keywords_show_the_standard_form_and_still_hold_the_written_one(news):
    shown = {keyword.text: keyword.articles for keyword in top_keywords(SCOPE, 20)}
    assert shown["Marko Zelic"] == 3 and "Zelic" not in shown
    assert holding(table.load(SCOPE), find_keyword("Zelic").pk).sum() == 3


def test_exports_have_records_in_json_and_names_in_cells(news, tmp_path):
    def export(kind):
        call_command("export", "articles", "--format", kind, "--output", str(tmp_path / kind))
        return (tmp_path / kind).read_text(encoding="utf-8-sig")

    rows, cells = export("jsonl").splitlines(), list(csv.DictReader(io.StringIO(export("csv"))))
    assert json.loads(rows[1])["people"][1] == {"name": "Lê Thị Cam", "written": ["Lê Thị Cam"]}
    assert (cells[1]["people"], cells[1]["provinces"]) == ("Marko Zelic; Lê Thị Cam", "Khánh Hòa")


def test_an_editor_changes_a_kind_and_takes_it_back(news):
    editing.change_kind(name("Nha Trang"), Kind.ORGANISATION)
    editing.change_kind(name("Hà Giang"), Kind.OTHER)
    analyse()
    assert most(Kind.PLACE) == {"Hong Kong": 1} and "Nha Trang" in most(Kind.ORGANISATION)
    assert names_of_articles(news)[news[3].id].provinces == []
    for edit in NameEdit.objects.all():
        editing.undo(edit)
    analyse()
    assert len(most(Kind.PLACE)) == 3


def test_an_editor_joins_and_parts_names(news):
    zelic = name("Marko Zelic")
    with pytest.raises(QueryError):
        editing.join(zelic, zelic)
    editing.join(name("Lê Thị Cam"), zelic)
    analyse()
    assert most(Kind.PERSON) == {"Marko Zelic": 3}
    assert editing.variants_of(zelic, table.load(SCOPE)) == ["Lê Thị Cam", "Zelic"]
    assert "Lê Thị Cam" not in [keyword.text for keyword in top_keywords(SCOPE, 20)]
    editing.part(zelic, "Zelic", table.load(SCOPE))
    editing.part(zelic, "Lê Thị Cam", table.load(SCOPE))
    analyse()
    assert most(Kind.PERSON) == {"Zelic": 3, "Marko Zelic": 2, "Lê Thị Cam": 2}


def test_a_form_that_only_blocked_articles_write_is_neither_offered_nor_parted(news):
    place = name("Nha Trang")
    editing.join(name("Hà Giang"), place)
    analyse()
    assert editing.variants_of(place, table.load(SCOPE)) == ["Hà Giang"]
    blocks.put(BlockRule(kind="phrase", text="trồng cam"), "admin")
    assert editing.variants_of(place, table.load(SCOPE)) == []
    with pytest.raises(QueryError):
        editing.part(place, "Hà Giang", table.load(SCOPE))


def test_joining_the_other_way_makes_no_loop(news):
    place, other = name("Nha Trang"), name("Hà Giang")
    editing.join(place, other)
    editing.join(other, place)
    analyse()
    assert most(Kind.PLACE) == {"Nha Trang": 2, "Hong Kong": 1}


def test_names_follow_a_new_alias(news):
    Alias.objects.create(text="Hà Giang", keyword="Nha Trang")
    analyse()
    assert most(Kind.PLACE) == {"Nha Trang": 2, "Hong Kong": 1}


def test_an_expired_article_keeps_its_names_and_a_deleted_one_loses_them(news):
    before = names_of_articles(news)[news[1].id]
    Article.objects.filter(id=news[1].id).update(expired=True)
    words = ArticleWords.objects.get(pk=news[1].id)
    words.ids, words.lead_end = words.ids[: words.title_end], words.title_end
    words.save()
    ArticleWords.objects.exclude(pk=news[1].id).delete()
    mentions_stage.STAGE.outdate([DAY])
    analyse()
    assert names_of_articles(news)[news[1].id] == before
    assert DayNames.objects.get().entries["id"].tolist() == [news[1].id]


def test_a_block_follows_names_that_change_while_keywords_do_not(news):
    blocks.put(BlockRule(kind="name", text="Nha Trang"), "admin")
    Article.objects.update(expired=True)  # so that the keywords stay as they are
    ArticleWords.objects.update(indexed=True)
    StaleDay.objects.all().delete()
    editing.join(name("Hà Giang"), name("Nha Trang"))
    analyse()
    sum(blocks_stage.run())
    assert BlockRule.objects.get().articles.tolist() == [news[1].id, news[3].id]


def test_a_name_rises_against_the_weeks_before():
    for back in range(1, 5):
        for _ in range(26):
            publish("Mưa ở Hà Nội", day=DAY - timedelta(days=back))
    for title in ["Lũ ở Cao Bằng"] * 6 + ["Mưa ở Hà Nội"] * 20:
        publish(title)
    analyse()
    rising = queries.rising_names(SCOPE, 5)
    assert [(one.text, one.articles) for one in rising[Kind.PLACE]] == [("Cao Bằng", 6)]
    assert queries.rising_names(Scope.of_days(*[DAY - timedelta(days=4)] * 2), 5) is None
