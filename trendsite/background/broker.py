"""Where Celery's messages wait: Redis, or without it a SQLite file of their own.

A message only says that there may be work. The database says what it is, so none is missed.
"""

import sqlite3
from contextlib import closing

from celery import Celery
from django.conf import settings

QUEUES = ("crawl", "fresh", "nightly")
FILE = settings.DATA_DIR / "queue.sqlite3"


def url() -> str:
    return settings.REDIS_URL or f"sqla+sqlite:///{FILE}?timeout=30"


def prepare(app: Celery) -> None:
    """Declare the queues once, or the processes would race to create the same rows."""
    if not settings.REDIS_URL:
        _execute("PRAGMA journal_mode=WAL")
    with app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=1)
        for name in QUEUES:
            app.amqp.queues[name](connection.default_channel).declare()


def prune() -> None:
    """The SQLite transport hides the messages that it has delivered, but never deletes them."""
    if not settings.REDIS_URL:
        _execute("DELETE FROM kombu_message WHERE NOT visible")


def _execute(statement: str) -> None:
    with closing(sqlite3.connect(FILE, timeout=30, isolation_level=None)) as database:
        database.execute(statement)
