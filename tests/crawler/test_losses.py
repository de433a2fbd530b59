"""Nothing that a feed names is lost, and nothing is green that is not working."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation

from common import clock
from crawler import expiry, schedule
from crawler.condition import conditions
from crawler.models import Article, Backfill, CrawlRun, Feed, SkippedPage, Source
from crawler.outlets.fields import ArticleFields
from crawler.runner import crawl
from crawler.store import article_key, store
from tests.newspaper import HOST, TEXT, collected, days_ago, titles, whole

COOKIE = '<html><body><script>document.cookie="k=1";window.location.reload(true);</script></body>'
NOTICE = "<p>Hệ thống đang được nâng cấp để phục vụ tốt hơn, xin quý vị quay lại sau ít phút.</p>"
FAULTS = {
    "notice": (200, {}, "<html><h1>Bảo trì</h1></html>"),
    "long notice": (200, {}, f"<html><body><h1>Thông báo</h1><p>{NOTICE * 5}</p></body></html>"),
    "notice as article": (
        200,
        {},
        f'<html><meta property="og:type" content="article"><h1>Thông báo</h1>{NOTICE}</html>',
    ),
    "challenge": (200, {}, COOKIE),
    "busy challenge": (503, {"cf-mitigated": "challenge"}, "<html>Just a moment...</html>"),
    "404": 404,
    "403": 403,
    "home": (302, {"Location": "/"}),
}


def verdict():
    return next(found.verdict for found in conditions() if found.source.host == HOST)


def publish(site, count, reply=None):
    paths = [site.publish(f"Tin số {len(site.articles)}") for _ in range(count)]
    for path in paths:
        site.answer(path, reply)
    return paths


@pytest.fixture
def running(site, feed_source):
    """A source that has been working since yesterday."""
    site.publish("Xưa", 99)
    site.publish("Cũ", 98)
    site.publish("Hôm kia", 50)
    publish(site, 12)
    crawl(feed_source)
    assert verdict().label == "Working" and collected(feed_source) == [0, 1]
    return feed_source


@pytest.mark.parametrize("fault", FAULTS)
def test_what_the_feed_gave_is_kept_and_filled_in_after_the_feed_has_moved_on(
    site, running, wait, fault, monkeypatch
):
    monkeypatch.setattr("crawler.spiders.base.MIRROR_WORKERS", 1)
    publish(site, 8, FAULTS[fault])
    refused = "challenge" in fault or fault == "403"
    assert crawl(running).outcome == ("refused" if refused else "incomplete")
    kept = Article.objects.filter(body="").values_list("title", "description", "section__name")
    assert set(kept) == {(f"Tin số {n}", "Tóm tắt.", "Thế giới") for n in range(15, 23)}
    site.feed_size = 0
    for _ in range(4):  # by the last of them no page is due
        crawl(running)
        assert verdict()[:2] == ("bad", "Refused" if refused else "Failing")
        assert collected(running) == [1]

    site.answers.clear()
    wait(hours=1)
    assert crawl(running).outcome == "done"
    assert Article.objects.count() == len(whole()) == 20 and not SkippedPage.objects.exists()
    assert verdict().label == "Working" and collected(running) == [0, 1]


def test_a_challenge_is_never_answered(site, feed_source):
    publish(site, 1, (200, {"Set-Cookie": "k=1"}, COOKIE))
    assert "challenge" in crawl(feed_source).error
    crawl(feed_source)
    assert not any(headers["Cookie"] for _, headers in site.requests)


def test_an_article_about_maintenance_that_sets_a_cookie_is_an_article(site, feed_source):
    path = site.publish("Bảo trì cầu Long Biên")
    script = '<script>document.cookie="k=1"</script>'
    page = f"<html><body><h1>Cầu Long Biên được bảo trì</h1>{script}<p>{TEXT}</p></body></html>"
    site.answer(
        path, (200, {}, page.replace("<body>", '<meta property="og:type" content="article">'))
    )
    assert crawl(feed_source).outcome == "done" and whole() == {"Cầu Long Biên được bảo trì"}


def test_a_page_with_another_canonical_address_fills_in_what_was_kept(site, feed_source):
    path = site.publish("Một")
    page = site.page(site.articles[1_000_000][0], "Một", "/muc/dia-chi-khac-1000000.html")
    site.answer(path, 404, (200, {}, page))
    crawl(feed_source)
    crawl(feed_source)
    assert Article.objects.get().body and not SkippedPage.objects.exists()


def test_a_removed_article_is_given_up_only_while_others_can_be_read(site, running, wait):
    publish(site, 1, 404)
    assert crawl(running).outcome == "incomplete" and verdict().label == "Working"
    wait(days=4)
    crawl(running)
    assert SkippedPage.objects.get().retry_at
    publish(site, 1)
    crawl(running)
    wait(hours=1)
    crawl(running)
    assert not SkippedPage.objects.get().retry_at and "Tin số 15" in titles()


def test_an_item_that_comes_late_to_its_feed_is_collected(site, running):
    Source.objects.update(filled_until=days_ago(1))
    site.publish("Đến muộn", 24 * 6)
    crawl(running)
    assert "Đến muộn" in whole() and "Xưa" not in titles()


def test_pages_banned_by_robots_are_a_refusal_until_only_feeds_are_wanted(site, running):
    site.answer("/robots.txt", (200, {}, "User-agent: *\nDisallow: /tin-\n"))
    publish(site, 15)
    for _ in range(3):
        assert crawl(running).outcome == "incomplete"
        assert verdict().cause == "Its robots.txt disallows its article pages."
    assert len(titles()) == 27 and collected(running) == [1]
    Source.objects.update(feeds_only=True)
    running.refresh_from_db()
    assert crawl(running).outcome == "done"
    assert verdict().label == "Working" and collected(running) == [0, 1]


@pytest.mark.parametrize(
    ("count", "outcome", "tone"), [(3, "done", "good"), (6, "incomplete", "bad")]
)
def test_a_few_pages_without_text_are_ordinary_but_not_most(site, running, count, outcome, tone):
    for number, path in enumerate(publish(site, count), start=1_000_015):
        head = site.page(*site.articles[number]).partition("<body>")[0]
        site.answer(path, (200, {}, f"{head}<title>{site.articles[number][1]}</title></html>"))
    assert (crawl(running).outcome, verdict().tone) == (outcome, tone)
    site.answers.clear()
    crawl(running)
    assert len(whole()) == 12 + count and verdict().tone == "good"


def test_some_failing_pages_are_a_warning(site, running):
    publish(site, 2, 400)
    crawl(running)
    assert verdict().tone == "warn" and "answered 400" in verdict().error


def test_a_source_whose_feeds_are_nearly_all_gone_is_failing_for_as_long(site, source, wait):
    crawl(source)
    for feed in source.feeds.exclude(section="Thế giới"):
        site.answer(feed.url.removeprefix(f"https://{HOST}"), 404)
    feeds = source.feeds.count()
    for _ in range(2):
        site.publish("Xưa", 99)
        site.publish("Một")
        assert crawl(source).outcome == "incomplete" and collected(source) == []
        assert verdict()[:3] == (
            "bad",
            "Failing",
            f"{feeds - 1} of its {feeds} feeds cannot be read.",
        )
        wait(days=2)


@pytest.mark.parametrize("fault", ["page", "page with links", "moved", "cut"])
def test_a_feed_that_answers_with_something_else_is_broken(site, feed_source, fault):
    Feed.objects.update(url=f"https://{HOST}/feed")
    path = site.publish("Một")
    feed = site.usual("/the-gioi.rss")
    text, error = {
        "page": ("<html>Trang chủ</html>", "a web page instead of a feed"),
        "page with links": (f'<html><a href="{path}">Một</a></html>', "a web page instead"),
        "moved": (feed.replace(HOST, "khac.example"), "another site, khac.example"),
        "cut": (feed.removesuffix("</channel></rss>") + "<item><tit", "is cut short"),
    }[fault]
    site.answer("/feed", (200, {}, feed), (200, {}, text))
    assert crawl(feed_source).outcome == "done"
    assert crawl(feed_source).outcome != "done"
    assert verdict().tone == "bad" and error in verdict().error


def test_a_failing_backfill_is_a_warning(site, source):
    site.publish("Một")
    site.answer("/sitemap.xml", 400)
    schedule.run_work(source.id)
    schedule.run_work(source.id)
    assert verdict().tone == "warn" and "sitemap.xml answered 400" in verdict().error


def test_a_past_day_short_of_pages_is_a_warning_also_when_its_backfill_is_cancelled(site, source):
    site.answer(site.publish("Xưa", 24 * 9), 404, 404, None)
    job = Backfill.objects.create(source=source, first_day=days_ago(9), last_day=days_ago(9))
    crawl(source, job)
    Backfill.objects.update(state="cancelled")
    crawl(source)
    assert verdict()[:3] == ("warn", "Degraded", "Some past days could not be collected.")
    schedule.retry_now(source)
    crawl(source)
    assert (verdict().label, whole(), collected(source)) == ("Working", {"Xưa"}, [9])


def test_a_stored_error_is_worded_in_the_language_of_whoever_reads_it(site, feed_source):
    site.answer("/the-gioi.rss", (200, {}, "<html></html>"))
    crawl(feed_source)
    url = f"https://{HOST}/the-gioi.rss"
    for model in (CrawlRun, Feed):
        assert model.objects.get().error.startswith(f"{url} cannot be read: the answer is not")
        with translation.override("vi"):
            error = model.objects.get().error
        assert error.startswith(f"Không đọc được {url}: ") and "answer" not in error


def test_an_upgrade_keeps_old_errors_and_fetches_the_pages_that_were_dropped(site, feed_source):
    url = f"https://{HOST}{site.publish('Bị bỏ')}"
    key = article_key(feed_source, url)
    feed_source.skippedpage_set.create(key=key, url=url, reason="not_article", attempts=1)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE crawler_feed SET error = %s", ['/a%20b answered "500"'])
    migration = import_module("crawler.migrations.0007_retry_dropped_pages")
    for operation in migration.Migration.operations:
        operation.code(apps, None)
    assert Feed.objects.get().error == '/a%20b answered "500"'
    site.feed_size = 0
    crawl(feed_source)
    assert whole() == {"Bị bỏ"}


def test_retention_also_empties_the_lead_kept_with_a_missing_page(db):
    source = Source.objects.first()
    for age in (70, 0):
        published = clock.now() - timedelta(days=age)
        store(source, [ArticleFields(title=f"Tin {age}", description="Lời", published=published)])
        day = clock.day_of(published)
        SkippedPage.objects.create(source=source, key=str(age), day=day, description="Lời")
    expiry.empty(list(expiry.older_than(60).values_list("id", flat=True)))
    assert dict(SkippedPage.objects.values_list("key", "description")) == {"70": "", "0": "Lời"}
