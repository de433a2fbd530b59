"""Brings the database's tables up to date before a command needs them."""

import fcntl
import sys

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor


def ensure_current() -> None:
    # Two commands started together on a new installation must not both migrate.
    with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            sys.exit(f"Cannot open the database. Check DATABASE_URL.\n{error}")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)
