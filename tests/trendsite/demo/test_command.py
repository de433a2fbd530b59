import html
import os
import re
import select
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.request import urlopen

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from tests.processes import free_port
from trendsite.demo.__main__ import claim
from trendsite.demo.outlets import OUTLETS


def read(url):
    with urlopen(url) as page:
        return html.unescape(page.read().decode())


def test_the_demo_fills_a_dashboard_and_leaves_the_real_installation_alone(tmp_path):
    (tmp_path / "trendsite.sqlite3").write_text("the user's own")
    claim(tmp_path / "demo").close()
    (tmp_path / "demo" / "trendsite.sqlite3").write_text("left by an earlier demo")
    port = free_port()

    with socket.create_server(("127.0.0.1", 0)) as services:
        real = f"127.0.0.1:{services.getsockname()[1]}"
        environment = {
            **os.environ,
            "TRENDSITE_DATA_DIR": str(tmp_path),
            "DATABASE_URL": f"postgres://editor@{real}/news?connect_timeout=2",
            "REDIS_URL": f"redis://{real}",
            "TRENDSITE_MIRRORS": f"vnexpress.net=http://{real},{OUTLETS[0].host}=http://{real}",
        }
        command = [sys.executable, settings.BASE_DIR / "manage.py", "demo", "--port", str(port)]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as demo:
            try:
                assert any(f"http://127.0.0.1:{port}/" in line for line in demo.stdout)
                front_page = read(f"http://127.0.0.1:{port}/")
                link = re.search(r'href="(http://127\.0\.0\.1:\d+/[^"]+\.html)"', front_page)[1]
                assert "hư cấu" in read(link)
            finally:
                demo.send_signal(signal.SIGINT)
            # The pipe ends only when every process that shares it has.
            demo.communicate(timeout=60)
        assert demo.returncode == 0
        assert select.select([services], [], [], 0)[0] == []

    for name in ["Bến Sứ", "Cánh Én", "Tesmaria", "Mạc Thùy Lam", "Lam Tinh Gấp"]:
        assert name in front_page
    assert (tmp_path / "trendsite.sqlite3").read_text() == "the user's own"
    with closing(sqlite3.connect(tmp_path / "demo" / "trendsite.sqlite3")) as database:
        hosts = {host for (host,) in database.execute("SELECT host FROM crawler_source")}
        (categorised,) = database.execute(
            "SELECT count(*) FROM crawler_article "
            "JOIN crawler_section AS s ON s.id = section_id WHERE category_id IS NOT NULL"
        ).fetchone()
    assert hosts == {outlet.host for outlet in OUTLETS}
    assert categorised >= 2000


def test_a_busy_port_is_reported_before_any_work():
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(CommandError, match="port"):
        call_command("demo", port=busy.getsockname()[1])


def test_a_second_demo_does_not_wipe_a_running_one(tmp_path):
    with claim(tmp_path / "demo"), pytest.raises(CommandError, match="already running"):
        claim(tmp_path / "demo")
    claim(tmp_path / "demo").close()


def test_a_folder_that_no_demo_made_is_refused(tmp_path):
    (tmp_path / "trendsite.sqlite3").write_text("the user's own")
    with pytest.raises(CommandError, match="no demo made"):
        claim(tmp_path)
