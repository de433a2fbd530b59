"""One process at a time does a named piece of work. A dead holder's lease runs out by itself."""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models.functions import Now

from crawler.models import Lease

TERM = timedelta(seconds=45)
RENEW_SECONDS = 10
RETRY_SECONDS = 0.2

log = logging.getLogger(__name__)


@contextmanager
def hold(name: str, *, wait: bool) -> Iterator[bool]:
    """Yield whether the lease was won, and keep it alive until the block ends."""
    holder = uuid.uuid4().hex
    while not _claim(name, holder):
        if not wait:
            yield False
            return
        time.sleep(RETRY_SECONDS)
    finished = threading.Event()
    threading.Thread(target=_keep_alive, args=(name, holder, finished), daemon=True).start()
    try:
        yield True
    finally:
        finished.set()
        Lease.objects.filter(name=name, holder=holder).delete()


def is_held(name: str) -> bool:
    return Lease.objects.filter(name=name, expires__gte=Now()).exists()


def _claim(name: str, holder: str) -> bool:
    # The database's clock is the one that all machines share.
    Lease.objects.filter(name=name, expires__lt=Now()).delete()
    lease = Lease(name=name, holder=holder, expires=Now() + TERM)
    Lease.objects.bulk_create([lease], ignore_conflicts=True)
    return Lease.objects.filter(name=name, holder=holder).exists()


def _keep_alive(name: str, holder: str, finished: threading.Event) -> None:
    while not finished.wait(RENEW_SECONDS):
        try:
            Lease.objects.filter(name=name, holder=holder).update(expires=Now() + TERM)
        except DatabaseError as error:
            log.warning("Could not renew the lease on %s: %s", name, error)
        finally:
            connection.close()
