from datetime import timedelta
from email.utils import format_datetime

import pytest

from common.version import VERSION
from crawler import schedule
from crawler.models import Identity
from crawler.runner import crawl
from crawler.spiders import base, politeness
from tests.newspaper import NOW, whole


@pytest.fixture
def paced(monkeypatch):
    """As if the mirror were the site itself."""
    for module in (base, politeness):
        monkeypatch.setattr(module, "is_paced", lambda host: True)


def robots(site, text):
    site.answer("/robots.txt", (200, {"Content-Type": "text/plain"}, text))


def test_every_request_gives_our_name_and_contact(site, feed_source):
    Identity.objects.update(contact="toa-soan@bao.example")
    site.publish("Một")
    crawl(feed_source)
    assert {headers["User-Agent"] for _, headers in site.requests} == {
        f"Trendsite/{VERSION} (self-hosted news monitor; +toa-soan@bao.example)"
    }


def test_obeys_the_rules_for_our_name_on_every_hop(site, feed_source):
    robots(site, "User-agent: Scrapy\nDisallow: /\n\nUser-agent: Trendsite\nDisallow: /kin\n")
    allowed, redirecting = site.publish("Mở"), site.publish("Vòng")
    site.answer(redirecting, (302, {"Location": site.publish("Kín", slug="kin")}))
    others = [site.publish("Mở"), site.publish("Mở")]
    run = crawl(feed_source)
    assert sorted(site.article_paths) == [allowed, redirecting, *others]
    assert run.outcome == "done" and "robots.txt does not allow" in run.error


def test_a_ban_is_reported(site, source):
    robots(site, "User-agent: *\nDisallow: /\n")
    assert crawl(source).outcome == "refused"
    assert site.paths == ["/robots.txt"]


def test_robots_out_of_reach_allows_nothing(site, source):
    site.answer("/robots.txt", 500)
    assert crawl(source).outcome == "failed"
    assert set(site.paths) == {"/robots.txt"}


@pytest.mark.parametrize(
    ("rules", "delay"), [("", 1), ("Crawl-delay: 7", 7), ("Crawl-delay: 0.1", 1)]
)
def test_pace(site, feed_source, sleeps, paced, rules, delay):
    robots(site, f"User-agent: *\n{rules}\n")
    site.publish("Một")
    site.publish("Hai")
    crawl(feed_source)
    assert sleeps == [delay] * 3


def test_a_crawl_delay_too_long_to_keep_counts_as_a_refusal(site, feed_source, paced):
    robots(site, "User-agent: *\nCrawl-delay: 3600\n")
    assert crawl(feed_source).outcome == "refused" and site.paths == ["/robots.txt"]


def test_a_mirror_is_not_paced(site, feed_source, sleeps):
    robots(site, "User-agent: *\nCrawl-delay: 7\n")
    site.publish("Một")
    assert crawl(feed_source).added == 1 and sleeps == []


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("20", 20), (format_datetime(NOW + timedelta(seconds=30)), 30), ("soon", 1), ("-5", 1)],
)
def test_a_short_retry_after_is_sat_out(site, feed_source, sleeps, header, seconds):
    site.answer(site.publish("Một"), (503, {"Retry-After": header}), None)
    assert crawl(feed_source).added == 1
    assert sleeps == [pytest.approx(seconds, abs=0.01)]


def test_a_long_retry_after_ends_the_run_and_holds_off_even_crawl_now(site, source, paced, wait):
    site.answer("/sitemap-news.xml", (429, {"Retry-After": "36000"}), None)
    assert crawl(source).outcome == "refused"
    assert site.paths == ["/robots.txt", "/sitemap-news.xml"]
    source.requested = True
    wait(hours=9)
    assert not schedule.poll_is_due(source)
    wait(hours=1)
    assert schedule.poll_is_due(source)


def test_refusals_in_a_row_end_the_run_and_none_is_repeated(site, feed_source, paced):
    for number in range(9):
        site.answer(site.publish(str(number)), 403)
    run = crawl(feed_source)
    assert run.outcome == "refused" and "answered 403" in run.error
    assert len(site.article_paths) == len(set(site.article_paths)) == 5


def test_refused_pages_do_not_keep_older_ones_waiting(site, feed_source, paced):
    for number in range(5):
        site.answer(site.publish(str(number)), 403)
    site.publish("Miễn phí", 2)
    crawl(feed_source)
    crawl(feed_source)
    assert whole() == {"Miễn phí"}


@pytest.mark.parametrize(
    "reply",
    [
        (302, {"Location": "file:///tin.html"}),
        (302, {"Location": "https://khac.example/tin-1000009.html"}),
        (302, {"Location": "http://[bad/"}),
        (302, {"Location": "/tin-1000000.html"}),
        (200, {"Content-Length": 999}, "cut short"),
    ],
)
def test_a_page_that_leads_nowhere_fails_alone(site, feed_source, reply):
    site.answer(site.publish("Hỏng"), reply)
    site.publish("Tốt")
    run = crawl(feed_source)
    assert (run.outcome, run.failed, whole()) == ("incomplete", 1, {"Tốt"})
