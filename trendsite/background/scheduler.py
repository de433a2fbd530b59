"""Sends the tick. The database says what is due, so Celery's own scheduler is not needed."""

import threading
from contextlib import suppress

from trendsite.background import app


def send_ticks(stop: threading.Event) -> None:
    """Runs until `stop` is set. Its waits do not follow the wall clock, which may be set back."""
    while not stop.is_set():
        with suppress(Exception):  # the watchdog reports a queue or a disk that has failed
            app.app.send_task("tick", expires=app.MESSAGE_SECONDS)
        stop.wait(app.TICK_SECONDS)
