"""An installation and a backup made by release 0.1.0 open, whole, with today's code."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.conftest import ROOT
from tests.faults import servers

RELEASE = "eb30ad2"
# Always the same folder, so that numba finds what it compiled there the last time.
RELEASE_CODE = ROOT / ".numba_cache" / RELEASE


class Installation:
    def __init__(self, folder, database_url=""):
        self.folder = folder
        self.settings = {"TRENDSITE_DATA_DIR": str(folder), "DATABASE_URL": database_url}

    def run(self, code, *arguments, **settings):
        offline = str(ROOT / "tests" / "offline")
        environment = {**os.environ, **self.settings, "PYTHONPATH": offline, **settings}
        command = [sys.executable, code / "manage.py", *arguments]
        return subprocess.check_output(command, env=environment, cwd=self.folder)

    def script(self, code, name, **settings):
        text = Path(__file__).with_name(f"{name}.py").read_text("utf-8")
        return self.run(code, "shell", "--no-imports", "-c", text, **settings)

    def stored(self, code):
        return {model: set(rows) for model, rows in json.loads(self.script(code, "stored")).items()}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    RELEASE_CODE.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=RELEASE_CODE, check=True)
    old = Installation(tmp_path_factory.mktemp("release"))
    old.run(RELEASE_CODE, "migrate")
    made = old.script(RELEASE_CODE, "furnish").decode()
    backup = tmp_path_factory.mktemp("backup") / "0.1.0.sqlite3"
    old.run(RELEASE_CODE, "backup", backup)
    stored = old.stored(RELEASE_CODE)
    assert all(stored.values())
    return SimpleNamespace(folder=old.folder, backup=backup, made=made, stored=stored)


@pytest.fixture(params=["sqlite", "postgresql"])
def empty(request, tmp_path):
    if request.param == "sqlite":
        yield Installation(tmp_path)
        return
    server = servers.Postgres()
    try:
        server.start()
        yield Installation(tmp_path, server.url("postgres"))
    finally:
        server.stop()
        shutil.rmtree(server.folder)


def check(installation, release):
    installation.run(ROOT, "analyze", "--verbosity=0")
    now = installation.stored(ROOT)
    lost = {model: rows - now[model] for model, rows in release.stored.items()}
    assert not any(lost.values()), {model: min(rows) for model, rows in lost.items() if rows}
    installation.script(ROOT, "visit", MADE=release.made)


def test_its_installation_opens(empty, release):
    if empty.settings["DATABASE_URL"]:
        empty.run(RELEASE_CODE, "restore", release.backup)
    else:
        shutil.copytree(release.folder, empty.folder, dirs_exist_ok=True)
    check(empty, release)


def test_its_backup_restores(empty, release):
    empty.run(ROOT, "restore", release.backup)
    check(empty, release)
