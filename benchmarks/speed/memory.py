"""The private memory of all of `serve`: idle, while it takes in an import, and afterwards.

For Linux. Every source is paused, so the crawl worker runs and nothing is fetched.
"""

import re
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


def measure(site: Site, articles: Path) -> tuple[list[int], list[int], list[int]]:
    """Each process's megabytes at those three moments. The site must be empty."""
    site.command("shell", "-c", PAUSE)
    server, address = site.start_serving()

    def at_rest(seconds: int) -> list[int]:
        urlopen(address).close()
        time.sleep(seconds)
        return private_megabytes(server.pid)

    try:
        idle = at_rest(20)
        site.command("import_articles", articles)
        peak: list[int] = []
        while "The nightly job took" not in (site.folder / "log").read_text():
            peak = max(peak, private_megabytes(server.pid), key=sum)
            time.sleep(0.2)
        return idle, peak, at_rest(SETTLING_SECONDS)
    finally:
        server.terminate()
        server.wait()
