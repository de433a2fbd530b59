"""One installation under measurement. Every command is a process of its own."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import urlopen

import psycopg2

ROOT = Path(__file__).parents[2]


class Run(NamedTuple):
    seconds: float
    megabytes: int
    output: bytes

    def __str__(self) -> str:
        return f"{self.seconds:.1f} ({self.megabytes:,})"


@dataclass(frozen=True)
class Site:
    folder: Path
    server: str  # the URL of any database of a PostgreSQL server, or empty for SQLite

    @property
    def database(self) -> str:
        return "trendsite_benchmark_" + self.folder.name.replace("-", "_").lower()

    def create(self) -> None:
        self.folder.mkdir(parents=True)
        self._on_server(f"CREATE DATABASE {self.database} ENCODING 'UTF8' TEMPLATE template0")
        self.command("migrate")

    def drop_database(self) -> None:
        self._on_server(f"DROP DATABASE {self.database}")

    def command(self, *arguments: object) -> Run:
        return self._run("trendsite", *arguments)

    def step(self, *arguments: object) -> tuple[Run, Any]:
        """A function of `benchmarks.speed.steps`, and what it returned."""
        run = self._run("benchmarks.speed.steps", *arguments)
        return run, json.loads(run.output.splitlines()[-1])

    def environment(self) -> dict[str, str]:
        url = self.server and urlsplit(self.server)._replace(path=self.database).geturl()
        return {
            "NUMBA_CACHE_DIR": str(ROOT / ".numba_cache"),
            **{name: value for name, value in os.environ.items() if "TRENDSITE" not in name},
            "DJANGO_SETTINGS_MODULE": "trendsite.settings",
            "TRENDSITE_DATA_DIR": str(self.folder),
            "DATABASE_URL": url,
            "REDIS_URL": "",
        }

    def start_serving(self, *options: str) -> tuple[subprocess.Popen[bytes], str]:
        """The process of `serve` and its address, once it listens."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        server = self._start("trendsite", "serve", "--port", port, *options)
        assert server.stdout
        server.stdout.readline()
        return server, f"http://127.0.0.1:{port}/"

    def serve(self) -> Run:
        """Until the front page has come."""
        started = time.perf_counter()
        server, address = self.start_serving("--no-crawl")
        with urlopen(address) as page:
            page.read()
        seconds = time.perf_counter() - started
        server.terminate()
        return self._finish(server, started)._replace(seconds=seconds)

    def _run(self, module: str, *arguments: object) -> Run:
        started = time.perf_counter()
        return self._finish(self._start(module, *arguments), started)

    def _start(self, module: str, *arguments: object) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", module, *map(str, arguments)]
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                command, cwd=ROOT, env=self.environment(), stdout=subprocess.PIPE, stderr=log
            )

    def _finish(self, child: subprocess.Popen[bytes], started: float) -> Run:
        assert child.stdout
        with child.stdout:
            output = child.stdout.read()
        _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode:
            sys.exit(f"{child.args!r} failed:\n{(self.folder / 'log').read_text()[-3000:]}")
        return Run(time.perf_counter() - started, usage.ru_maxrss >> 10, output)

    def _on_server(self, statement: str) -> None:
        if self.server:
            with closing(psycopg2.connect(self.server)) as connection:
                connection.autocommit = True
                connection.cursor().execute(statement)


@contextmanager
def analysed(data: Path, size: str, server: str, keep: Path | None) -> Iterator[Site]:
    """An installation with an analysed archive. One that is kept is brought up to date."""
    with ExitStack() as at_the_end:
        folder = keep or Path(at_the_end.enter_context(tempfile.TemporaryDirectory()))
        site = Site(folder / f"{'postgresql' if server else 'sqlite'}-{size}", server)
        if not site.folder.exists():
            site.create()
        if not keep:
            at_the_end.callback(site.drop_database)
        if not (times := site.folder / "built.json").exists():
            file = site.folder / "articles.jsonl"
            site.step("write_articles", data, size, file)
            runs = {"import_articles": site.command("import_articles", file)}
            file.unlink()
            runs["analyze"] = site.command("analyze")
            times.write_text(json.dumps({name: str(run) for name, run in runs.items()}))
        else:
            site.command("analyze")
        yield site
