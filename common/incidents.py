"""Records faults. One that the database cannot take at the time waits in this process."""

import errno
import sqlite3
import threading
from contextlib import suppress
from datetime import timedelta

from django import db

from common import clock
from common.models import Incident
from common.text import storable

Kind = Incident.Kind

SAME_WITHIN = timedelta(minutes=10)  # a fault that repeats this soon prolongs its incident
SHOWN = timedelta(days=7)
MOST_SHOWN = 30
CONNECTION_ENDED = ("08", "57P", "25P03")  # PostgreSQL's error codes

_unsaved: dict[tuple[str, str, str], Incident] = {}
_lock = threading.RLock()


def note(
    kind: Kind, subject: object = "", item: object = "", detail: str = "", *, ongoing: bool = False
) -> None:
    now, key = clock.now(), (kind, str(subject), str(item))
    with _lock:
        new = Incident(kind=kind, subject=key[1], item=key[2], first=now)
        incident = _unsaved.setdefault(key, new)
        incident.last, incident.unresolved = now, ongoing
        incident.detail = detail or incident.detail
        save_waiting()


def save_waiting() -> None:
    with _lock, suppress(db.Error):
        for key, incident in list(_unsaved.items()):
            _save(incident)
            del _unsaved[key]


def recent() -> list[Incident]:
    """The latest incidents, newest first, with the unsaved ones: a full disk takes no new row."""
    stored = Incident.objects.filter(last__gte=clock.now() - SHOWN).order_by("-last")
    return [*_unsaved.copy().values(), *stored[:MOST_SHOWN]]


def describe(error: BaseException) -> str:
    return storable(f"{type(error).__name__}: {error}".strip()[:1000])


def outage(error: BaseException) -> Kind | None:
    """The outage behind an error (a full disk, no database), or None if the work is to blame."""
    for cause in (error, error.__cause__):
        code = getattr(cause, "pgcode", None) or ""
        if (
            code == "53100"
            or getattr(cause, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
            or getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        ):
            return Kind.DISK_FULL
    if isinstance(error, db.OperationalError | db.InterfaceError):
        if isinstance(error.__cause__, sqlite3.Error):
            return None
        if not code:  # the server never answered
            return Kind.DATABASE_DOWN
    return Kind.DATABASE_DOWN if code.startswith(CONNECTION_ENDED) else None


def _save(new: Incident) -> None:
    same = Incident.objects.filter(kind=new.kind, subject=new.subject, item=new.item)
    later = {"last": new.last, "unresolved": new.unresolved}
    later |= {"detail": new.detail} if new.detail else {}
    if not same.filter(last__gte=new.first - SAME_WITHIN).update(**later):
        # An article that is left out is found again by its incident, however old.
        old = Incident.objects.filter(last__lt=new.last - SHOWN)
        old.exclude(kind=Kind.ARTICLE_LEFT_OUT).delete()
        new.save()
