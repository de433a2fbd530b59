"""Backing up and restoring a PostgreSQL database, a few rows in memory at a time."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

from analytics.models.search import Passage, index_built_afterwards
from trendsite.operations import contents
from trendsite.operations.contents import columns, table

MOST_ROWS = 2000
FEWEST_FETCHES = 500  # a table of few rows, such as one for each day, has large ones
CHUNK_CHARACTERS = 1 << 16  # small enough for the server to parse one while the next is made
INDEX_MEMORY = "256MB"

# As Django writes these in SQLite. The connection's time zone is UTC.
_AS_SQLITE: dict[str, Callable[[Any], str]] = {
    "DateTimeField": lambda moment: datetime.isoformat(moment.replace(tzinfo=None), " "),
    "DateField": date.isoformat,
    "TimeField": time.isoformat,
    "UUIDField": lambda uuid: uuid.hex,
}
_AS_CSV: dict[type, Callable[[Any], str]] = {
    type(None): lambda _: "",
    int: str,
    float: repr,
    str: lambda text: '"' + text.replace('"', '""') + '"',
    bytes: lambda data: "\\x" + data.hex(),
}

_LAST_ID = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
# Foreign keys first, as they rest on the others.
_KEYS = """SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid)
           FROM pg_constraint WHERE conrelid = ANY(%s::regclass[]) AND contype IN ('f', 'p', 'u')
           ORDER BY contype"""
_INDEXES = """SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid)
              FROM pg_index WHERE indrelid = ANY(%s::regclass[])"""


def save(file: sqlite3.Connection) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        for model in contents.kept_models():
            marks = ", ".join("?" for _ in model._meta.local_concrete_fields)
            file.execute(f"DELETE FROM {table(model)}")
            file.executemany(
                f"INSERT INTO {table(model)} ({columns(model)}) VALUES ({marks})", _rows(model)
            )
            if key := model._meta.auto_field:
                cursor.execute(_LAST_ID, [table(model), key.column])
                last = cursor.fetchone()[0] or 0
                file.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table(model), last])
    # A singleton's row is written with its id, which leaves its sequence behind.
    highest = file.execute("SELECT name, MAX(seq) FROM sqlite_sequence GROUP BY name").fetchall()
    file.execute("DELETE FROM sqlite_sequence")
    file.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", highest)


def restore(path: Path) -> None:
    tables = [table(model) for model in contents.all_models()]
    with contents.reading(path) as file, transaction.atomic(), connection.cursor() as cursor:
        file.execute("BEGIN")
        cursor.execute("SET LOCAL maintenance_work_mem = %s", [INDEX_MEMORY])
        cursor.execute(f"TRUNCATE {', '.join(tables)}")
        with index_built_afterwards(), _keys_built_afterwards(cursor, tables):
            for model in contents.kept_models():
                _load(cursor, model, file.execute(contents.select(model)))
            _load(cursor, Passage, contents.passages(file))
        # Packed labels, watches and links still name deleted rows, so no id may be given twice.
        last_ids = dict(file.execute("SELECT name, seq FROM sqlite_sequence"))
        for model in contents.kept_models():
            if key := model._meta.auto_field:
                cursor.execute(
                    f"ALTER TABLE {table(model)} ALTER {key.column} RESTART WITH %s",
                    [last_ids.get(table(model), 0) + 1],
                )
        cursor.execute(f"ANALYZE {', '.join(tables)}")


def _rows(model: type[Model]) -> Iterator[list[Any]]:
    kinds = [field.get_internal_type() for field in model._meta.local_concrete_fields]
    adapted = [(place, _AS_SQLITE[kind]) for place, kind in enumerate(kinds) if kind in _AS_SQLITE]
    at_once = min(1 + model._base_manager.count() // FEWEST_FETCHES, MOST_ROWS)
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {columns(model)} FROM {table(model)}")
        while rows := cursor.fetchmany(at_once):
            for row in map(list, rows):
                for place, adapt in adapted:
                    if row[place] is not None:
                        row[place] = adapt(row[place])
                yield row


@contextmanager
def _keys_built_afterwards(cursor: CursorWrapper, tables: list[str]) -> Iterator[None]:
    """Drops keys and indexes for a load, as `pg_restore` does, to save time and memory."""
    cursor.execute(_KEYS, [tables])
    keys = cursor.fetchall()
    for owner, name, _ in keys:
        cursor.execute(f"ALTER TABLE {owner} DROP CONSTRAINT {name}")
    cursor.execute(_INDEXES, [tables])
    indexes = dict(cursor.fetchall())
    cursor.execute(f"DROP INDEX {', '.join(indexes)}")
    yield
    for definition in indexes.values():
        cursor.execute(definition)
    for owner, name, definition in reversed(keys):
        cursor.execute(f"ALTER TABLE {owner} ADD CONSTRAINT {name} {definition}")


def _load(cursor: CursorWrapper, model: type[Model], rows: Iterable[tuple[Any, ...]]) -> None:
    # FREEZE spares the first readers from rewriting every page.
    copy = f"COPY {table(model)} ({columns(model)}) FROM STDIN (FORMAT csv, FREEZE)"
    with connection.wrap_database_errors:
        cursor.copy_expert(copy, _Csv(rows), CHUNK_CHARACTERS)


class _Csv:
    """Rows, as the file that COPY reads."""

    def __init__(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self._rows = iter(rows)

    def read(self, size: int) -> str:
        lines = []
        for row in self._rows:
            lines.append(",".join([_AS_CSV[type(value)](value) for value in row]) + "\n")
            if (size := size - len(lines[-1])) <= 0:
                break
        return "".join(lines)
