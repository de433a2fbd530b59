import random
from datetime import timedelta

import numpy as np
import pytest
from django.db import connection

from analytics.findings.retention import stage as retention
from analytics.findings.search import packing_stage, stage
from analytics.findings.search.language import parse
from analytics.findings.words import stage as words
from analytics.models import StaleDay, search
from analytics.pipeline import bad_articles
from common import clock
from crawler import removal
from crawler.models import Article, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

BLOCK = 8
SYLLABLES = ["Việt", "viết", "Nam", "năm", "bão,", "bao"]
ASKED = ["việt", "viet", "nam", "=nam", '"việt nam"', '"viet nam"', '="việt nam"', '"bao bão"']
DAY = clock.today() - timedelta(days=400)


def publish(number, *texts):
    fields = ArticleFields(f"https://tin.example/{number}", *texts, published=clock.start_of(DAY))
    store(Source.objects.get(host="tin.example"), [fields])


def index():
    list(words.run())
    list(stage.run())


@pytest.fixture
def ids(db, monkeypatch):
    """Of 60 indexed articles, in small blocks."""
    monkeypatch.setattr(search, "BLOCK", BLOCK)
    monkeypatch.setattr(packing_stage, "COMMON", 0.25)
    monkeypatch.setattr(packing_stage, "LARGE_ARCHIVE", {connection.vendor: 0})
    Source.objects.create(host="tin.example", name="Tin")
    draw = random.Random(0)
    for n in range(60):
        publish(n, *(f"{' '.join(draw.choices(SYLLABLES, k=4))} {n}" for _ in range(3)))
    index()
    first = Article.objects.order_by("id")[0].id
    return range(first, first + 60)


def assert_agrees_with_the_index(ids):
    for text in ASKED:
        phrase = parse(text).root.phrase
        for span in (ids, ids[11:43], ids[20:21]):
            assert np.array_equal(
                search.first_fields(phrase, span), search._from_index(phrase, span)
            ), text


def test_the_index_is_asked_only_for_the_block_that_is_not_full(ids, monkeypatch):
    list(packing_stage.run())
    assert packing_stage.backlog() == 0
    assert_agrees_with_the_index(ids)
    asked, ask = [], search._from_index
    monkeypatch.setattr(search, "_from_index", lambda p, span: asked.append(span) or ask(p, span))
    whole_blocks = ids[BLOCK:]
    search.first_fields(parse("nam").root.phrase, whole_blocks)
    assert asked == [range(ids[-1] // BLOCK * BLOCK, ids.stop)]


def edit(article):
    publish(20, "Khác hẳn", "Khác hẳn", "Khác hẳn")
    index()


def expire(article):
    StaleDay.objects.all().delete()
    assert retention._empty(DAY, article) == 1


def leave_out(article):
    bad_articles._leave_out(article.get().id, "words", ValueError())


@pytest.mark.parametrize("change", [edit, expire, leave_out, removal.remove])
def test_a_changed_article_drops_only_its_own_block(ids, change):
    list(packing_stage.run())
    change(Article.objects.filter(id=ids[20]))
    assert packing_stage._waiting() == [ids[20] // BLOCK]
    assert_agrees_with_the_index(ids)
    list(packing_stage.run())
    assert packing_stage.backlog() == 0
    assert_agrees_with_the_index(ids)


def test_a_block_waits_while_an_article_is_ahead_of_the_index(ids):
    publish(20, "Khác hẳn", "Khác hẳn", "Khác hẳn")
    list(packing_stage.run())
    assert packing_stage._waiting() == [ids[20] // BLOCK]
    assert_agrees_with_the_index(ids)


def test_a_block_that_changes_while_it_is_packed_is_not_saved(ids, monkeypatch):
    pack = packing_stage._packed

    def pack_and_then_edit(block):
        rows = pack(block)
        if block == ids[20] // BLOCK:
            edit(None)
        return rows

    monkeypatch.setattr(packing_stage, "_packed", pack_and_then_edit)
    list(packing_stage.run())
    assert packing_stage._waiting() == [ids[20] // BLOCK]
    assert_agrees_with_the_index(ids)
