"""Runs Celery's workers as child processes, and restarts any that dies."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Collection
from contextlib import suppress

from django.conf import settings
from django.db import close_old_connections
from django.utils.translation import gettext_noop

from common import incidents
from common.problems import Problem
from trendsite.background import broker, watchdog
from trendsite.background.app import app

CHECK_SECONDS = 2

# Threads answer the tick, check watches, and wait for receivers and for the processes of Scrapy
# and of the analysis. Crawls have a worker of their own, as they can fill any number of threads.
WORKERS = {"analysis": ("fresh", "nightly"), "crawl": ("crawl",)}
OPTIONS = "--pool=threads --concurrency=8 --without-gossip --without-mingle --without-heartbeat"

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


def supervise(stop: threading.Event, queues: Collection[str], *, crawl: bool) -> None:
    """Keeps workers for these queues running until `stop` is set."""
    threading.Thread(target=watchdog.watch, args=(stop,), daemon=True).start()
    wanted = [queue for queue in queues if crawl or queue != "crawl"]
    work = {name: [queue for queue in own if queue in wanted] for name, own in WORKERS.items()}
    children = {name: _start(own, crawl) for name, own in work.items() if own}
    try:
        while not stop.wait(CHECK_SECONDS):
            for name, child in children.items():
                if child.poll() is not None:
                    log.warning("The %s process ended (%s). Restarting it.", name, child.returncode)
                    _end(child)
                    children[name] = _start(work[name], crawl)
                    close_old_connections()
                    ending = Problem(gettext_noop("Exit status %(code)s"), code=child.returncode)
                    incidents.note(incidents.Kind.PROCESS_ENDED, name, detail=ending)
    finally:
        for child in children.values():
            _end(child)


def _start(queues: list[str], crawl: bool) -> subprocess.Popen[bytes]:
    celery = ["-m", "trendsite.background.child", "--quiet", "--app=trendsite.background.app"]
    return subprocess.Popen(
        [sys.executable, *celery, "worker", f"--queues={','.join(queues)}", *OPTIONS.split()],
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
