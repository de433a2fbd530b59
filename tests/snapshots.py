"""Puts back rows that were made once, which is far quicker than making them for each test."""

import fcntl
import os
import pickle
import sqlite3
from contextlib import closing
from datetime import time
from functools import wraps
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import TransactionTestCase

from analytics.store import bulk
from crawler.models import Article

NEWS_APPS = ["common", "crawler", "analytics"]


def plain(value):
    """SQLite gives times but does not take them, and PostgreSQL's bytes cannot be pickled."""
    if isinstance(value, memoryview):
        return bytes(value)
    return str(value) if isinstance(value, time) else value


class Rows:
    """What these apps' tables hold now."""

    def __init__(self, labels):
        self.labels, self.rows = list(labels), {}
        with connection.cursor() as cursor:
            for table in (model._meta.db_table for model in self.models):
                cursor.execute(f"SELECT * FROM {table}")
                self.rows[table] = [tuple(map(plain, row)) for row in cursor.fetchall()]

    @property
    def models(self):
        configs = map(apps.get_app_config, self.labels)
        return [model for app in configs for model in app.get_models(include_auto_created=True)]

    def restore(self):
        with transaction.atomic(), connection.cursor() as cursor:
            for table in self.rows:
                cursor.execute(f"DELETE FROM {table}")
            for table, rows in self.rows.items():
                bulk.execute(f"INSERT INTO {table} VALUES {{values}}", rows)
            for statement in connection.ops.sequence_reset_sql(no_style(), self.models):
                cursor.execute(statement)


class WholeFile:
    """All of a SQLite database. It is ten times as quick as `Rows`, but not in a transaction."""

    def __init__(self):
        self.copy = sqlite3.connect(":memory:")
        connection.ensure_connection()
        connection.connection.backup(self.copy)

    def restore(self):
        connection.close()
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as file:
            file.execute("PRAGMA synchronous=OFF")
            self.copy.backup(file)


def built_once(build):
    """For a function that stores the first articles. Later calls get its rows and its answer.

    It must not depend on anything that a test patches.
    """
    kept = {}

    @wraps(build)
    def restoring():
        assert not Article.objects.exists()
        is_alone = not connection.in_atomic_block and not User.objects.exists()
        if is_alone and "file" in kept:
            kept["file"].restore()
        elif kept:
            kept["rows"].restore()
        else:
            kept["rows"], kept["answer"] = from_the_first_worker(build)
        if is_alone and connection.vendor == "sqlite" and "file" not in kept:
            kept["file"] = WholeFile()
        return pickle.loads(kept["answer"])

    return restoring


def from_the_first_worker(build):
    """Builds, or waits for the worker that is building. Gives the rows and the pickled answer."""
    path = Path(os.environ["SHARED_BY_WORKERS"], f"{build.__module__}.{build.__name__}")
    with path.open("a+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        if stored := file.read():
            rows, answer = pickle.loads(stored)
            rows.restore()
        else:
            answer, rows = pickle.dumps(build()), Rows(NEWS_APPS)
            pickle.dump((rows, answer), file)
    return rows, answer


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Ends a transactional test with the new database's rows. Django would seed them again."""
    with django_db_blocker.unblock():
        blank = WholeFile() if connection.vendor == "sqlite" else Rows(apps.app_configs)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda _: blank.restore())
        yield
