"""What 0.1.0 stored is still found by its address."""

import hashlib
from importlib import import_module

import pytest
from django.apps import apps

from common import clock
from crawler.lookup import stored_at
from crawler.models import Article, Feed, SkippedPage, Source
from crawler.outlets import outlet_for
from crawler.outlets.fields import ArticleFields
from crawler.store import article_key, store

migration = import_module("crawler.migrations.0004_renew_address_keys")

pytestmark = pytest.mark.django_db


def old_key(address):
    return "address:" + hashlib.blake2b(address.encode(), digest_size=16).hexdigest()


def stored_by_old_release(source, address):
    return Article.objects.create(
        source=source, key=old_key(address), url=f"https://{address}", first_seen=clock.now()
    )


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("bao.example", "bao.example/pha"),
        ("bao.example", "bao.example/pha?ref=rss"),
        ("bao.example", "bao.example/pha?id=1&amp;utm_medium=rss"),
        ("bao.example", "amp.bao.example/pha"),
        ("amp.bao.example", "amp.bao.example/pha"),
        ("thanhnien.vn", "thanhnien.vn/pha-1851054321.htm"),
    ],
)
def test_an_article_is_not_stored_again(host, address):
    source = Source.objects.get_or_create(host=host)[0]
    article = stored_by_old_release(source, address)
    migration.renew_keys(apps, None)
    assert stored_at(article.url) == article
    assert store(source, [ArticleFields(article.url, "Phà nghỉ")]).added == 0


def test_two_articles_at_one_address_both_stay_and_one_skipped_page():
    source = Source.objects.create(host="bao.example")
    spellings = ["bao.example/pha?ref=rss", "bao.example/pha"]
    marked, plain = (stored_by_old_release(source, address) for address in spellings)
    for address in ("bao.example/do?amp=1", "bao.example/do?ref=rss"):
        SkippedPage.objects.create(source=source, key=old_key(address), url=f"https://{address}")
    migration.renew_keys(apps, None)
    assert Article.objects.count() == 2 and stored_at(marked.url) == plain
    assert SkippedPage.objects.get().key == article_key(source, "https://bao.example/do")


def test_vietnamnets_dead_feed_is_dropped():
    source = Source.objects.get(parser="vietnamnet")
    dead, alive = (f"https://vietnamnet.vn/{name}.rss" for name in ("cong-nghe", "the-gioi"))
    Feed.objects.bulk_create(Feed(source=source, url=url) for url in (dead, alive))
    migration.drop_dead_feed(apps, None)
    assert source.feeds.get().url == alive
    assert dead not in [feed.url for feed in outlet_for(source.parser, source.host).latest()]
