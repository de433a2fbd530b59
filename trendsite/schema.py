"""Brings the database's tables up to date before a command needs them."""

import fcntl
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from trendsite import data_folder


def require_installation() -> None:
    """Exit if Trendsite has never run on this database, which a mistyped setting would cause."""
    folder = data_folder.path()
    if not os.getenv("DATABASE_URL") and not (folder / data_folder.DATABASE_FILE).exists():
        sys.exit(
            f"There is no installation in {folder}. Check TRENDSITE_DATA_DIR and DATABASE_URL."
        )
    with _opening():
        tables = connection.introspection.table_names()
    if "crawler_article" not in tables:
        name = connection.settings_dict["NAME"]
        sys.exit(f"There is no installation in the database {name}. Check DATABASE_URL.")


def ensure_current() -> None:
    # Two commands started together on a new installation must not both migrate.
    with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with _opening():
            executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        sys.exit(f"Cannot open the database. Check DATABASE_URL.\n{error}")
