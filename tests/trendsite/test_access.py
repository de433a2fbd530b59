import os
import stat
import subprocess
import sys

import pytest
from django.conf import settings as product
from django.core.management import CommandError, call_command

from trendsite import secret_key


@pytest.mark.parametrize(
    ("hosts", "public", "is_open"),
    [
        (["localhost", "127.0.0.1"], False, True),
        (["localhost", "news.example"], False, False),
        (["*"], False, False),
        (["localhost", "news.example"], True, True),
    ],
)
def test_who_may_read(db, client, admin_client, settings, hosts, public, is_open):
    settings.ALLOWED_HOSTS, settings.PUBLIC = hosts, public
    host = {"host": "localhost"}
    assert client.get("/", headers=host).status_code == (200 if is_open else 302)
    assert admin_client.get("/", headers=host).status_code == 200
    assert client.get("/sign-in/", headers=host).status_code == 200
    assert client.get("/admin/", headers=host).status_code == 302


def test_an_open_site_is_not_served_beyond_loopback(settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    with pytest.raises(CommandError, match="TRENDSITE_ALLOWED_HOSTS"):
        call_command("serve", host="news.example")


def test_each_installation_keeps_a_private_key_of_its_own(tmp_path):
    first = secret_key.read_or_create(tmp_path / "first")
    assert secret_key.read_or_create(tmp_path / "first") == first
    assert secret_key.read_or_create(tmp_path / "second") != first
    assert len(first) >= 50
    assert stat.S_IMODE((tmp_path / "first").stat().st_mode) == 0o600


def test_a_new_installation_has_no_debug_mode_and_no_user(tmp_path):
    environment = {**os.environ, "TRENDSITE_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}
    manage = [sys.executable, product.BASE_DIR / "manage.py"]
    assert subprocess.check_output([*manage, "export", "articles"], env=environment) == b""
    ask = "from django.conf import settings as s; print(s.DEBUG, s.PUBLIC, User.objects.count())"
    answer = subprocess.check_output([*manage, "shell", "-v0", "-c", ask], env=environment)
    assert answer.split() == [b"False", b"False", b"0"]
