"""How long the API's routes and the exports take on the stream. A route's target is 100 ms.

    python -m benchmarks.api DATA_FOLDER

The baseline of a route is /api/categories, which costs little but Django and django-ninja. That of
an export is `dumpdata`, Django's own dump of the same articles.
"""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.pages import REPEATS, measure  # first, as it sets up the installation

# isort: split
from django.core.management import call_command
from django.test import Client

from trendsite.exports.datasets import DATASETS

ADDRESSES = [
    "/api/categories",
    "/api/sources",
    "/api/status",
    "/api/articles",
    "/api/articles?q=bao kalmaegi",
    "/api/articles?q=việt nam",
    "/api/articles?q=của&limit=1000",
    "/api/articles/40000",
    "/api/search?q=bao kalmaegi",
    "/api/search?q=việt nam",
    "/api/search/completions?q=bao",
    "/api/compare?q=Bualoi&q=Kalmaegi",
    "/api/trends?day=2025-11-06",
    "/api/keywords?day=2025-11-06",
    "/api/timeline?q=bão",
    "/api/timeline?keyword=Việt Nam",
    "/api/timeline/bursts?keyword=bão",
    "/api/bursts",
    "/api/related?keyword=bão",
    "/api/cooccurring?q=bão",
    "/api/stories",
    "/api/coverage?outlet=vnexpress.net",
    "/api/graph",
    "/api/themes",
    "/api/themes/1",
    "/api/topics",
    "/api/topics/flow",
    "/api/report?q=Vietjet&from=2025-11-01&to=2025-11-30",
    "/api/briefing?day=2025-11-06",
    "/api/docs",
    "/export/?q=bão",
]


def time_routes() -> None:
    client = Client(SERVER_NAME="localhost")
    largest = client.get("/api/stories?from=2025-08-09&limit=1").json()["items"][0]["id"]
    print(f"wall ms  CPU ms queries  (medians of {REPEATS})")
    for address in [*ADDRESSES, f"/api/stories/{largest}"]:
        print(measure(client, address), flush=True)


def time_exports() -> None:
    print("  CPU s      MB")
    commands = [
        ("dumpdata", "crawler.article", "jsonl"),
        *(("export", "articles", kind) for kind in DATASETS["articles"].formats),
        *(("export", name, d.formats[0]) for name, d in DATASETS.items() if name != "articles"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for command, what, kind in commands:
            path, started = Path(folder) / f"out.{kind}", time.process_time()
            call_command(command, what, format=kind, output=path, verbosity=0)
            seconds, size = time.process_time() - started, path.stat().st_size / 1e6
            print(f"{seconds:7.1f} {size:7.1f}  {command} {what} {kind}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    stream = sorted((parser.parse_args().data / "stream").glob("*.jsonl.gz"))
    call_command("import_articles", *map(str, stream))
    call_command("analyze")
    time_routes()
    time_exports()


if __name__ == "__main__":
    main()
