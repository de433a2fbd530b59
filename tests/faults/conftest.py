"""Each test gets the same ten days of the demo's news, stored and not yet analysed."""

import shutil
from datetime import datetime, timedelta
from itertools import count

import pytest
from django.contrib.auth.models import User

from analytics.models import StageRecord
from common import clock
from crawler.models import Article, NightlySchedule, Source
from crawler.store import store
from tests.faults import findings, servers
from tests.faults.installation import Installation
from trendsite.demo import newsroom, sources
from trendsite.models import Save

END = datetime(2025, 6, 14, 19, 0, tzinfo=clock.VIETNAM)
DAYS = 10

numbers = count()


def fill(installation):
    installation.run("migrate", "--verbosity=0", "--skip-checks")
    pieces = [p for p in newsroom.write(END) if END - timedelta(days=DAYS) < p.published <= END]
    with installation.database():
        Source.objects.all().delete()
        for outlet, source in sources.create(END.date()).items():
            store(source, [piece.fields for piece in pieces if piece.outlet == outlet])
        Source.objects.update(paused=True)
        Save.objects.create(owner=User.objects.create_user("lan"), article=Article.objects.first())
        # No night is due, until a test deletes this.
        StageRecord.objects.create(name="nightly", finished=clock.now(), articles=10**6)
        far_off = (clock.now() + timedelta(hours=12)).time()
        NightlySchedule.objects.update_or_create(pk=1, defaults={"time": far_off})


def on_copy(archive, folder):
    (folder / "data").mkdir()
    return Installation(folder, f"sqlite:///{shutil.copy(archive, folder / 'data')}")


def pytest_itemcollected(item):
    """Two workers share these tests, and only one of them starts PostgreSQL."""
    group = "services" if "on_services" in item.fixturenames else "sqlite"
    item.add_marker(pytest.mark.xdist_group(f"faults-{group}"))


@pytest.fixture(autouse=True)
def own_databases(django_db_blocker):
    with django_db_blocker.unblock():
        yield


@pytest.fixture(scope="session")
def archive(tmp_path_factory, django_db_blocker):
    file = tmp_path_factory.mktemp("archive") / "trendsite.sqlite3"
    with django_db_blocker.unblock():
        fill(Installation(file.parent, f"sqlite:///{file}"))
    return file


@pytest.fixture(scope="session")
def calm(archive, tmp_path_factory):
    installation = on_copy(archive, tmp_path_factory.mktemp("calm"))
    installation.run("shell", "-c", "from analytics.pipeline import runner; runner.run_fresh()")
    return installation


@pytest.fixture(scope="session")
def undisturbed(calm, django_db_blocker):
    """What one process finds when nothing goes wrong."""
    with django_db_blocker.unblock(), calm.database():
        found = findings.of_fresh_stages()
    assert len(found["articles"]) == len(found["keywords"]) > 400
    return found


@pytest.fixture
def on_sqlite(archive, tmp_path):
    installation = on_copy(archive, tmp_path)
    yield installation
    installation.stop()


@pytest.fixture(scope="session")
def postgres(tmp_path_factory, django_db_blocker):
    server = servers.Postgres()
    try:
        server.start()
        server.execute("CREATE DATABASE archive")
        with django_db_blocker.unblock():
            fill(Installation(tmp_path_factory.mktemp("postgres"), server.url("archive")))
        yield server
    finally:
        server.stop()
        shutil.rmtree(server.folder)


@pytest.fixture
def redis(tmp_path):
    server = servers.Redis(tmp_path)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def on_services(postgres, redis, tmp_path):
    database = f"test{next(numbers)}"
    postgres.execute(f"CREATE DATABASE {database} TEMPLATE archive")
    installation = Installation(tmp_path, postgres.url(database), redis.url)
    yield installation
    installation.stop()
