import pytest

from common import clock
from crawler.models import Backfill, Source
from crawler.outlets import outlet_for
from crawler.runner import crawl
from crawler.spiders import backfill as backfill_spider
from crawler.spiders import collecting
from crawler.spiders.records import RunRecords
from tests.newspaper import HOST, collected, days_ago, titles, whole


def backfill(source, first, last):
    return Backfill.objects.create(
        source=source, first_day=days_ago(first), last_day=days_ago(last)
    )


def listing(days, page=0):
    day = f"{days_ago(days):%d/%m/%Y}"
    return f"/tin-tuc-24h-p{page}?bydate={day}-{day}&cate="


def publish_days(site, *days, each=1):
    return [site.publish(f"{day}.{n}", 24 * day + n / 10) for day in days for n in range(each)]


def test_follows_every_page_of_the_days_asked_for_and_fetches_nothing_twice(site, source):
    publish_days(site, 1, 2, 4, 5, each=7)
    job = backfill(source, 4, 2)
    assert crawl(source, job).outcome == "done"
    assert titles() == {f"{day}.{n}" for day in (2, 4) for n in range(7)}
    assert (job.state, job.days_done) == ("done", 3)
    assert collected(source) == [2, 4]  # an empty listing proves nothing

    crawl(source, backfill(source, 4, 2))
    assert len(site.article_paths) == 14


def test_takes_turns_newest_day_first(site, source, monkeypatch):
    monkeypatch.setattr(backfill_spider, "TURN_SECONDS", -1)
    publish_days(site, 1, 2)
    job = backfill(source, 2, 1)
    assert crawl(source, job).outcome == "yielded"
    assert (titles(), job.state, job.failures) == ({"1.0"}, "active", 0)
    assert crawl(source, job).outcome == "done"


def test_a_day_whose_listing_fails_is_left_for_later_and_holds_up_no_other(site, source):
    publish_days(site, 1, 2, each=4)
    site.answer(listing(1, page=1), 500, 500, 500, None)
    job = backfill(source, 2, 1)
    assert crawl(source, job).outcome == "incomplete"
    assert (collected(source), job.days_left, job.failures) == ([2], [str(days_ago(1))], 1)
    crawl(source, job)
    assert (collected(source), job.state, len(site.article_paths)) == ([1, 2], "done", 8)


def test_a_day_with_many_failed_pages_is_not_collected(site, source):
    site.answer(publish_days(site, 1, each=2)[0], 400, None)
    job = backfill(source, 1, 1)
    crawl(source, job)
    assert (collected(source), job.state) == ([], "active")
    crawl(source, job)
    assert (collected(source), job.state) == ([1], "done")


def test_an_archive_that_is_gone_is_a_failure(site, source):
    site.answer(listing(1), (302, {"Location": "/"}))
    run = crawl(source, backfill(source, 1, 1))
    assert run.outcome == "incomplete" and "redirects to the home page" in run.error


def test_an_archive_that_ignores_the_date_covers_nothing(site, source):
    publish_days(site, 0)
    site.answer(listing(5), (200, {}, site.usual(listing(0))))
    crawl(source, backfill(source, 5, 5))
    assert collected(source) == []


@pytest.mark.parametrize(
    ("model", "change"),
    [(Backfill, {"state": "cancelled"}), (Source, {"paused": True}), (Source, {"requested": True})],
)
def test_cancel_pause_and_crawl_now_stop_the_run_under_way(
    site, source, monkeypatch, model, change
):
    monkeypatch.setattr("crawler.spiders.base.MIRROR_WORKERS", 1)
    monkeypatch.setattr(collecting, "SAVE_EVERY_PAGES", 1)
    publish_days(site, 1, each=3)
    job, record = backfill(source, 1, 1), RunRecords.record

    def change_meanwhile(self, visits):
        record(self, visits)
        model.objects.update(**change)

    monkeypatch.setattr(RunRecords, "record", change_meanwhile)
    assert crawl(source, job).outcome == "yielded"
    assert (len(titles()), job.days_done, collected(source)) == (1, 0, [])


def test_without_an_archive_the_feed_is_read_once_and_covers_only_its_reach(site, feed_source):
    publish_days(site, 0, 1, 2, 3)
    job = backfill(feed_source, 9, 1)
    assert crawl(feed_source, job).outcome == "done"
    assert titles() == {"1.0", "2.0", "3.0"}
    assert collected(feed_source) == [1, 2]
    assert site.paths.count("/the-gioi.rss") == 1


def sitemap(site, *paths):
    times = {path: when for when, _, path in site.articles.values()}
    entry = "<url><loc>https://{}{}</loc><lastmod>{}</lastmod></url>"
    return f"<urlset>{''.join(entry.format(HOST, p, times[p].isoformat()) for p in paths)}</urlset>"


