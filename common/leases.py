"""One process at a time does a named piece of work. A dead holder's lease runs out by itself."""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from typing import Any

from django import db
from django.db import connection
from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from common import incidents
from common.models import Incident, Lease

TERM = timedelta(seconds=45)
RENEW_SECONDS = 10
RETRY_SECONDS = 0.2

# A lease is named "KIND SUBJECT [PART]". Losing one of these kinds is an incident.
CUT_OFF = {"stage": Incident.Kind.STAGE_CUT_OFF, "crawl": Incident.Kind.CRAWL_CUT_OFF}

log = logging.getLogger(__name__)


class Lost(db.DatabaseError):
    """The holder stalled until its lease ran out, and the work may now be another's."""


@contextmanager
def hold(name: str, *, wait: bool) -> Iterator[bool]:
    """Yield whether the lease was won, and keep it alive until the block ends."""
    while True:
        with hold_free([name]) as won:
            if won or not wait:
                yield bool(won)
                return
        time.sleep(RETRY_SECONDS)


@contextmanager
def hold_free(names: Collection[str]) -> Iterator[set[str]]:
    """Yield those of the leases that were won. If they are lost, this thread's writes raise."""
    holder = _Holder()
    if not (won := holder.claim(names)):
        yield won
        return
    finished = threading.Event()
    threading.Thread(target=holder.keep_alive, args=(finished,), daemon=True).start()
    # Not `execute_wrapper`, which removes the last one: generators end in any order.
    wrappers = connection.execute_wrappers
    wrappers.append(holder.guard)
    try:
        yield won
    finally:
        finished.set()
        wrappers.remove(holder.guard)
        with suppress(db.Error):  # it will run out, and the error that led here says more
            holder.leases.delete()


def is_held(name: str) -> bool:
    return Lease.objects.filter(_in_term(), name=name).exists()


def held(prefix: str) -> list[str]:
    """The names, without the prefix, of the held leases that begin with it."""
    live = Lease.objects.filter(_in_term(), name__startswith=prefix)
    return [name.removeprefix(prefix) for name in live.values_list("name", flat=True)]


def clear_expired() -> None:
    expired = Lease.objects.exclude(_in_term())
    names = list(expired.values_list("name", flat=True))
    if names and expired.delete()[0]:
        for kind, *subject in {tuple(name.split()[:2]) for name in names}:
            if kind in CUT_OFF:
                log.warning("The lease on %s %s ran out: its work was cut off", kind, *subject)
                incidents.note(CUT_OFF[kind], *subject)


def _in_term() -> Q:
    """Selects live leases, by the database's shared clock. One that ends far ahead is not live."""
    return Q(expires__range=(Now(), Now() + 2 * TERM))


class _Holder:
    def __init__(self) -> None:
        self.id = uuid.uuid4().hex
        # The wall clock, because the monotonic one stops while a machine sleeps.
        self.renewed = time.time()

    @property
    def leases(self) -> QuerySet[Lease]:
        return Lease.objects.filter(holder=self.id)

    def claim(self, names: Collection[str]) -> set[str]:
        clear_expired()
        wanted = [Lease(name=name, holder=self.id, expires=Now() + TERM) for name in sorted(names)]
        Lease.objects.bulk_create(wanted, ignore_conflicts=True)
        return set(self.leases.values_list("name", flat=True))

    def renew(self) -> bool:
        asked = time.time()
        if kept := bool(self.leases.update(expires=Now() + TERM)):
            self.renewed = asked
        return kept

    def keep_alive(self, finished: threading.Event) -> None:
        while not finished.wait(RENEW_SECONDS):
            # A failure is tried again on a new connection; `guard` acts if it lasts.
            with suppress(db.Error), closing(connection):
                self.renew()

    def guard(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        """Before a write, make sure of a lease whose renewal is overdue."""
        if (
            abs(time.time() - self.renewed) > TERM.total_seconds() / 2
            and sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE"))
            and Lease._meta.db_table not in sql
            and not self.renew()
        ):
            raise Lost("The lease ran out while this process was stalled")
        return execute(sql, *details)
