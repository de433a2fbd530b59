"""How long the reading pages take on the stream, uncached. The target is 100 ms.

    python -m benchmarks.pages DATA_FOLDER

The baseline is the sign-in page, which costs only Django and the page's frame.
"""

import argparse
import statistics
import time
from pathlib import Path

from benchmarks import installation

installation.start()

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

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
    return f"{statistics.median(wall):7.0f} {statistics.median(cpu):7.0f} {queries:7}  {address}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    stream = sorted((parser.parse_args().data / "stream").glob("*.jsonl.gz"))
    call_command("import_articles", *map(str, stream))
    call_command("analyze")
    client = Client(SERVER_NAME="localhost")
    print(f"wall ms  CPU ms queries  (medians of {REPEATS})")
    for address in ADDRESSES:
        print(measure(client, address))


if __name__ == "__main__":
    main()
