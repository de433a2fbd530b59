from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from analytics.findings.blocks import checking
from analytics.findings.blocks.checking import check
from analytics.findings.categories.queries import Chance
from common import clock
from crawler.models import Article, Category, Source
from tests.blocking import BETTING, BOMB, NEWS, WRITTEN, publish, put
from tests.newspaper import HOST


def test_a_text_is_judged_as_the_same_article_is_once_stored(betting_news):
    rules = [(put(**fields), hidden) for fields, hidden in WRITTEN]
    for address, (title, lead) in NEWS.items():
        expected = {rule for rule, hidden in rules if address in hidden}
        stored = check(address)
        assert stored.article == betting_news[address] and set(stored.blocked_by) == expected
        fresh = check(f"{address}/ban-sao", title, lead)
        assert fresh.article is None and set(fresh.blocked_by) == expected


def test_the_verdict_names_its_rules(betting_news):
    block, allow = put(kind="phrase", text="cá độ"), put(kind="address", text=BOMB, allows=True)
    assert (check(BETTING).verdict, check(BETTING).blocked_by) == ("blocked", [block])
    assert (check(BOMB).verdict, check(BOMB).allowed_by) == ("allowed", [allow])
    assert check(title="Bắt cá", lead="Độ mặn tăng").verdict == "allowed"
    publish("a.example/xe/moi", "Giá xăng giảm")
    assert check("a.example/xe/moi").verdict == "waiting"


def test_a_guess_counts_unless_the_outlet_gave_a_category(db, monkeypatch):
    sport = Category.objects.get(name="Thể thao")
    guess = [Chance(sport, 0.9, given=True, extra=False, words=["bóng"])]
    monkeypatch.setattr(checking, "classify", lambda *text: guess)
    put(kind="category", category=sport)
    assert check(title="Giá bóng").verdict == "blocked"
    assert check(title="Giá bóng", section="Kinh doanh").verdict == "allowed"


def test_an_unknown_address_is_fetched_and_not_stored(site, source):
    site.publish("Phá đường dây cá độ")
    ((_, _, path),) = site.articles.values()
    put(kind="phrase", text="cá độ")
    found = check(f"https://{HOST}{path}")
    assert (found.title, found.verdict) == ("Phá đường dây cá độ", "blocked")
    assert [asked for asked, _ in site.requests] == ["/robots.txt", path]
    assert not Article.objects.exists()


def test_a_page_that_may_not_be_read_is_judged_by_its_address(site, source):
    rule = put(kind="source", source=source)
    site.answer("/robots.txt", (200, {}, "User-agent: *\nDisallow: /kin"))
    found = check(f"{HOST}/kin-1.html")
    assert "robots.txt" in found.problem and found.blocked_by == [rule]
    assert "No article" in check(f"{HOST}/mat-2.html").problem

    site.requests.clear()
    Source.objects.update(wait_until=clock.now() + timedelta(hours=1))
    assert "wait" in check(f"{HOST}/tin-3.html").problem
    Source.objects.update(feeds_only=True)
    assert "feeds only" in check(f"{HOST}/tin-3.html").problem
    assert not site.requests


def test_the_guards_keep_it_from_a_private_address(site, sleeps, settings):
    settings.MIRRORS = {}
    assert "private address" in check(f"{site.address}/tin-1.html").problem
    assert not site.requests


@pytest.mark.parametrize(
    "given", [{}, {"title": " \0"}, {"address": "tin tức"}, {"body": "a" * 200_001}]
)
def test_bad_input_is_refused(db, given):
    with pytest.raises(ValidationError):
        check(**given)
