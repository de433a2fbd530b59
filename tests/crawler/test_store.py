from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from django.db import connection

from common.clock import VIETNAM
from crawler.models import Article, Source
from crawler.outlets.fields import MAX_LENGTHS, ArticleFields
from crawler.store import article_key, store

MORNING = datetime(2025, 3, 4, 6, 30, tzinfo=VIETNAM)
MIDNIGHT = MORNING.replace(hour=0, minute=0)
FULL = ArticleFields(
    url="https://bao.example/cau-moi-4000001.html",
    title="Cầu mới thông xe",
    description="Cầu nối hai bờ sông Lam Giang.",
    body="Đoạn một.\nĐoạn hai.",
    author="An Nhiên",
    section="Kinh tế",
    tags=("cầu", "giao thông"),
    published=MORNING,
)


@pytest.fixture
def source(db):
    return Source.objects.create(name="Báo", host="bao.example", parser="vnexpress")


def only_article():
    return Article.objects.values().get()


def test_storing_again_changes_nothing(source):
    assert store(source, [FULL]) == (1, 0, 0)
    Article.objects.update(changed=False)
    before = only_article()
    assert store(source, [FULL, replace(FULL, title=" Cầu  mới\nthông xe ")]) == (0, 0, 2)
    assert only_article() == before


def test_an_edited_title_and_address_update_the_one_article(source):
    store(source, [FULL])
    Article.objects.update(changed=False)
    before = only_article()
    edit = {"url": "https://bao.example/cau-da-thong-4000001.html", "title": "Cầu đã thông"}
    assert store(source, [ArticleFields(**edit)]) == (0, 1, 0)
    assert only_article() == before | edit | {"changed": True, "revision": 2}


def test_the_day_is_vietnams(source):
    store(source, [replace(FULL, published=datetime(2025, 3, 3, 18, 0, tzinfo=UTC))])
    assert only_article()["day"] == date(2025, 3, 4)


def test_a_precise_time_replaces_a_day_and_is_never_replaced_by_one(source):
    day_only = replace(FULL, published=MIDNIGHT, time_known=False)
    store(source, [day_only])
    assert store(source, [FULL]).updated == 1
    assert store(source, [day_only, replace(FULL, published=None)]).updated == 0
    assert (only_article()["published"], only_article()["time_known"]) == (MORNING, True)


@pytest.mark.parametrize("year", [1, 1970, 2205, None])
def test_a_missing_or_absurd_time_leaves_the_article_undated(source, year):
    store(source, [replace(FULL, published=year and MORNING.replace(year=year))])
    assert (only_article()["published"], only_article()["day"]) == (None, None)


def test_a_degraded_extraction_only_fills_gaps(source):
    store(source, [replace(FULL, author="")])
    store(source, [replace(FULL, body="Trang chủ Đăng nhập", degraded=True)])
    assert (only_article()["body"], only_article()["author"]) == (FULL.body, FULL.author)


def test_a_section_gives_way_only_to_one_of_another_category(source):
    store(source, [FULL])
    assert store(source, [replace(FULL, section=s) for s in ("KINH TE", "Kinh doanh")]).updated == 0
    store(source, [replace(FULL, section="Bóng đá")])
    assert Article.objects.get().section.category.name == "Thể thao"


def test_the_spellings_of_an_address_share_a_key(source):
    keys = {
        article_key(source, url)
        for url in (
            "https://bao.example/tin/mua?id=1",
            "http://WWW.bao.example/tin/mua/?utm_source=x&id=1#top",
            "https://m.bao.example/tin/mua?id=1&fbclid=abc",
        )
    }
    assert len(keys) == 1
    assert article_key(source, "https://bao.example/tin/mua?id=2") not in keys
    assert article_key(source, "https://other.example/a-4000001.html") != "4000001"


def test_without_an_address_the_text_is_the_key(source):
    whole, headline = replace(FULL, url=""), ArticleFields(title="Giá vàng hôm nay")
    next_day = MORNING.replace(day=5)
    assert store(source, [whole, replace(whole, published=next_day)]).added == 1
    assert store(source, [replace(headline, published=t) for t in (MORNING, next_day)]).added == 2


def test_text_that_a_database_cannot_hold_is_cleaned_and_cut(source):
    bad = "a\0b\ud83dc"
    texts = dict.fromkeys(("title", "description", "author", "section"), bad)
    store(
        source, [ArticleFields(url="javascript:alert(1)", body="x" * 300_000, tags=(bad,), **texts)]
    )
    article = Article.objects.get()
    assert {article.title, article.description, article.author, article.section.name} == {"abc"}
    assert (article.url, article.tags, len(article.body)) == ("", ["abc"], MAX_LENGTHS["body"])


def test_an_article_with_no_text_is_passed_over(source):
    assert store(source, [ArticleFields(url=FULL.url, title=" \0")]) == (0, 0, 0)


def test_concurrent_writers_add_each_article_once(transactional_db):
    source = Source.objects.create(name="Báo", host="bao.example")
    articles = [replace(FULL, url=f"https://bao.example/tin/{n}") for n in range(700)]

    def write(order):
        try:
            return store(source, articles[::order])
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(write, [1, -1, 1, -1]))
    assert [sum(counts) for counts in zip(*results, strict=True)] == [700, 0, 2100]
    assert Article.objects.filter(revision=1).count() == 700
