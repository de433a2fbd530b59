"""An installation apart from the other tests' database, and its processes."""

import html
import json
import os
import signal
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import environ
from django.db import connections

from common import clock
from crawler.models import Source
from tests.faults import findings
from tests.newspaper import HOST
from tests.processes import MANAGE, free_port, wait_until

PLANTED = Path(__file__).parent / "planted"


class Installation:
    def __init__(self, folder, database_url, redis_url=""):
        self.folder, self.faults = folder, folder / "faults"
        self.faults.mkdir()
        self.running = ExitStack()
        self.environment = {
            **os.environ,
            "DATABASE_URL": database_url,
            "REDIS_URL": redis_url,
            "TRENDSITE_DATA_DIR": str(folder / "data"),
            "TRENDSITE_CRAWL": "false",
            "FAULTS": str(self.faults),
            "PYTHONPATH": os.pathsep.join([str(PLANTED), os.environ["PYTHONPATH"]]),
        }

    @contextmanager
    def database(self):
        """Within it, this thread's models read and write the installation's database."""
        settings = environ.Env.db_url_config(self.environment["DATABASE_URL"])
        if settings["ENGINE"].endswith("sqlite3"):
            settings["OPTIONS"] = {"timeout": 60, "transaction_mode": "IMMEDIATE"}
        usual = connections["default"]
        connections["default"] = type(connections)({"default": settings})["default"]
        try:
            yield
        finally:
            connections["default"].close()
            connections["default"] = usual

    def collect_from(self, site, *, paused=False):
        """Call before starting anything."""
        mirror = f"{HOST}={site.address}"
        self.environment |= {"TRENDSITE_CRAWL": "true", "TRENDSITE_MIRRORS": mirror}
        with self.database():
            source = Source.objects.create(
                name="Báo Mẫu", host=HOST, paused=paused, filled_until=clock.today()
            )
            source.feeds.create(url=f"https://{HOST}/the-gioi.rss")
        return source

    def run(self, *arguments):
        subprocess.run([*MANAGE, *arguments], env=self.environment, check=True)

    def start(self, *arguments, machine="data", prefix=()):
        """Each machine has a data folder and a log of its own."""
        environment = self.environment | {"TRENDSITE_DATA_DIR": str(self.folder / machine)}
        with (self.folder / f"{machine}.log").open("a") as log:
            command = [*prefix, *MANAGE, *arguments]
            process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        self.running.callback(lambda: print(f"The log of {machine}:\n{self.log(machine)}"))
        self.running.enter_context(process)
        self.running.callback(process.send_signal, signal.SIGINT)
        return process

    def serve(self, *arguments, **options):
        self.port = free_port()
        process = self.start("serve", "--port", str(self.port), *arguments, **options)
        wait_until(lambda: self.get("/health")[0])
        return process

    def stop(self):
        self.running.close()

    def log(self, machine="data"):
        return (self.folder / f"{machine}.log").read_text()

    def get(self, path):
        """The status, which is 0 while nothing listens, and the text."""
        request = Request(f"http://127.0.0.1:{self.port}{path}", headers={"Accept-Language": "en"})
        try:
            response = urlopen(request, timeout=120)
        except HTTPError as error:
            response = error
        except URLError:
            return 0, ""
        with response:
            return response.status, html.unescape(response.read().decode())

    def wait_until_status_says(self, *sentences):
        wait_until(lambda: all(sentence in self.get("/status/")[1] for sentence in sentences))

    def is_through(self):
        """Whether the fresh stages have done all their work."""
        status, text = self.get("/api/status")
        return status == 200 and not any(
            stage["backlog"] or stage["running"] or stage["failed"] or stage["failing_days"]
            for stage in json.loads(text)["stages"]
            if not stage["nightly"]
        )

    def findings_at_the_end(self):
        wait_until(self.is_through)
        with self.database():
            return findings.of_fresh_stages()

    def pause_in(self, stage):
        (self.faults / f"pause-{stage}").touch()

    def paused_in(self, stage):
        """The id of the process that has reached the pause, if one has."""
        files = self.faults.glob(f"paused-{stage}-*")
        return next((int(file.name.split("-")[-1]) for file in files), None)

    def let_go(self, stage):
        (self.faults / f"paused-{stage}-{self.paused_in(stage)}").unlink()


def child_of(parent, pattern):
    found = subprocess.run(["pgrep", "-P", str(parent), "-f", pattern], capture_output=True)
    return int(found.stdout)
