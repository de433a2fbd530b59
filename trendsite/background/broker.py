"""Where Celery's messages wait: Redis, or without it a SQLite file of their own.

A message only says that there may be work. The database says what it is, so none is missed.
"""

import sqlite3
from contextlib import closing
from urllib.parse import quote

from celery import Celery
from django.conf import settings

QUEUES = ("crawl", "fresh", "nightly")
FILE = settings.DATA_DIR / "queue.sqlite3"


def url() -> str:
    return settings.REDIS_URL or f"sqla+sqlite:///{quote(str(FILE))}?timeout=30"


def options() -> dict[str, int]:
    # Without these, a Redis that stops answering holds whoever is sending for ever.
    return {"socket_timeout": 10, "socket_connect_timeout": 10} if settings.REDIS_URL else {}


def prepare(app: Celery) -> None:
    """Declare SQLite's queues once, or the processes would race to create the same rows."""
    if settings.REDIS_URL:
        return
    _execute("PRAGMA journal_mode=WAL")
    with app.connection_for_write() as connection:
        for name in QUEUES:
            app.amqp.queues[name](connection.default_channel).declare()


def mark(app: Celery) -> bool:
    """Leave a key in Redis, and say whether it was missing. Raises if Redis takes no writes."""
    if not settings.REDIS_URL:
        return False
    with app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        return bool(connection.default_channel.client.set("trendsite", 1, nx=True))


def prune() -> None:
    """Deletes delivered messages, which the SQLite transport only hides."""
    if not settings.REDIS_URL:
        _execute("DELETE FROM kombu_message WHERE NOT visible")


def _execute(statement: str) -> None:
    with closing(sqlite3.connect(FILE, timeout=30, isolation_level=None)) as database:
        database.execute(statement)
