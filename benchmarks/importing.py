"""Times `import_articles` on the stream, and measures its memory on files of two sizes.

python -m benchmarks.importing DATA_FOLDER [--memory MEGABYTES] [--database URL]
"""

import argparse
import csv
import gzip
import json
import os
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import installation

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]
TARGET = 5_000
# What a first script would do: one upsert an article through the ORM, in one transaction.
BASELINE = """
import gzip, itertools, json, time
from django.db import transaction
from crawler import clock
from crawler.models import Article, Source
start = time.perf_counter()
with transaction.atomic(), gzip.open({path!r}, "rt", encoding="utf-8") as lines:
    source = Source.objects.create(name="Baseline", host="baseline.example")
    for number, row in enumerate(map(json.loads, itertools.islice(lines, 2000)), 1):
        fields = {{name: row.get(name, "") for name in ("url", "title", "description")}}
        Article.objects.update_or_create(
            source=source, key=number, defaults=fields | {{"first_seen": clock.now()}}
        )
    print(number / (time.perf_counter() - start))
    transaction.set_rollback(True)
"""


class Run(NamedTuple):
    output: str
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def manage(*arguments: str | Path) -> Run:
    start = time.perf_counter()
    with subprocess.Popen([*MANAGE, *arguments], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Run(output.strip(), time.perf_counter() - start, cpu_seconds, usage.ru_maxrss / 1024)


def speed(data: Path) -> None:
    files = sorted((data / "stream").glob("*.jsonl.gz"))
    baseline = float(manage("shell", "-v0", "-c", BASELINE.format(path=str(files[0]))).output)
    print(f"Baseline, one upsert an article: {baseline:,.0f} a second")
    for label in ("First import", "Second import"):
        run = manage("import_articles", *files)
        articles = sum(int(word) for word in run.output.splitlines()[0].split() if word.isdigit())
        print(
            f"{label}: {run.output}\n  {articles / run.seconds:,.0f} a second "
            f"(target {TARGET:,}); {run.seconds:.1f} s, {run.cpu_seconds:.1f} s of CPU"
        )


def write_articles(data: Path, path: Path, megabytes: int) -> None:
    """Whole articles under new addresses, until the file has that size."""
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, ["url", "published", "title", "body"], extrasaction="ignore")
        file.write({".json": "[", ".csv": ",".join(table.fieldnames) + "\n"}.get(path.suffix, ""))
        numbers, separator = count(), ""
        while file.tell() < megabytes << 20:
            with gzip.open(data / "fulltext/baomoi_2020.jsonl.gz", "rt", encoding="utf-8") as lines:
                for row in map(json.loads, lines):
                    row["url"] = f"https://news.example/{path.name}/{next(numbers)}"
                    if path.suffix == ".csv":
                        table.writerow(row)
                    else:
                        file.write(separator + json.dumps(row, ensure_ascii=False))
                    separator = "," if path.suffix == ".json" else "\n"
                    if file.tell() >= megabytes << 20:
                        break
        file.write("]" if path.suffix == ".json" else "")


def memory(data: Path, scratch: Path, megabytes: int) -> None:
    for suffix in (".jsonl", ".json", ".csv"):
        for size in (megabytes // 8, megabytes):
            path = scratch / f"{size}{suffix}"
            write_articles(data, path, size)
            run = manage("import_articles", path)
            print(
                f"{suffix:6} {path.stat().st_size >> 20:5} MB: peak {run.peak_megabytes:.0f} MB, "
                f"{run.cpu_seconds:.1f} s of CPU; {run.output}"
            )
            path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--memory", type=int, metavar="MEGABYTES", help="of the larger files")
    parser.add_argument("--database", default="", metavar="URL", help="an empty PostgreSQL one")
    options = parser.parse_args()
    installation.start(options.database)
    if options.memory:
        with TemporaryDirectory() as scratch:
            memory(options.data, Path(scratch), options.memory)
    else:
        speed(options.data)


if __name__ == "__main__":
    main()
