"""A new, empty installation for a benchmark that runs the product in its own process."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import django
from django.core.management import call_command


def start() -> None:
    """Call before importing any model. It uses SQLite, whatever the environment says."""
    folder = tempfile.mkdtemp(prefix="trendsite-benchmark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".numba_cache"))
    os.environ.update(
        DJANGO_SETTINGS_MODULE="trendsite.settings", TRENDSITE_DATA_DIR=folder, DATABASE_URL=""
    )
    django.setup()
    call_command("migrate", verbosity=0)
