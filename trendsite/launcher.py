"""Runs Celery's workers and scheduler as child processes, and restarts any that dies."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress

from django.conf import settings
from django.db import close_old_connections
from django.utils.translation import gettext_noop

from common import incidents
from common.problems import Problem
from trendsite.background import broker, watchdog
from trendsite.background.app import app

CHECK_SECONDS = 2

WORKER = ["worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
CHILDREN = {
    "scheduler": ["beat"],
    # One thread analyses. The others answer the tick, check watches and wait for slow receivers.
    "fresh": [*WORKER, "--queues=fresh", "--pool=threads", "--concurrency=8"],
    # A new process for each night gives its memory back.
    "nightly": [*WORKER, "--queues=nightly", "--concurrency=1", "--max-tasks-per-child=1"],
    # These threads only wait for Scrapy's own processes.
    "crawl": [*WORKER, "--queues=crawl", "--pool=threads", "--concurrency=8"],
}

log = logging.getLogger(__name__)


def prepare() -> threading.Event:
    """Prepares the queue, and returns an event that Ctrl-C or SIGTERM sets."""
    broker.prepare(app)
    if os.geteuid() == 0:
        log.warning("Trendsite is running as root, which it does not need")
    stop = threading.Event()
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: stop.set())
    return stop


def supervise(stop: threading.Event, names: Iterable[str], *, crawl: bool) -> None:
    """Keep these children running until `stop` is set."""
    threading.Thread(target=watchdog.watch, args=(stop,), daemon=True).start()
    children = {name: _start(name, crawl) for name in names if crawl or name != "crawl"}
    try:
        while not stop.wait(CHECK_SECONDS):
            for name, child in children.items():
                if child.poll() is not None:
                    log.warning("The %s process ended (%s). Restarting it.", name, child.returncode)
                    _end(child)
                    children[name] = _start(name, crawl)
                    close_old_connections()
                    ending = Problem(gettext_noop("Exit status %(code)s"), code=child.returncode)
                    incidents.note(incidents.Kind.PROCESS_ENDED, name, detail=ending)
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
            # Django's checks have run here, and would load every page into each worker.
            "CELERY_SKIP_CHECKS": "true",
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
