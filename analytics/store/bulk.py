"""Plain SQL for rows by the hundred thousand, where the ORM costs more than the analysis."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.db import connection

from analytics.models import StageRecord

PARAMETERS = 999  # the most that every SQLite takes


def execute(sql: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """Runs `sql` with `{values}` standing for as many rows as fit, until all are used."""
    if not rows:
        return
    marks, step = f"({_marks(len(rows[0]))})", PARAMETERS // len(rows[0])
    with connection.cursor() as cursor:
        for start in range(0, len(rows), step):
            some = rows[start : start + step]
            values = ", ".join([marks] * len(some))
            cursor.execute(sql.format(values=values), list(chain.from_iterable(some)))


def select(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    """The rows of a query with `IN ({values})`."""
    found = []
    with connection.cursor() as cursor:
        for start in range(0, len(values), PARAMETERS):
            some = values[start : start + PARAMETERS]
            cursor.execute(sql.format(values=_marks(len(some))), some)
            found += cursor.fetchall()
    return found


def take_turn(name: str) -> None:
    """Waits for other transactions that took a turn of this name, so they cannot deadlock."""
    StageRecord.objects.select_for_update().get_or_create(name=name)


def _marks(count: int) -> str:
    return ", ".join(["%s"] * count)
