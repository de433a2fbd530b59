"""`analyze` on baomoi_2020, beside `underthesea.word_tokenize` alone on the same text.

    python -m benchmarks.speed.analyze DATA_FOLDER [--postgresql URL]

The target is a third of the time that the library needs on one core. Nothing else should be
running; if the library's two times differ, something was.
"""

import argparse
import gzip
import json
import os
import tempfile
import time
from pathlib import Path

from benchmarks.speed.site import Site

PARTS = ("title", "description", "body")
ONE_IN = 20  # articles that the baseline reads


def baseline(path: Path) -> tuple[float, float]:
    """Wall and CPU seconds for all the text, from an even sample."""
    from underthesea import word_tokenize

    with gzip.open(path) as file:
        texts = ["\n".join(json.loads(line).get(part) or "" for part in PARTS) for line in file]
    word_tokenize("Xin chào")
    wall, cpu = time.perf_counter(), time.process_time()
    for text in texts[::ONE_IN]:
        word_tokenize(text)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    scale = sum(map(len, texts)) / sum(map(len, texts[::ONE_IN]))
    return wall * scale, cpu * scale


def commands_cpu() -> float:
    return os.times().children_user + os.times().children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--postgresql", metavar="URL", default="")
    options = parser.parse_args()
    articles = options.data.resolve() / "fulltext/baomoi_2020.jsonl.gz"
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder, "baomoi"), options.postgresql)
        site.create()
        site.command("import_articles", articles)
        before = commands_cpu()
        run = site.command("analyze")
        cpu = commands_cpu() - before
        site.drop_database()
    print(f"analyze: {run.seconds:.0f} s, {cpu:.0f} s of CPU, {run.megabytes:,} MB")
    wall, cpu = baseline(articles)
    print(f"underthesea.word_tokenize: {wall:.0f} s, {cpu:.0f} s of CPU")
    print(f"Ratio: {run.seconds / wall:.2f}")


if __name__ == "__main__":
    main()
