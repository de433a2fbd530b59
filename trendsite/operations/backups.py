"""A backup is a SQLite database, whichever database it came from.

So it restores into either, and one made by an older version is brought up to date by the same
migrations as an installation.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from analytics.models import ArticleWords
from analytics.models.search import Passage
from crawler.models import Lease

FILE = "backup"
# The search index is each database's own, and is built again. The rest belongs to a moment.
NOT_KEPT = (Passage, Lease, Session)
ROWS_AT_ONCE = 100


class NotABackupError(ValueError):
    pass


def save(path: Path) -> None:
    """A consistent copy, also while articles arrive. `path` appears only when it is whole."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / "backup.sqlite3"
        with _migrated(draft), _snapshot():
            _copy(DEFAULT_DB_ALIAS, FILE)
        draft.chmod(0o600)  # it holds password hashes and private watches
        draft.replace(path)


def restore(path: Path) -> None:
    """Replace everything in the database, all or nothing. The file is left as it is."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(shutil.copyfile(path, Path(folder) / "backup.sqlite3"))
        _check(copy)
        with _migrated(copy):
            _copy(FILE, DEFAULT_DB_ALIAS)


def _check(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as file:
            applied = set(file.execute("SELECT app, name FROM django_migrations"))
            [(verdict,)] = file.execute("PRAGMA quick_check(1)")
    except sqlite3.DatabaseError as error:
        raise NotABackupError(
            f"it is not a backup of Trendsite, or is damaged ({error})"
        ) from error
    if verdict != "ok" or not any(app == "analytics" for app, _ in applied):
        raise NotABackupError("it is not a backup of Trendsite, or is damaged")
    if not applied <= set(MigrationLoader(None).disk_migrations):
        raise NotABackupError("it was made by a newer version of Trendsite. Upgrade first")


@contextmanager
def _migrated(path: Path) -> Iterator[None]:
    """The file, with today's tables, as the connection FILE."""
    # In a process of its own, because a new database's defaults are seeded through the default one.
    subprocess.run(
        [sys.executable, "-m", "trendsite", "migrate", "--verbosity=0", "--skip-checks"],
        cwd=settings.BASE_DIR,
        env={
            **os.environ,
            "DATABASE_URL": "sqlite:///" + path.resolve().as_uri().removeprefix("file://"),
            "TRENDSITE_DATA_DIR": str(settings.DATA_DIR),
        },
        check=True,
    )
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database["OPTIONS"] = {"init_command": "PRAGMA journal_mode=DELETE"}  # one file, no journal
    connections[FILE] = type(connections)({DEFAULT_DB_ALIAS: {}, FILE: database})[FILE]
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE]


@contextmanager
def _snapshot() -> Iterator[None]:
    # Not `atomic`, which on SQLite would hold up every writer for as long as the copy takes.
    isolation = "" if connection.vendor == "sqlite" else " ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" + isolation)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _copy(source: str, target: str) -> None:
    database = connections[target]
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    with transaction.atomic(target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [m._meta.db_table for m in models]):
            cursor.execute(statement)
        for model in models:
            if model not in NOT_KEPT:
                _copy_rows(model, source, target)
        ArticleWords.objects.using(target).filter(indexed=True).update(indexed=False)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        # Packed labels, watches and links still name deleted rows, so no id may be given twice.
        for model in models:
            if model._meta.auto_field and (last := _last_id(model, source)):
                _continue_after(last, model, target)


def _last_id(model: type[Model], alias: str) -> int | None:
    """The highest that was ever given out, be its row still there or not."""
    table = model._meta.db_table
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT MAX(last_value) FROM pg_sequences WHERE pg_get_serial_sequence(%s, %s)"
                " = quote_ident(schemaname) || '.' || quote_ident(sequencename)",
                [table, model._meta.pk.column],
            )
        return cursor.fetchone()[0]


def _continue_after(last: int, model: type[Model], alias: str) -> None:
    if last <= (_last_id(model, alias) or 0):
        return
    table = model._meta.db_table
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [table, model._meta.pk.column, last],
            )


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    # Plain SQL, since saving through the ORM would stamp automatic dates anew.
    database, fields = connections[target], model._meta.local_concrete_fields
    table = database.ops.quote_name(model._meta.db_table)
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    one_row = f"({', '.join(['%s'] * len(fields))})"
    stored = model._base_manager.using(source).order_by()
    rows = stored.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
    with database.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            cursor.execute(
                f"INSERT INTO {table} ({columns}) VALUES {', '.join([one_row] * len(batch))}",
                [
                    field.get_db_prep_save(value, database)
                    for row in batch
                    for field, value in zip(fields, row, strict=True)
                ],
            )
