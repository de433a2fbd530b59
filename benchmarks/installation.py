"""A new, empty installation for a benchmark that runs the product in its own process."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection


def start(database_url: str = "") -> None:
    """Call before importing any model. It uses SQLite or that database, never the environment's."""
    folder = tempfile.mkdtemp(prefix="trendsite-benchmark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".numba_cache"))
    os.environ.update(
        DJANGO_SETTINGS_MODULE="trendsite.settings",
        TRENDSITE_DATA_DIR=folder,
        DATABASE_URL=database_url,
    )
    django.setup()
    if connection.introspection.table_names():
        sys.exit("That database has tables. Give an empty one.")
    call_command("migrate", verbosity=0)
