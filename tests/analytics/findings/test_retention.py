import json
from dataclasses import replace
from datetime import date, timedelta
from io import StringIO

import numpy as np
import pytest
from django.core.management import call_command
from django.db import connection

from analytics.findings.blocks import editing as blocks
from analytics.findings.keywords import postings_stage
from analytics.findings.keywords import stage as keywords
from analytics.findings.keywords.queries import ranked_table, stored_keyword
from analytics.findings.related.models import WordVectors
from analytics.findings.retention import stage as retention
from analytics.findings.search import matching
from analytics.models import (
    Alias,
    ArticleWords,
    BlockRule,
    DayKeywords,
    DayLabels,
    DayStories,
    DayThemes,
    LearnedLexicon,
    StageRecord,
    StaleDay,
    StopWord,
)
from analytics.pipeline import runner
from analytics.store import postings, table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from analytics.store.visible import visible_articles
from common import clock
from crawler.models import Article, CrawlRun, Retention, Source
from crawler.outlets.fields import ArticleFields
from crawler.spiders.records import RunRecords
from crawler.store import store
from tests.snapshots import built_once
from trendsite.web.feature import datasets
from trendsite.web.files.datasets import Export

LONG_AGO = clock.start_of(date(2020, 3, 4))
OLD = ArticleFields(
    url="https://tin.example/cau-sap",
    title="Cầu treo ở bản xa bị sập",
    description="Ba người bị thương, theo xyzdan.",
    body="Nhân chứng xyzthan kể lại vụ việc ở Hà Nội.",
    published=LONG_AGO,
)


def keep(days):
    Retention.objects.update_or_create(pk=1, defaults={"days": days})


def expire(days=60):
    keep(days)
    return sum(retention.run())


def found(text):
    articles = table.unmasked()
    return articles.id[matching.matching_ids(articles.id, matching.parse(text))].tolist()


@pytest.fixture
def paper(db):
    return old_and_fresh()


@built_once
def old_and_fresh():
    source = Source.objects.create(name="Tin", host="tin.example")
    fresh = replace(OLD, url="https://tin.example/moi", body="Tin mới.", published=clock.now())
    store(source, [OLD, fresh])
    runner.run_fresh()
    StaleDay.objects.all().delete()  # the night's
    return source


def test_nothing_expires_by_default(paper):
    assert (retention.backlog(), sum(retention.run())) == (0, 0)
    assert Article.objects.get(url=OLD.url).body == OLD.body


def test_the_text_is_gone_wherever_it_was_kept(paper):
    old, fresh = Article.objects.order_by("id")
    assert found("xyzthan") == [old.id]
    assert expire() == 1

    old.refresh_from_db()
    assert (old.title, old.url, old.published) == (OLD.title, OLD.url, LONG_AGO)
    assert (old.description, old.body, old.expired) == ("", "", True)
    assert Article.objects.get(id=fresh.id).body == "Tin mới."
    words = ArticleWords.objects.get(article=old)
    assert len(words.ids) == words.lead_end == words.title_end > 0
    assert not len(DayKeywords.objects.get(day=old.day).sequence.values)
    assert (found("xyzthan"), found("xyzdan")) == ([], [fresh.id])
    assert found("cầu treo") == [old.id, fresh.id]
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("SELECT block FROM search_index_data")
            assert not any(b"than_" in block for (block,) in cursor.fetchall())
    assert retention.backlog() == 0


@pytest.mark.sqlite_only  # it is autovacuum's work in PostgreSQL
def test_the_space_can_be_used_again(paper):
    def free_bytes():
        with connection.cursor() as cursor:
            cursor.execute("SELECT * FROM pragma_freelist_count, pragma_page_size")
            return np.prod(cursor.fetchone())

    store(paper, [replace(OLD, url=f"{OLD.url}{n}", body="-" * 3000) for n in range(100)])
    Article.objects.update(changed=False)
    before = free_bytes()
    assert expire() == 101
    assert free_bytes() - before > 100 * 3000


