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
from tests.newspaper import HOST, titles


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
