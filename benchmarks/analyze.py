"""`analyze` on baomoi_2020, and then a night of 1,000 more articles.

    python -m benchmarks.analyze DATA_FOLDER [--one-by-one]

The first should take at most half of what `underthesea.word_tokenize` needs for the same text on
one core, and the night under a minute and 2 GB. Each runs in a new process, as the nightly job
does. Stages run side by side, so only --one-by-one can give each its own CPU time and memory.
"""

import argparse
import gzip
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command

from benchmarks import installation

NIGHT = 1000
NEXT_DAY = "2020-08-11T12:00:00+07:00"
PARTS = ("title", "description", "body")
ONE_IN = 100  # articles that the baseline reads

Article = dict[str, Any]


def analyse(one_by_one: bool) -> None:
    started = time.perf_counter(), time.process_time()
    django.setup()
    from analytics.stages import pipeline

    if one_by_one:
        for name in pipeline.STAGES:
            since = time.perf_counter(), time.process_time()
            pipeline._run(name)
            show(name, *since)
    else:
        call_command("analyze")
    show("every stage", *started)


def show(name: str, wall: float, cpu: float) -> None:
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"  {name:16}{wall:7.1f} s{cpu:7.1f} s of CPU{peak:6} MB at most so far", flush=True)


def read(path: Path) -> list[Article]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def baseline(articles: list[Article]) -> float:
    """Seconds of CPU for all the text, from an even sample."""
    from underthesea import word_tokenize

    texts = ["\n".join(article.get(part) or "" for part in PARTS) for article in articles]
    word_tokenize("Xin chào")
    started = time.process_time()
    for text in texts[::ONE_IN]:
        word_tokenize(text)
    return (time.process_time() - started) * sum(map(len, texts)) / sum(map(len, texts[::ONE_IN]))


def measure(title: str, articles: list[Article], one_by_one: bool) -> None:
    print(f"{title}: {len(articles):,} articles", flush=True)
    file = Path(os.environ["TRENDSITE_DATA_DIR"], "articles.jsonl")
    file.write_text("\n".join(map(json.dumps, articles)))
    call_command("import_articles", str(file))
    child = f"from benchmarks.analyze import analyse; analyse({one_by_one})"
    subprocess.run([sys.executable, "-c", child], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--one-by-one", action="store_true")
    options = parser.parse_args()
    archive = read(options.data / "fulltext/baomoi_2020.jsonl.gz")
    unseen = read(options.data / "fulltext/vnexpress_tagged.jsonl.gz")[-NIGHT:]
    installation.start()
    measure("baomoi_2020", archive, options.one_by_one)
    measure("A night", [{**new, "published": NEXT_DAY} for new in unseen], options.one_by_one)
    print(f"underthesea.word_tokenize on baomoi_2020: {baseline(archive):.0f} s on one core")


if __name__ == "__main__":
    main()
