"""Saves and restores backups. A backup is a SQLite database, whichever database it came from.

So it restores into either, and one made by an older version is brought up to date by the same
migrations as an installation.
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from trendsite.operations import postgresql, sqlite
from trendsite.operations.contents import reading

_DATABASES = {"sqlite": sqlite, "postgresql": postgresql}


class NotABackupError(ValueError):
    pass


def save(path: Path) -> None:
    """Saves a consistent copy, even while articles arrive. `path` appears only when whole."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / "backup.sqlite3"
        _migrate(draft)
        with closing(sqlite3.connect(draft)) as file:
            file.execute("PRAGMA journal_mode=OFF")  # a failed draft is thrown away
            _DATABASES[connection.vendor].save(file)
            file.commit()
        draft.chmod(0o600)  # it holds password hashes and private watches
        draft.replace(path)


def restore(path: Path) -> None:
    """Replace everything in the database, all or nothing. The file is left as it is."""
    path.open("rb").close()  # SQLite would not say why a file cannot be opened
    applied, known = _migrations_of(path), set(MigrationLoader(None).disk_migrations)
    if not applied <= known:
        raise NotABackupError("it was made by a newer version of Trendsite. Upgrade first")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        if applied != known:
            path = _upgraded(path, Path(folder) / "backup.sqlite3")
        _DATABASES[connection.vendor].restore(path)


def _migrations_of(path: Path) -> set[tuple[str, str]]:
    try:
        with reading(path) as file:
            applied = set(file.execute("SELECT app, name FROM django_migrations"))
            [(verdict,)] = file.execute("PRAGMA quick_check(1)")
    except sqlite3.DatabaseError as error:
        raise NotABackupError(
            f"it is not a backup of Trendsite, or is damaged ({error})"
        ) from error
    if verdict != "ok" or not any(app == "analytics" for app, _ in applied):
        raise NotABackupError("it is not a backup of Trendsite, or is damaged")
    return applied


def _upgraded(path: Path, copy: Path) -> Path:
    with reading(path) as file, closing(sqlite3.connect(copy)) as target:
        file.backup(target)
    _migrate(copy)
    return copy


def _migrate(path: Path) -> None:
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