def serve_sitemaps(site, index, files):
    entries = "".join(f"<sitemap><loc>https://{HOST}{path}</loc></sitemap>" for path in files)
    site.answer(index, (200, {}, f"<sitemapindex>{entries}</sitemapindex>"))
    for path, text in files.items():
        site.answer(path, (200, {}, text) if text else 404)


@pytest.mark.parametrize("fault", ["file cut", "file gone", "index cut"])
def test_a_day_with_a_broken_sitemap_is_not_done_until_it_is_mended(site, source, fault):
    Source.objects.filter(id=source.id).update(parser="thanhnien")
    source.refresh_from_db()
    paths = [f"/tin-18525031110000000{n}.htm" for n in range(4)]
    for n, path in enumerate(paths):
        site.articles[n] = (clock.now().replace(day=11), str(n), path)
        site.answer(path, (200, {}, site.page(*site.articles[n])))
    first, second = "/sitemaps/sitemaps-2025-3-11-15.xml", "/sitemaps/more-2025-3-11-15.xml"
    files = {first: sitemap(site, *paths[:2]), second: sitemap(site, *paths[2:])}
    broken = {"file cut": files[second][:-70], "file gone": "", "index cut": files[second]}
    serve_sitemaps(site, "/sitemap.xml", files | {second: broken[fault]})
    if fault == "index cut":
        site.answer("/sitemap.xml", (200, {}, site.answers["/sitemap.xml"][0][2][:-70]))
    job = backfill(source, 1, 1)
    run = crawl(source, job)
    assert (run.outcome, job.state, collected(source)) == ("incomplete", "active", [])
    assert ("answered 404" if fault == "file gone" else "is cut short") in run.error
    assert whole() >= {"0", "1"}

    serve_sitemaps(site, "/sitemap.xml", files)
    assert (crawl(source, job).outcome, collected(source), len(whole())) == ("done", [1], 4)


@pytest.mark.parametrize(("gone", "in_the_end"), [(16, []), (1, [1])])
def test_day_archives_that_answer_404_are_tried_for_days(site, source, wait, gone, in_the_end):
    Source.objects.filter(id=source.id).update(parser="vnexpress")
    source.refresh_from_db()
    page = (200, {}, f'<html><a href="{publish_days(site, 1)[0]}">Tin</a></html>')
    for archive_page in outlet_for("vnexpress", HOST).day_listings(days_ago(1))[gone:]:
        site.answer(archive_page.url.removeprefix(f"https://{HOST}"), page)
    job = backfill(source, 1, 1)
    assert (crawl(source, job).outcome, job.state) == ("incomplete", "active")
    assert (collected(source), whole()) == ([], {"1.0"})
    wait(days=4)
    crawl(source, job)
    assert (job.state, collected(source)) == ("done", in_the_end)


@pytest.mark.parametrize("fault", ["gone", "empty", "link without date", "date ignored"])
def test_vietnamnets_sitemaps_make_up_for_its_day_archive(site, source, fault):
    paths = publish_days(site, 0, 5, each=5)
    first_page = site.usual(listing(5))
    replies = {
        "gone": (listing(5), 404),
        "empty": (listing(5), (200, {}, "<html></html>")),
        "link without date": (listing(5), (200, {}, first_page.replace("?bydate", "?x"))),
        "date ignored": (listing(5, page=1), (200, {}, site.usual(listing(0, page=1)))),
    }
    site.answer(*replies[fault])
    files = {"/sitemap-article-03-2025-01.xml": sitemap(site, *paths)}
    serve_sitemaps(site, "/sitemap.xml", files | {"/sitemap-article-02-2025-01.xml": ""})
    assert crawl(source, backfill(source, 5, 5)).outcome == "done"
    assert collected(source) == [5] and whole() >= {f"5.{n}" for n in range(5)}


def test_a_next_page_without_the_date_is_not_followed_and_leaves_the_day_open(site, source):
    publish_days(site, 5, each=5)
    site.answer(listing(5), (200, {}, site.usual(listing(5)).replace("?bydate", "?x")))
    run = crawl(source, backfill(source, 5, 5))
    assert (run.outcome, collected(source)) == ("incomplete", []) and "its date" in run.error


def test_an_article_edited_after_its_sitemaps_month_is_found(site, source):
    path = publish_days(site, 20)[0]
    site.answer(listing(20), 404)
    edited = sitemap(site, path).replace("2025-02-20", "2025-03-05")
    serve_sitemaps(site, "/sitemap.xml", {"/sitemap-article-02-2025-01.xml": edited})
    crawl(source, backfill(source, 20, 20))
    assert (whole(), collected(source)) == ({"20.0"}, [20])
