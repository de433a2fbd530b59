"""How long the pages and the API take on the stream, uncached. The target is 100 ms.

    python -m benchmarks.pages DATA_FOLDER
    python -m benchmarks.pages

Without a folder it reads the present installation, which may be on PostgreSQL and should hold the
stream. The baseline is the sign-in page, which costs only Django and the page's frame.
"""

import argparse
import os
import statistics
import time
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks import installation

REPEATS = 9
ADDRESSES = [
    "/sign-in/",
    "/?day=2025-11-06",
    "/?day=2025-11-06&n=50",
    "/?at=2025-11-21T07:00",
    "/?from=2025-11-01&to=2025-11-30",
    "/?from=2025-08-09",
    "/keyword/?q=bão",
    "/keyword/?q=Việt Nam",
    "/keyword/?q=bao kalmaegi",
    "/search/?q=bao kalmaegi",
    "/search/?q=việt nam",
    "/search/?q=của",
    "/search/?q=(bão OR lũ) NOT Philippines",
    "/search/?q=kalmegi",
    "/search/suggestions/?q=bao",
    "/compare/?q=Bualoi&q=Kalmaegi",
    "/compare/?q=bão&q=lũ&q=sạt lở&q=hạn hán&q=động đất",
    "/compare/?q=bão&across=outlets",
    "/compare/?q=của&across=categories",
    "/report/?q=Vietjet&from=2025-11-01&to=2025-11-30",
    "/report/?q=Việt Nam&from=2025-11-01&to=2025-11-30",
    "/briefing/?day=2025-11-06",
    "/bursts/",
    "/bursts/?from=2025-08-09",
    "/themes/",
    "/themes/?by=outlet",
    "/themes/1/",
    "/articles/60000/",
    "/articles/?theme=1",
    "/articles/?keyword=Việt Nam",
    "/articles/?day=2025-11-06&trend=Kalmaegi",
    "/stories/?day=2025-11-06",
    "/stories/?from=2025-08-09",
    "/coverage/?from=2025-08-09",
    "/related/?q=bão",
    "/graph/?from=2025-08-09",
    "/topics/",
    "/report/?q=bão&from=2025-11-01&to=2025-11-30",
    "/status/",
    "/api/trends?day=2025-11-06",
    "/api/keywords?from=2025-08-09",
    "/api/timeline?q=Việt Nam",
    "/api/search?q=việt nam",
    "/api/articles?from=2025-08-09",
    "/api/stories?from=2025-08-09",
    "/api/bursts?from=2025-08-09",
    "/api/compare?q=bão&q=lũ",
    "/api/themes",
]


def measure(client: Client, address: str) -> str:
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address).status_code == 200
    queries, wall, cpu = len(captured), [], []
    for _ in range(REPEATS):
        started = time.perf_counter(), time.process_time()
        client.get(address)
        wall.append(1000 * (time.perf_counter() - started[0]))
        cpu.append(1000 * (time.process_time() - started[1]))
    medians = f"{statistics.median(wall):7.0f} {statistics.median(cpu):7.0f}"
    return f"{medians} {max(wall):7.0f} {queries:7}  {address}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    if data := parser.parse_args().data:
        installation.start()
        call_command("import_articles", *map(str, sorted(data.glob("stream/*.jsonl.gz"))))
        call_command("analyze")
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trendsite.settings")
        django.setup()
    client = Client(SERVER_NAME="localhost")
    print(f"wall ms  CPU ms slowest queries  (medians of {REPEATS}, on {connection.vendor})")
    for address in ADDRESSES:
        print(measure(client, address), flush=True)


if __name__ == "__main__":
    main()
