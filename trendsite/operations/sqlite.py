"""Backing up and restoring a SQLite database. Rows go from file to file without leaving SQLite."""

import sqlite3
from pathlib import Path

from django.db import connection, transaction

from analytics.models.search import Passage, index_built_afterwards
from trendsite.operations import contents
from trendsite.operations.contents import columns, select, table


def save(file: sqlite3.Connection) -> None:
    file.execute("ATTACH ? AS source", [str(connection.settings_dict["NAME"])])
    file.execute("BEGIN")  # one snapshot, which holds up no writer
    _copy(file)


def restore(path: Path) -> None:
    connection.ensure_connection()
    database: sqlite3.Connection = connection.connection
    database.execute("ATTACH ? AS source", [contents.read_only(path)])
    try:
        # The rows were checked when they were first written.
        with (
            contents.reading(path) as file,
            connection.constraint_checks_disabled(),
            transaction.atomic(),
            index_built_afterwards(),
        ):
            _copy(database)
            database.executemany(
                f"INSERT INTO main.{table(Passage)} ({columns(Passage)}) VALUES (?, ?, ?)",
                contents.passages(file),
            )
    finally:
        database.execute("DETACH source")
    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or the log stays as large as the database


def _copy(database: sqlite3.Connection) -> None:
    for model in contents.all_models():
        database.execute(f"DELETE FROM main.{table(model)}")
    for model in contents.kept_models():
        database.execute(
            f"INSERT INTO main.{table(model)} ({columns(model)}) {select(model, 'source')}"
        )
    # Packed labels, watches and links still name deleted rows, so no id may be given twice.
    database.execute("DELETE FROM main.sqlite_sequence WHERE name != 'django_migrations'")
    database.execute(
        "INSERT INTO main.sqlite_sequence "
        "SELECT * FROM source.sqlite_sequence WHERE name != 'django_migrations'"
    )
