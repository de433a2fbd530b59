import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection

from analytics.models import StageRecord
from analytics.queries import search, table
from analytics.queries.scope import Scope
from analytics.queries.trends import front_page
from crawler import clock
from crawler.models import Article, Category, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store


def findings(demo):
    scope = Scope(demo.start - timedelta(days=1), demo.start)
    articles = table.load(scope)
    query = search.parse(search.quoted(demo.keyword("market-fire")))
    return (
        list(Article.objects.order_by("id").values()),
        list(User.objects.values()),
        front_page(scope),
        articles.id[search.matching(articles, query)].tolist(),
    )


def test_a_restore_gives_the_same_ids_and_figures(demo, admin_user, tmp_path):
    before, backup = findings(demo), tmp_path / "a backup?.sqlite3"
    assert before[3]
    call_command("backup", backup)
    assert list(tmp_path.iterdir()) == [backup]
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", backup)

    source = Source.objects.first()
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


def test_health_needs_no_sign_in(db, client, settings):
    settings.ALLOWED_HOSTS = ["testserver", "news.example"]
    assert client.get("/health").json()["analysis"] == "ok"
    StageRecord.objects.create(name="words", failed=clock.now(), error="a secret")
    answer = client.get("/health")
    assert (answer.status_code, answer.json()["analysis"]) == (200, "failing")
    assert b"secret" not in answer.content
