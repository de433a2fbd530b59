"""Runs Celery's workers and scheduler as child processes, and restarts any that dies."""

import logging
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

from django.conf import settings

CHECK_SECONDS = 2

WORKER = ["worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
CHILDREN = {
    "scheduler": ["beat"],
    # One thread analyses while the other answers the tick.
    "fresh": [*WORKER, "--queues=fresh", "--pool=threads", "--concurrency=2"],
    # A new process for each night gives its memory back.
    "nightly": [*WORKER, "--queues=nightly", "--concurrency=1", "--max-tasks-per-child=1"],
    # These threads only wait for Scrapy's own processes.
    "crawl": [*WORKER, "--queues=crawl", "--pool=threads", "--concurrency=8"],
}

log = logging.getLogger(__name__)


def supervise(stop: threading.Event, *, crawl: bool) -> None:
    """Keep the children running until `stop` is set."""
    children = {name: _start(name, crawl) for name in CHILDREN if crawl or name != "crawl"}
    try:
        while not stop.wait(CHECK_SECONDS):
            for name, child in children.items():
                if child.poll() is not None:
                    log.warning("The %s process ended (%s). Restarting it.", name, child.returncode)
                    _end(child)
                    children[name] = _start(name, crawl)
    finally:
        for child in children.values():
            _end(child)


def _start(name: str, crawl: bool) -> subprocess.Popen[bytes]:
    celery = ["-m", "trendsite.background.child", "--quiet", "--app=trendsite.background.app"]
    return subprocess.Popen(
        [sys.executable, *celery, *CHILDREN[name]],
        cwd=settings.BASE_DIR,
        env={
            **os.environ,
            "TRENDSITE_CRAWL": str(crawl),
            "TRENDSITE_DATA_DIR": str(settings.DATA_DIR),
        },
        stdin=subprocess.PIPE,
        start_new_session=True,
    )


def _end(child: subprocess.Popen[bytes]) -> None:
    # Every stage and crawl survives being killed, so nothing is gained by waiting for one.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    child.communicate()
