from crawler.gaps import uncollected_days
from crawler.models import Article, SkippedPage
from crawler.runner import crawl
from crawler.spiders import collecting
from tests.newspaper import HOST, TEXT, TODAY, collected, days_ago, titles, whole


def test_stores_the_page_with_the_feeds_section(site, source):
    path = site.publish("Nước sạch về xã")
    run = crawl(source)
    article = Article.objects.get()
    assert (run.outcome, run.added, source.last_success) == ("done", 1, run.started)
    assert (article.url, article.title) == (f"https://{HOST}{path}", "Nước sạch về xã")
    assert (article.description, article.body) == ("Mở đầu.", TEXT.strip())
    assert article.section.category.english_name == "World"


def test_a_first_poll_leaves_the_feeds_history_alone(site, source):
    for title, hours in [("hôm nay", 1), ("hôm qua", 30), ("hôm kia", 36), ("tháng trước", 900)]:
        site.publish(title, hours)
    crawl(source)
    assert titles() == {"hôm nay", "hôm qua"}
    assert collected(source) == [0, 1]


def test_a_second_poll_asks_conditionally_and_fetches_no_page(site, feed_source):
    site.publish("Một")
    crawl(feed_source)
    site.requests.clear()
    run = crawl(feed_source)
    assert site.paths == ["/robots.txt", "/the-gioi.rss"]
    assert site.requests[1][1]["If-None-Match"]
    assert (run.outcome, run.added, run.updated) == ("done", 0, 0)


def test_an_edited_title_and_address_update_the_article_without_a_fetch(site, source):
    first = site.publish("Hai người mất tích", number=2_000_000)
    crawl(source)
    edited = site.publish("Đã tìm thấy hai người", number=2_000_000, slug="tim-thay")
    assert crawl(source).updated == 1
    article = Article.objects.get()
    assert (article.title, article.url) == ("Đã tìm thấy hai người", f"https://{HOST}{edited}")
    assert article.body and site.article_paths == [first]


def test_a_feed_whose_headline_always_differed_changes_nothing(site, source, wait):
    path = site.publish("Tít trong bản tin")
    site.answer(path, (200, {}, site.page(site.articles[1_000_000][0], "Tít trên trang", path)))
    crawl(source)
    site.publish("Tin khác")
    assert crawl(source).updated == 0
    assert titles() == {"Tít trên trang", "Tin khác"}


def test_only_pages_that_gave_no_article_are_fetched_again(site, source, wait):
    gone, home, broken, moved, target = (site.publish(str(n)) for n in range(5))
    site.answer(gone, 404)
    site.answer(home, (302, {"Location": "/"}))
    site.answer(moved, (301, {"Location": target}))
    site.answer(broken, 500, 500, 500, None)
    run = crawl(source)
    assert (run.outcome, run.skipped, run.failed) == ("incomplete", 2, 1)
    assert (titles(), whole()) == ({"0", "1", "2", "4"}, {"4"})

    site.requests.clear()
    crawl(source)
    assert sorted(site.article_paths) == [gone, home, broken] and whole() == {"2", "4"}
    assert sorted(SkippedPage.objects.values_list("reason", flat=True)) == ["gone", "gone", "moved"]


def test_a_failed_page_is_retried_less_and_less_but_for_ever(site, feed_source, wait):
    site.answer(site.publish("Hỏng"), 400)
    attempts = []
    for minutes in [0, 1, 1, 5, 5, 5, 24 * 60 * 300]:
        wait(minutes=minutes)
        crawl(feed_source)
        attempts.append(len(site.article_paths))
    assert attempts == [1, 2, 2, 3, 3, 4, 5]


def test_a_page_that_breaks_the_parser_costs_only_itself(site, source, monkeypatch):
    from crawler.outlets import Outlet

    bad, read = site.publish("Lạ"), Outlet.article
    site.publish("Thường")

    def article(self, content, url, encoding):
        return 1 / 0 if url.endswith(bad) else read(self, content, url, encoding)

    monkeypatch.setattr(Outlet, "article", article)
    assert "ZeroDivisionError" in crawl(source).error
    assert whole() == {"Thường"}


