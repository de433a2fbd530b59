"""One worker against two on baomoi_2020, each pinned to a core, with its own data folder.

    python -m benchmarks.speed.workers DATA_FOLDER --database POSTGRES_URL --redis REDIS_URL

It times the stages that new articles wait for, and checks that both runs find the same. The
database must have no tables. Linux only.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.management import call_command

from benchmarks import installation

COMMANDS = [["serve", "--no-crawl", "--port=0"], ["worker", "--queue=fresh"]]
START_SECONDS = 15


@contextmanager
def machine(command: list[str], core: int) -> Iterator[None]:
    """At the end, prints its share of the work."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        process = subprocess.Popen(
            ["taskset", "--cpu-list", str(core), sys.executable, "-m", "trendsite", *command],
            env=os.environ | {"TRENDSITE_DATA_DIR": folder},
            stdout=log,
            stderr=log,
        )
        try:
            yield
        finally:
            process.terminate()
            usage = os.wait4(process.pid, 0)[2]  # with that of its children
        cpu = usage.ru_utime + usage.ru_stime
        print(f"  {cpu:.0f} s of CPU: {share(Path(log.name).read_text())}", flush=True)


def measure(file: Path, workers: int) -> dict[str, Any]:
    from analytics.models import StageRecord
    from analytics.pipeline import runner
    from common import clock, leases
    from crawler.models import Article
    from tests.faults import findings

    call_command("flush", interactive=False)
    call_command("import_articles", str(file))
    Article.objects.update(changed=False)  # until the workers have started
    tomorrow = clock.now() + timedelta(days=1)
    StageRecord.objects.create(name="nightly", finished=tomorrow, articles=10**9)
    with ExitStack() as running:
        cores = sorted(os.sched_getaffinity(0))
        for n in range(workers):
            running.enter_context(machine(COMMANDS[n], cores[n]))
        time.sleep(START_SECONDS)
        Article.objects.update(changed=True)
        while not leases.held("fresh "):
            time.sleep(0.1)
        started = time.perf_counter()
        while leases.held("fresh ") or runner.fresh_work():
            time.sleep(0.5)
        print(f"{workers} at work: {time.perf_counter() - started:.0f} s")
    return findings.of_fresh_stages()


def share(log: str) -> str:
    units, seconds = Counter[str](), dict[str, float]()
    for stage, done, took in re.findall(r"(\w+) (\d+) in ([\d.]+) s", log):
        units[stage] += int(done)
        seconds[stage] = seconds.get(stage, 0) + float(took)
    return ", ".join(f"{stage} {units[stage]} in {took:.0f} s" for stage, took in seconds.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--database", required=True)
    parser.add_argument("--redis", required=True)
    options = parser.parse_args()
    os.environ["REDIS_URL"] = options.redis
    installation.start(options.database)
    one, two = (measure(options.data / "fulltext/baomoi_2020.jsonl.gz", n) for n in (1, 2))
    print("Findings that differ:", [name for name in one if one[name] != two[name]] or "none")


if __name__ == "__main__":
    main()
