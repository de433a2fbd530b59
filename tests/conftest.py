import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from tests.offline import loopback_only

pytest_plugins = [
    "tests.snapshots",  # first, since the others import it
    "tests.blocking",
    "tests.browser",
    "tests.demo_data",
    "tests.newspaper",
    "tests.receivers",
    "tests.running",
]

ROOT = Path(__file__).parents[1]
OUTSIDE_CONNECTIONS = settings.DATA_DIR / "outside-connections"

os.environ[loopback_only.LOG_VARIABLE] = str(OUTSIDE_CONNECTIONS)
os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT / "tests" / "offline"), str(ROOT)])
loopback_only.install()

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def only_loopback():
    yield
    if OUTSIDE_CONNECTIONS.exists():
        attempts = OUTSIDE_CONNECTIONS.read_text()
        OUTSIDE_CONNECTIONS.unlink()
        pytest.fail(f"Tried to leave this machine:\n{attempts}")


@pytest.fixture(autouse=True)
def nothing_left_over():
    """The last request's language and the cache would otherwise reach the next test."""
    yield
    translation.deactivate()
    for cache in caches.all(initialized_only=False):
        cache.clear()


@pytest.fixture
def shared_db(transactional_db, monkeypatch):
    """The test database, also for every process that the test starts."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    monkeypatch.setenv("DATABASE_URL", url)
