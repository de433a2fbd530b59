"""The private memory of all of `serve`: idle, while it takes in baomoi_2020, and afterwards.

    python -m benchmarks.speed.memory DATA_FOLDER

For Linux. Every source is paused, so the crawl worker runs and nothing is fetched.
Targets: 450 MB, 1,200 MB and 550 MB.
"""

import argparse
import re
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

from benchmarks.speed.site import Site

PAUSE = "from crawler.models import Source; Source.objects.update(paused=True)"
SETTLING_SECONDS = 75  # longer than an idle analysis is kept


def private_megabytes(process: int) -> list[int]:
    """Of this process and of each one below it."""
    sizes = []
    with suppress(OSError):  # it may end meanwhile
        text = Path(f"/proc/{process}/smaps_rollup").read_text()
        sizes.append(sum(map(int, re.findall(r"Private_\w+: +(\d+)", text))) >> 10)
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            for child in children.read_text().split():
                sizes += private_megabytes(int(child))
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    articles = parser.parse_args().data.resolve() / "fulltext/baomoi_2020.jsonl.gz"
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder, "baomoi"), "")
        site.create()
        site.command("shell", "-c", PAUSE)
        server, address = site.start_serving()

        def show(moment: str, sizes: list[int]) -> None:
            print(f"{moment}: {sum(sizes):,} MB {sizes}", flush=True)

        def show_at_rest(moment: str, seconds: int) -> None:
            urlopen(address).close()
            time.sleep(seconds)
            show(moment, private_megabytes(server.pid))

        try:
            show_at_rest("Idle", 20)
            site.command("import_articles", articles)
            peak: list[int] = []
            while "The nightly job took" not in (log := (site.folder / "log").read_text()):
                peak = max(peak, private_megabytes(server.pid), key=sum)
                time.sleep(0.2)
            show("At its peak", peak)
            show_at_rest("Afterwards", SETTLING_SECONDS)
            print(log)
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
