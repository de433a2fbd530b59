"""`analyze` on baomoi_2020, beside `underthesea.word_tokenize` alone on the same text.

    python -m benchmarks.speed.analyze DATA_FOLDER [--postgresql URL]

The target is half the time that the library needs on one core.
"""

import argparse
import gzip
import json
import tempfile
import time
from pathlib import Path

from benchmarks.speed.site import Site

PARTS = ("title", "description", "body")
ONE_IN = 20  # articles that the baseline reads


def baseline(path: Path) -> float:
    """Seconds for all the text, from an even sample."""
    from underthesea import word_tokenize

    with gzip.open(path) as file:
        texts = ["\n".join(json.loads(line).get(part) or "" for part in PARTS) for line in file]
    word_tokenize("Xin chào")
    started = time.perf_counter()
    for text in texts[::ONE_IN]:
        word_tokenize(text)
    return (time.perf_counter() - started) * sum(map(len, texts)) / sum(map(len, texts[::ONE_IN]))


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
        run = site.command("analyze")
        site.drop_database()
    print(f"analyze: {run.seconds:.0f} s, {run.megabytes:,} MB")
    print(f"underthesea.word_tokenize: {baseline(articles):.0f} s")


if __name__ == "__main__":
    main()