def test_an_expired_article_is_neither_fetched_nor_counted_again(paper, tmp_path):
    unaddressed = [replace(OLD, url=""), replace(OLD, url="", body="Khác.", published=None)]
    store(paper, unaddressed)
    runner.run_fresh()
    StaleDay.objects.all().delete()
    Article.objects.update(first_seen=LONG_AGO)
    assert expire() == 3

    assert store(paper, [replace(OLD, body="Đã sửa."), *unaddressed]).unchanged == 3
    call_command("export", "articles", "--output", tmp_path / "all.jsonl")
    rows = map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines())
    assert [row["expired"] for row in rows] == [True, True, True, False]
    call_command("import_articles", tmp_path / "all.jsonl", stdout=StringIO())
    assert (Article.objects.count(), Article.objects.exclude(body="").count()) == (4, 1)
    key = Article.objects.get(url=OLD.url).key
    assert RunRecords(CrawlRun(source=paper)).stored([key], with_text=True) == {key}


def test_an_article_keeps_its_text_until_it_has_been_analysed(paper):
    store(paper, [replace(OLD, url=OLD.url + "-2", published=LONG_AGO - timedelta(days=1))])
    StaleDay.add(["topics"], [LONG_AGO.date()])
    assert expire() == 0
    StaleDay.objects.all().delete()
    StageRecord.objects.update_or_create(name="themes", defaults={"failed": clock.now()})
    assert expire() == 0
    StageRecord.objects.all().delete()
    assert expire() == 1


def test_keywords_that_were_being_derived_do_not_bring_the_text_back(paper, monkeypatch):
    extract = keywords._extract

    def expiring_meanwhile(*arguments):
        monkeypatch.undo()
        marks = list(StaleDay.objects.all())
        StaleDay.objects.all().delete()  # as if the mark had come just after retention looked
        assert expire() == 1
        StaleDay.objects.bulk_create(marks)
        return extract(*arguments)

    monkeypatch.setattr(keywords, "_extract", expiring_meanwhile)
    StaleDay.add(["keywords"], [LONG_AGO.date()])
    assert sum(keywords.run()) == 1
    assert not len(DayKeywords.objects.get(day=LONG_AGO.date()).sequence.values)


@pytest.mark.parametrize("kind", ["phrase", "keyword"])
def test_a_block_outlasts_the_text_that_it_matched(paper, kind):
    old = Article.objects.get(url=OLD.url)
    rule = blocks.put(BlockRule(kind=kind, text="Hà Nội"), "test")
    runner.run_fresh()
    StaleDay.objects.all().delete()
    assert expire() == 1

    Alias.objects.filter(keyword="Hà Nội").delete()
    Alias.objects.create(text="Hà Nội", keyword="Thăng Long")
    store(paper, [replace(OLD, url=OLD.url + "-2")])
    runner.run_fresh()
    assert not visible_articles([old.id])
    rule.reason = "Lý do khác"
    blocks.put(rule, "test")
    assert not visible_articles([old.id])


def test_pages_and_exports_say_what_they_no_longer_cover(paper, admin_client):
    addresses = ["/search?q=cầu", "/articles?q=cầu&from=2020-01-01", "/compare?q=cầu&q=bản"]
    addresses += [
        "/export?from=2020-01-01",
        "/api/articles?q=cầu",
        "/api/exports/articles?from=2020-01-01",
    ]

    def saying_so():
        answers = (admin_client.get(address, follow=True) for address in addresses)
        return [b"titles alone" in answer.getvalue() for answer in answers]

    assert saying_so() == [False] * len(addresses)
    expire()
    assert saying_so() == [True] * len(addresses)


def test_a_shorter_window_is_shown_and_confirmed_before_it_is_saved(paper, admin_client):
    address = admin_client.get("/admin/crawler/retention/").url
    assert "greater than or equal to 60" in admin_client.post(address, {"days": 6}).text
    preview = admin_client.post(address, {"days": 90}).text
    assert "lead and body of 1 article" in preview and "March 4, 2020" in preview
    assert Retention.load().days is None
    for sent, saved in [
        ({"days": 90, "confirmed": "Yes"}, 90),
        ({"days": 80}, 90),
        ({"days": 120}, 120),
        ({"days": ""}, None),
    ]:
        admin_client.post(address, sent)
        assert Retention.load().days == saved


