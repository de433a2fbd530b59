import pytest

from crawler.models import Backfill, Source
from crawler.runner import crawl
from crawler.spiders import backfill as archive
from crawler.spiders import collecting
from crawler.spiders.records import Ledger
from tests.newspaper import collected, days_ago, titles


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
    monkeypatch.setattr(archive, "TURN_SECONDS", -1)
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
    assert run.outcome == "incomplete" and "was not found" in run.error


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
    job, record = backfill(source, 1, 1), Ledger.record

    def change_meanwhile(self, visits):
        record(self, visits)
        model.objects.update(**change)

    monkeypatch.setattr(Ledger, "record", change_meanwhile)
    assert crawl(source, job).outcome == "yielded"
    assert (len(titles()), job.days_done, collected(source)) == (1, 0, [])


def test_without_an_archive_the_feed_is_read_once_and_covers_only_its_reach(site, feed_source):
    publish_days(site, 0, 1, 2, 3)
    job = backfill(feed_source, 9, 1)
    assert crawl(feed_source, job).outcome == "done"
    assert titles() == {"1.0", "2.0", "3.0"}
    assert collected(feed_source) == [1, 2]
    assert site.paths.count("/the-gioi.rss") == 1