def test_feeds_only_opens_no_page_until_it_is_switched_off(site, source):
    site.publish("Một")
    source.feeds_only = True
    source.save()
    crawl(source)
    assert Article.objects.values_list("title", "description", "body").get() == (
        "Một",
        "Tóm tắt.",
        "",
    )
    assert not site.article_paths

    source.feeds_only = False
    source.save()
    site.publish("Hai")
    crawl(source)
    assert Article.objects.exclude(body="").count() == 2


def test_a_broken_feed_is_reported_and_the_others_are_read(site, source):
    site.publish("Một")
    site.answer("/thoi-su.rss", (200, {}, "<html>Bảo trì</html>"))
    site.answer("/du-lich.rss", 404)
    crawl(source)
    assert titles() == {"Một"} and source.failures == 0
    assert {feed.section for feed in source.feeds.exclude(error="")} == {"Thời sự", "Du lịch"}


def test_a_poll_cut_short_loses_nothing_to_its_etag(site, feed_source, monkeypatch):
    monkeypatch.setattr("crawler.spiders.base.MIRROR_WORKERS", 1)
    monkeypatch.setattr(collecting, "LONGEST_FETCHING_SECONDS", -1)
    site.publish("Cũ", 2)
    site.publish("Mới", 1)
    assert crawl(feed_source).outcome == "yielded"
    assert titles() == {"Mới"} and not feed_source.last_attempt
    crawl(feed_source)
    assert titles() == {"Mới", "Cũ"} and len(site.article_paths) == 2


def test_days_count_as_collected_only_while_the_feed_overlaps_the_last_poll(
    site, feed_source, wait
):
    site.feed_size = 2
    for hours in (1, 2, 3):
        site.publish(f"{hours}", hours)
    crawl(feed_source)
    assert collected(feed_source) == []  # the feed began after midnight

    wait(hours=15)
    site.publish("Đêm", 0.5)
    crawl(feed_source)
    assert collected(feed_source) == [-1]

    wait(hours=10)
    for hours in (1, 2, 3):
        site.publish(f"Trưa {hours}", hours)
    crawl(feed_source)
    assert collected(feed_source) == []  # an article fell off the feed unseen


def test_feeds_that_fell_silent_do_not_make_today_a_quiet_day(site, feed_source):
    site.publish("Cuối cùng", 24 * 10)
    site.publish("Xưa", 24 * 20)
    crawl(feed_source)
    assert collected(feed_source) == [10, 11]


def test_changed_markup_marks_the_source_degraded_until_it_reads_well_again(site, source):
    path = site.publish("Giao diện mới")
    page = site.page(*site.articles[1_000_000]).replace("maincontent", "new")
    site.answer(path, (200, {}, page))
    crawl(source)
    assert source.degraded and "nước sạch" in Article.objects.get().body
    for number in range(5):
        site.publish(str(number))
    crawl(source)
    assert not source.degraded


def test_a_day_that_no_poll_saw_the_end_of_is_not_collected(site, source, wait):
    site.publish("Xưa", 99)
    site.publish("Sáng")
    crawl(source)
    wait(days=1)
    crawl(source)
    assert uncollected_days(TODAY, days_ago(-1)) == []
    wait(days=2)
    assert uncollected_days(TODAY, days_ago(-1)) == [days_ago(-1)]


def test_a_page_of_undated_links_serves_as_a_feed(site, feed_source):
    feed_source.feeds.update(url=f"https://{HOST}/tin-moi")
    site.answer("/tin-moi", (200, {}, f'<html><a href="{site.publish("Một")}">Một</a></html>'))
    run = crawl(feed_source)
    assert titles() == {"Một"} and feed_source.feeds.get().newest == run.started
    assert collected(feed_source) == []
