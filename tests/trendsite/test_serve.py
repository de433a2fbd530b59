"""`serve` with its real workers and scheduler, on Redis when REDIS_URL is set."""

import signal
import subprocess
from datetime import timedelta
from urllib.request import urlopen

import pytest

from analytics.models import StageRecord
from common import clock
from crawler.models import Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from tests.processes import MANAGE, serving, wait_until

TITLE = "Cầu Lam Giao thông xe sớm một tháng"


def children(process):
    listed = subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True, text=True)
    return listed.stdout.split()


def any_alive(pids):
    states = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(pids)], capture_output=True)
    return any(not state.startswith(b"Z") for state in states.stdout.split())


def test_a_new_article_is_analysed_unasked_and_ctrl_c_stops_everything(shared_db):
    source = Source.objects.create(name="Tin Sớm", host="tinsom.example")
    published = clock.now() - timedelta(minutes=5)
    store(source, [ArticleFields("https://tinsom.example/1", TITLE, published=published)])
    with serving("--no-crawl") as (process, address):
        assert "createsuperuser" in process.stdout.readline()
        wait_until(lambda: TITLE in urlopen(address + "articles/").read().decode())
        wait_until(StageRecord.objects.filter(name="nightly", finished__isnull=False).exists)
        started = children(process)
        assert len(started) == 1
    assert process.returncode == 0
    assert not any_alive(started)


@pytest.mark.usefixtures("shared_db")
def test_nothing_outlives_a_killed_launcher():
    with serving("--no-crawl") as (process, address):
        taken = subprocess.run(
            [*MANAGE, "serve", "--no-crawl", "--port", address.split(":")[-1].strip("/")],
            capture_output=True,
            text=True,
        )
        assert "Choose another with --port" in taken.stderr
        started = children(process)
        process.send_signal(signal.SIGKILL)
    assert len(started) == 1
    wait_until(lambda: not any_alive(started))
