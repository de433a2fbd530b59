"""Crawls two replayed sites into an empty database, checks every article, and times it.

    python -m benchmarks.crawl http://127.0.0.1:8901 http://127.0.0.1:8902 [--kill] [--database URL]

The servers stand in for VnExpress and VietNamNet. Each lists what a perfect crawl stores at
/_expected and the requests it has seen at /_requests.
"""

import argparse
import json
import os
import re
import resource
import signal
import subprocess
import sys
import time
import warnings
from collections import Counter
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit
from urllib.request import urlopen

from benchmarks import installation
from benchmarks.importing import MANAGE

HOSTS = ("vnexpress.net", "vietnamnet.vn")
ARTICLE_PATH = re.compile(r"-\d{7}\.html$")
BASELINE_PAGES = 100
TARGET = 100  # articles a second

Row = dict[str, Any]


def read(servers: list[str], path: str) -> list[Row]:
    return [json.loads(line) for server in servers for line in urlopen(server + path)]


def article_requests(servers: list[str]) -> Counter[str]:
    paths = (row["path"] for row in read(servers, "/_requests"))
    return Counter(filter(ARTICLE_PATH.search, paths))


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def differences(expected: list[Row]) -> Counter[str]:
    from crawler.models import Article

    fields = ("url", "published", "title", "description", "body", "section__category__name")
    stored = {row["url"]: row for row in Article.objects.values(*fields)}
    wrong = Counter({"unexpected": len(stored.keys() - {row["url"] for row in expected})})
    for row in expected:
        if not (found := stored.get(row["url"])):
            wrong["missing"] += 1
            continue
        found["category"] = found["section__category__name"]
        wanted = row | {"published": datetime.fromisoformat(row["published"])}
        wrong.update(name for name, value in wanted.items() if found[name] != value)
    return +wrong


def kill_halfway(command: list[str], total: int) -> None:
    from crawler.models import Article

    with subprocess.Popen(command, start_new_session=True) as crawl:
        while crawl.poll() is None and Article.objects.count() < total / 2:
            time.sleep(0.1)
        os.killpg(crawl.pid, signal.SIGKILL)
    print(f"killed at {Article.objects.count():,} articles")


def baseline(server: str, expected: list[Row]) -> float:
    """Pages a second for a plain loop that fetches each, runs trafilatura and stores nothing."""
    with warnings.catch_warnings(action="ignore"):
        import trafilatura

    urls = [row["url"] for row in expected if HOSTS[0] in row["url"]][:BASELINE_PAGES]
    started = time.perf_counter()
    for url in urls:
        try:
            trafilatura.bare_extraction(urlopen(server + urlsplit(url).path).read())
        except OSError:
            continue  # a server that fails on purpose
    return len(urls) / (time.perf_counter() - started)


def measure(servers: list[str], kill: bool) -> bool:
    expected = read(servers, "/_expected")
    days = sorted(row["published"][:10] for row in expected)
    command = [*MANAGE, "crawl", "--since", days[0], "--until", days[-1], "--verbosity", "0"]
    before = article_requests(servers)
    if kill:
        kill_halfway(command, len(expected))
    started, cpu = time.perf_counter(), children_cpu()
    subprocess.run(command, check=True)
    seconds, cpu = time.perf_counter() - started, children_cpu() - cpu
    first = article_requests(servers)
    wrong = differences(expected)
    subprocess.run(command, check=True)
    again = (article_requests(servers) - first).total()

    print(f"articles            {len(expected):,}")
    print(f"differences         {dict(wrong) or 'none'}")
    print(f"article requests    {(first - before).total():,}; in a second crawl, {again}")
    if not kill:
        print(f"articles a second   {len(expected) / seconds:.0f} (target {TARGET})")
        print(f"CPU per article     {1000 * cpu / len(expected):.1f} ms")
        print(f"urllib+trafilatura  {baseline(servers[0], expected):.0f} a second")
    return not (wrong or again)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("servers", nargs=2, metavar="ADDRESS")
    parser.add_argument("--kill", action="store_true", help="kill the crawl halfway and run again")
    parser.add_argument("--database", default="", metavar="URL", help="an empty PostgreSQL one")
    options = parser.parse_args()
    mirrors = zip(HOSTS, options.servers, strict=True)
    os.environ["TRENDSITE_MIRRORS"] = ",".join(map("=".join, mirrors))
    installation.start(options.database)
    sys.exit(not measure(options.servers, options.kill))


if __name__ == "__main__":
    main()
