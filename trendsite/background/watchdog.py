"""Watches the database, the queue and the disk from the launcher, which needs none of them."""

import logging
import shutil
import socket
import threading
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from common import incidents
from common.incidents import Kind
from trendsite.background import broker
from trendsite.background.app import app

CHECK_SECONDS = 2
LEAST_FREE_BYTES = 10 << 20

log = logging.getLogger(__name__)


def watch(stop: threading.Event) -> None:
    checks: list[tuple[Kind, str, Callable[[], None]]] = [
        (Kind.DATABASE_DOWN, "database", _check_database),
        (Kind.DISK_FULL, "disk", _check_disk),
        (Kind.QUEUE_DOWN, "queue", _QueueCheck()),
    ]
    failing: set[Kind] = set()
    while True:
        for kind, name, check in checks:
            try:
                check()
            except Exception as error:
                detail = f"{socket.gethostname()}: {incidents.describe(error)}"
                if kind not in failing:
                    log.error(
                        "Work is held up by the %s, and will resume by itself. %s", name, error
                    )
                failing.add(kind)
                incidents.note(kind, detail=detail, ongoing=True)
            else:
                if kind in failing:
                    log.info("The %s is in order again", name)
                    failing.remove(kind)
                    incidents.note(kind)
        incidents.save_waiting()
        if stop.wait(CHECK_SECONDS):
            return


def _check_database() -> None:
    # On a connection that is kept open, so that even a restart between two checks is noticed.
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Exception:
        connection.close()
        raise


def _check_disk() -> None:
    if (free := shutil.disk_usage(settings.DATA_DIR).free) < LEAST_FREE_BYTES:
        raise OSError(f"{free >> 20} MB are free in {settings.DATA_DIR}")


class _QueueCheck:
    marked = False

    def __call__(self) -> None:
        if broker.mark(app) and self.marked:
            log.warning("Redis has lost its messages. The next tick asks for the work again.")
            incidents.note(Kind.QUEUE_EMPTIED)
        self.marked = True
