"""With real spider processes."""

import subprocess
import sys
import threading
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from common import clock
from common.models import Lease
from crawler import runner
from crawler.models import Backfill, CrawlRun, Feed, Source
from tests.conftest import ROOT
from tests.newspaper import HOST, titles, whole


@pytest.fixture
def source(site, shared_db):
    return Source.objects.create(name="Báo Mẫu", host=HOST, parser="vietnamnet", paused=False)


def test_a_broken_source_fails_the_command_but_not_the_others(site, source, settings, capsys):
    settings.MIRRORS |= {"hong.example": site.address}
    broken = Source.objects.create(name="Hỏng", host="hong.example", paused=False)
    Feed.objects.create(source=broken, url="https://hong.example/feed")
    site.publish("Một")
    with pytest.raises(CommandError, match=r"\Ahong.example: \S+ answered 404\Z"):
        call_command("crawl")
    output = capsys.readouterr()
    assert titles() == {"Một"} and f"{HOST}: 1 new" in output.out
    assert "vnexpress.net: skipped, as it has no mirror" in output.err


def test_every_source_named_is_crawled_and_missing_pages_are_retried_at_once(
    site, source, sleeps, settings, capsys
):
    settings.MIRRORS |= {"hai.example": site.address}
    other = Source.objects.create(name="Hai", host="hai.example")
    Feed.objects.create(source=other, url="https://hai.example/xe.rss")
    site.answer(site.publish("Một"), 404, 404, 404, None)
    arguments = ["crawl", "--source", HOST, "--source", "hai.example"]
    for _ in range(3):
        with pytest.raises(CommandError, match=rf"\A{HOST}: \S+ answered 404\Z"):
            call_command(*arguments)
    call_command(*arguments)
    assert whole() == {"Một"} and other.runs.count() == 4
    assert "1 to be fetched again" in capsys.readouterr().out


def test_a_backfill_whose_days_all_fail_comes_to_an_end(site, source, sleeps, monkeypatch):
    monkeypatch.setattr("crawler.spiders.backfill.TURN_SECONDS", -1)
    site.answer("/sitemap.xml", 400)
    with pytest.raises(CommandError, match="answered 400"):
        call_command("crawl", "--since", "2025-03-01", "--until", "2025-03-03")
    assert CrawlRun.objects.count() == 3


def test_killed_halfway_it_takes_up_where_it_stopped(site, source, monkeypatch):
    done, pending = site.publish("Xong", 24), site.publish("Dở", 48)
    reached, released, usual = threading.Event(), threading.Event(), site.usual

    def stall(path):
        if path == pending:
            reached.set()
            released.wait(60)
        return usual(path)

    site.usual = stall
    monkeypatch.setenv("TRENDSITE_MIRRORS", f"{HOST}={site.address}")
    today = clock.today()  # midnight may pass between the two commands
    arguments = ["crawl", "--since", str(today - timedelta(days=4)), "--until", str(today)]
    command = [sys.executable, ROOT / "manage.py", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as crawl:
        assert reached.wait(60)
        crawl.kill()
        crawl.stderr.read()  # ends only when the spider, which shares it, has gone too
    released.set()
    Lease.objects.all().delete()  # it would run out in under a minute

    call_command(*arguments)
    assert titles() == {"Xong", "Dở"} and site.article_paths.count(done) == 1
    assert [run.outcome for run in CrawlRun.objects.order_by("id")] == ["interrupted", "done"]
    assert Backfill.objects.get().state == "done"


def test_a_spider_past_its_deadline_is_stopped(source, monkeypatch):
    monkeypatch.setattr(runner, "DEADLINE_SECONDS", 0)
    run = runner.crawl(source)
    assert (run.outcome, source.failures) == ("failed", 1) and "was stopped" in run.error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--source khac.example", "No source has the host khac.example"),
        ("--source khac.example --source vnexpress.net", "No source has the host khac.example"),
        ("--source vnexpress.net", "no source to crawl"),
        ("--until 2020-01-01", "needs --since"),
        ("--since 2020-01-02 --until 2020-01-01", "after the last"),
        ("--since 0020-01-01", "year 2000"),
        ("--since 1/2/2020", "YYYY-MM-DD"),
    ],
)
def test_bad_arguments(site, db, arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("crawl", *arguments.split())
