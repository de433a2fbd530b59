"""Settings as operators type them."""

import os
import subprocess

import pytest

from tests.processes import MANAGE


def run(*arguments, **environment):
    environment = {**os.environ, "DATABASE_URL": "", "REDIS_URL": "", **environment}
    return subprocess.run([*MANAGE, *arguments], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("mistyped", ["TRENDSITE_DATA_DIR", "DATABASE_URL"])
def test_backup_refuses_a_place_that_holds_no_installation(tmp_path, mistyped):
    place = {"TRENDSITE_DATA_DIR": f"{tmp_path}/dtaa", "DATABASE_URL": f"sqlite:///{tmp_path}/db"}
    refusal = run("backup", tmp_path / "backup", **{mistyped: place[mistyped]})
    assert refusal.returncode == 1
    assert "no installation" in refusal.stderr and mistyped in refusal.stderr
    assert not (tmp_path / "backup").exists() and not (tmp_path / "dtaa").exists()


def test_the_key_the_folder_and_the_address_are_taken_as_written(tmp_path):
    folder = tmp_path / "tin%20tức? #1+2"
    ask = """
from django.conf import settings
from django.db import connection
from trendsite.background import app, broker
connection.ensure_connection()
broker.prepare(app.app)
broker.prune()
print(settings.SECRET_KEY, *settings.CSRF_TRUSTED_ORIGINS)
"""
    answer = run(
        *["shell", "-v0", "-c", ask],
        TRENDSITE_DATA_DIR=str(folder),
        TRENDSITE_SECRET_KEY="$HOME",
        TRENDSITE_URL="http://news.example/",
    )
    assert answer.stdout.split() == ["$HOME", "http://news.example"], answer.stderr
    assert list(tmp_path.iterdir()) == [folder]
    assert {file.name for file in folder.glob("*3")} == {"queue.sqlite3", "trendsite.sqlite3"}