def findings(scope, ids):
    """Of these articles, all that is stored. Of the period, all that is exported."""

    def packed(model, field, column):
        stored = np.concatenate(model.objects.order_by("day").values_list(field, flat=True))
        return stored[np.isin(stored[column], ids)]

    def each(rows):
        return [rows.row(place).tolist() for place in np.flatnonzero(chosen)]

    articles = table.unmasked()
    chosen = np.isin(articles.id, ids)
    request = Export(**{"from": scope.first_day, "to": scope.last_day})
    return {
        "top": each(articles.top),
        "head": [set(row) for row in each(articles.head)],
        "held": [set(row) for row in each(articles.held)],
        "by the day's idf": ranked_table(scope, 10, "day").top.values.tolist(),
        "stories": story_columns(articles).story[chosen].tolist(),
        "reprints": packed(DayStories, "entries", "id")["reprint_of"].tolist(),
        "mixtures": packed(DayThemes, "entries", "id").tobytes(),
        "labels": packed(DayLabels, "labels", "article").tolist(),
        **{name: list(datasets()[name].rows(request)) for name in ("trends", "keywords")},
        # Names and leading keywords are the present model's, and move as it learns.
        "themes": [row[:2] + row[4:] for row in datasets()["themes"].rows(request)],
        "topics": [row[:3] + row[4:5] for row in datasets()["topics"].rows(request)],
    }


def test_past_figures_stay_whatever_happens_afterwards(demo, tmp_path):
    past = Scope.of_days(date(2026, 11, 30), date(2026, 12, 13))
    ids = list(Article.objects.filter(day__lte=past.last_day).values_list("id", flat=True))
    every_burst = Export(**{"from": date(2026, 1, 1), "to": clock.today()})
    before, bursts = findings(past, ids), list(datasets()["bursts"].rows(every_burst))
    assert all(before.values()) and any(before["reprints"])

    keep((clock.today() - past.last_day).days - 1)
    assert runner.run_all() == {}
    assert Article.objects.filter(expired=True).count() == len(ids)
    assert findings(past, ids) == before
    assert list(datasets()["bursts"].rows(every_burst)) == bursts

    call_command("backup", tmp_path / "backup")
    call_command("restore", tmp_path / "backup", "--replace")
    stopped, aliased = list(dict.fromkeys(row[3] for row in before["keywords"]))[:2]
    stopped_id = stored_keyword(stopped).id
    timeline = postings.holding(table.load(past), stopped_id).tolist()
    StopWord.objects.create(text=stopped)
    Alias.objects.create(text=aliased, keyword="Tên mới")
    LearnedLexicon.objects.all().delete()
    StaleDay.add(["labels", "stories", "mixtures"], past.days)
    runner.run_fresh()
    assert findings(past, ids) == before
    assert postings.holding(table.load(past), stopped_id).tolist() == timeline
    assert stopped_id not in postings_stage.in_use()

    copied = next(
        piece for id, piece in demo.pieces.items() if id in ids and piece.kind == "reprint"
    )
    source = Article.objects.get(url=copied.url).source
    store(source, [replace(copied.fields, url=f"https://{source.host}/muon")])
    runner.run_fresh()
    late = Article.objects.latest("id")
    after = findings(past, ids)
    for name in ("top", "head", "held", "stories", "reprints", "mixtures", "labels"):
        assert after[name] == before[name], name
    sequence = DayKeywords.objects.get(day=late.day).sequence
    assert np.flatnonzero(sequence.lengths()).tolist() == [sequence.size - 1]


def test_the_night_passes_over_an_archive_without_any_text(demo, time_machine):
    time_machine.shift(timedelta(days=100))
    keep(60)
    assert runner.run_all() == {}
    assert not Article.objects.filter(expired=False).exists()
    shares = DayThemes.objects.order_by("day").values_list("entries", flat=True)
    before = [entries.tobytes() for entries in shares]

    LearnedLexicon.objects.all().delete()
    WordVectors.objects.all().delete()  # as when an admin changes their settings
    assert runner.run_all() == {}
    store(Source.objects.first(), [replace(OLD, published=clock.now())])
    assert runner.run_all() == {}
    assert [entries.tobytes() for entries in shares.all()][:-1] == before
    assert len(found("xyzthan")) == 1
