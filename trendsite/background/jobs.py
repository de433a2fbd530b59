"""How background work runs, in a worker's thread or in an analyst's process."""

import logging
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.db.backends.signals import connection_created

from analytics.pipeline import bad_articles, memory, runner, stages
from common import incidents, leases

log = logging.getLogger(__name__)


def prepare_process() -> None:
    for name in ("analytics", "crawler.runner"):
        logging.getLogger(name).setLevel(logging.INFO)
    stages.declared()  # before threads start, or they could meet half-made modules
    connection_created.connect(_limit_transactions)


def resumably(name: str, work: Callable[[], object]) -> None:
    """Does the work, and ends quietly in an outage, since the next tick starts it again."""
    try:
        work()
    except Exception as error:
        if not bad_articles.is_blameless(error):
            raise
        if name != "tick":
            log.warning("%s was cut off: %s", name, str(error).partition("\n")[0])
        # The watchdog sees the other outages, but not the disk of a database elsewhere.
        if incidents.outage(error) == incidents.Kind.DISK_FULL:
            incidents.note(incidents.Kind.DISK_FULL, detail=incidents.describe(error))


def analyse(name: str, work: Callable[[], object]) -> None:
    """An analyst's job. Its connection is closed, so that none outlives a database's restart."""
    memory.collect_seldom()
    incidents.save_waiting()
    try:
        resumably(name, work)
    finally:
        connection.close()


def run_stage(name: str) -> None:
    analyse(f"The {name} stage", lambda: runner.run(stages.declared()[name]))


def try_articles(stage: str, ids: list[int]) -> None:
    if trial := stages.declared()[stage].trial:
        resumably("A trial", lambda: trial(ids))


def _limit_transactions(connection: Any, **_: Any) -> None:
    """Ends idle transactions, so that a lost machine does not keep its rows locked for hours."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            term = f"{leases.TERM.seconds}s"
            cursor.execute("SET idle_in_transaction_session_timeout = %s", [term])
