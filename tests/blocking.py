"""Four analysed articles, and rules with the articles that each must hide."""

from datetime import date, datetime

import pytest

from analytics.findings.blocks import editing as blocks
from analytics.models import BlockRule
from analytics.pipeline import runner
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.visible import visible_articles
from common import clock
from crawler.models import Article, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from tests.snapshots import built_once

MARCH = Scope.of_days(date(2025, 3, 1), date(2025, 3, 31))
NOON = datetime(2025, 3, 4, 12, tzinfo=clock.VIETNAM)
NEWS = {
    "a.example/phap-luat/ca-do": ("Triệt phá đường dây cá độ ở Hải Phòng", "Công an bắt 12 người."),
    "a.example/phap-luat/bom": ("Tìm thấy quả bom ở Quảng Trị", "Không liên quan tới cá độ."),
    "a.example/phap-luat-moi/bom": ("Trạm bơm ở Nam Định hỏng", "Cá chết vì nhiệt độ cao."),
    "b.example/hoa": ("Lễ hội hoa ở Đà Lạt khai mạc", "Du khách từ Hải Phòng rất đông."),
}
BETTING, BOMB, PUMP, FLOWERS = NEWS


def publish(address, title, lead="", published=NOON):
    host, section = address.split("/")[:2]
    source, _ = Source.objects.get_or_create(host=host, name=host)
    url = f"https://{address}"
    fields = ArticleFields(
        url=url, title=title, description=lead, published=published, section=section
    )
    store(source, [fields])
    return Article.objects.get(url=url).pk


def put(**fields):
    return blocks.put(BlockRule(**fields), "admin")


def shown():
    """By both roads, which must agree."""
    ids = set(table.load(MARCH).id.tolist())
    assert visible_articles(ids) == ids
    urls = Article.objects.filter(id__in=ids).values_list("url", flat=True)
    return {url.removeprefix("https://") for url in urls}


@pytest.fixture
def betting_news(db):
    return analysed_news()


@built_once
def analysed_news():
    ids = {address: publish(address, *text) for address, text in NEWS.items()}
    runner.run_fresh()
    return ids


WRITTEN = [
    ({"kind": "keyword", "text": "hải phòng"}, {BETTING, FLOWERS}),
    ({"kind": "phrase", "text": "cá độ"}, {BETTING, BOMB}),
    ({"kind": "phrase", "text": "cá độ", "place": "title"}, {BETTING}),
    ({"kind": "phrase", "text": "bom"}, {BOMB}),
    ({"kind": "search", "text": "bom NOT trạm"}, {BOMB}),
    ({"kind": "search", "text": "bom OR hoa"}, {BOMB, PUMP, FLOWERS}),
    ({"kind": "address", "text": "http://www.a.example/phap-luat/bom/?utm_source=x"}, {BOMB}),
    ({"kind": "address", "text": "a.example/phap-luat"}, {BETTING, BOMB}),
    ({"kind": "address", "text": "b.example"}, {FLOWERS}),
]
