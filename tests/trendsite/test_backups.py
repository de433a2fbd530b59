import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection

from analytics.findings.search import matching
from analytics.findings.trends.queries import front_page
from analytics.store import table
from analytics.store.scope import Scope
from crawler.models import Category, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from trendsite.operations import contents


def rows_of(model):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY {model._meta.pk.column}")
        return cursor.fetchall()


def by_way_of_sqlite(backup):
    """Restores it in a new installation, and gives that one's backup."""
    folder = backup.parent / "elsewhere"
    env = {**os.environ, "DATABASE_URL": "", "TRENDSITE_DATA_DIR": str(folder)}
    for command in (["restore", backup], ["backup", folder / "backup"]):
        subprocess.run([sys.executable, "-m", "trendsite", *command], env=env, check=True)
    return folder / "backup"


def findings(demo):
    scope = Scope(demo.start - timedelta(days=1), demo.start)
    articles = table.load(scope)
    query = matching.parse(matching.quoted(demo.keyword("market-fire")))
    return (
        {model._meta.label: rows_of(model) for model in contents.kept_models()},
        front_page(scope),
        articles.id[matching.matching_ids(articles.id, query)].tolist(),
    )


def test_a_restore_gives_the_same_ids_and_figures(demo, admin_user, tmp_path):
    source = Source.objects.first()
    store(source, [ArticleFields(title='"Dấu", \\N \\x00', body='\\.\n""\n', tags=['"\\'])])
    before, backup = findings(demo), tmp_path / "a backup?.sqlite3"
    assert before[-1]
    call_command("backup", backup)
    assert list(tmp_path.iterdir()) == [backup]
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", backup)
    if connection.vendor == "postgresql":
        backup = by_way_of_sqlite(backup)

    store(source, [ArticleFields(title="Một bài sẽ mất")])
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", backup)
    call_command("restore", backup, "--replace")
    assert findings(demo) == before
    assert store(source, [ArticleFields(title="Một bài mới")]).added == 1

    with closing(sqlite3.connect(backup, isolation_level=None)) as file:
        file.execute("UPDATE django_migrations SET name = '9999_later' WHERE app = 'crawler'")
    with pytest.raises(CommandError, match="newer version"):
        call_command("restore", backup, "--replace")


def test_a_deleted_id_is_not_given_again_after_a_restore(transactional_db, tmp_path):
    deleted = Category.objects.create(name="Cá độ").pk
    Category.objects.filter(pk=deleted).delete()
    call_command("backup", tmp_path / "backup")
    as_new = [{"table": Category._meta.db_table, "column": "id"}]
    connection.ops.execute_sql_flush(connection.ops.sequence_reset_by_name_sql(no_style(), as_new))
    call_command("restore", tmp_path / "backup", "--replace")
    assert Category.objects.create(name="Xổ số").pk == deleted + 1


@pytest.mark.parametrize("content", [b"", b"title,body\n" * 99])
def test_another_file_is_refused_and_nothing_is_lost(admin_user, tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(CommandError, match="not a backup"):
        call_command("restore", tmp_path / "file", "--replace")
    assert User.objects.exists()


def test_a_restore_that_fails_midway_loses_nothing(demo, tmp_path):
    call_command("backup", tmp_path / "backup")
    with closing(sqlite3.connect(tmp_path / "backup", isolation_level=None)) as file:
        file.execute("ALTER TABLE trendsite_watch RENAME name TO other")
    before = findings(demo)
    with pytest.raises(CommandError, match="Cannot restore"):
        call_command("restore", tmp_path / "backup", "--replace")
    assert findings(demo) == before
