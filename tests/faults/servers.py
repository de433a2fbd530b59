"""A PostgreSQL, a Redis and a small disk of the tests' own, which they may stop and fill."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg2
import pytest
import redis

from tests.processes import free_port, wait_until

SMALL_DISK_MB = 64


class Server:
    process = None
    user = None

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, cwd=self.folder, user=self.user, **quiet)
        wait_until(self.answers)

    def stop(self):
        """Abruptly, without waiting for its clients."""
        if self.process:
            self.process.send_signal(self.abruptly)
            self.process.wait()


class Postgres(Server):
    abruptly = signal.SIGQUIT

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        if not (initdb := shutil.which("initdb") or (debian and debian[-1])):
            pytest.skip("PostgreSQL's server is not installed")
        self.folder, self.port = tempfile.mkdtemp(prefix="trendsite-postgres-"), free_port()
        if os.geteuid() == 0:  # which it refuses
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        settings = ["--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C"]
        create = [initdb, "--no-sync", *settings, self.folder]
        subprocess.run(create, cwd=self.folder, user=self.user, check=True, capture_output=True)
        self.command = [
            *[Path(initdb).with_name("postgres"), "-D", self.folder, "-F", "-k", ""],
            *["-h", "127.0.0.1", "-p", str(self.port)],
        ]

    def url(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def execute(self, sql):
        with closing(psycopg2.connect(self.url("postgres"))) as connection:
            connection.autocommit = True
            connection.cursor().execute(sql)

    def answers(self):
        with suppress(psycopg2.OperationalError):
            self.execute("SELECT 1")
            return True


class Redis(Server):
    abruptly = signal.SIGKILL

    def __init__(self, folder):
        if not shutil.which("redis-server"):
            pytest.skip("redis-server is not installed")
        self.folder, port = folder, free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]

    def answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()


class SmallDisk:
    """A tmpfs at `folder`, for the commands that begin with `inside`. We see it at `outside`."""

    def __init__(self, folder, keeper):
        self.folder = folder
        self.inside = ["nsenter", f"--target={keeper}", "-U", "-m", "--preserve-credentials"]
        self.outside = Path(f"/proc/{keeper}/root{folder}")

    def fill(self):
        assert shutil.disk_usage(self.outside).total == SMALL_DISK_MB << 20
        with suppress(OSError), (self.outside / "filler").open("ab", buffering=0) as filler:
            for _ in range(SMALL_DISK_MB):
                filler.write(bytes(1 << 20))

    def make_room(self):
        (self.outside / "filler").unlink()


@contextmanager
def small_disk(folder):
    """In a namespace of its own, so that it goes when its processes do."""
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("unshare and nsenter are not installed")
    mount = f'mount -t tmpfs -o size={SMALL_DISK_MB}m tmpfs "$0" && echo mounted && read _'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as keeper:
        if not keeper.stdout.readline():
            pytest.skip("This machine allows no private mounts")
        yield SmallDisk(folder, keeper.pid)
