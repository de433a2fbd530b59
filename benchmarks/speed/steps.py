"""What is measured from inside the product. Each step is a new process, and prints JSON."""

import json
import sys
import time
from collections import defaultdict
from pathlib import Path

import django

django.setup()  # before NumPy, as in the product, since the settings limit its threads

import numpy as np
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.models import Value
from django.db.models.functions import Concat
from django.test import Client
from django.test.utils import CaptureQueriesContext

from analytics.pipeline import memory
from analytics.store.scope import analysed_span
from benchmarks.speed import addresses, corpus, front_page_links
from benchmarks.speed import busy_days as days
from benchmarks.speed import whole_nights as nights
from common import clock
from crawler.models import Source
from trendsite.demo import newsroom, sources
from trendsite.demo.outlets import OUTLETS
from trendsite.demo.server import Server
from trendsite.demo.site import Site
from trendsite.management.commands import serve
from trendsite.web import feature

ROUNDS = 20


def busy_days(data: str) -> object:
    memory.collect_seldom()  # as the process that analyses does
    return days.replay(Path(data))


def whole_nights(data: str) -> object:
    memory.collect_seldom()
    return nights.replay(Path(data))


def false_rises() -> str:
    from benchmarks.speed.false_rises import report

    return report()


def arguments() -> dict[str, object]:
    return addresses.arguments(_reader())


def _reader() -> User:
    return User.objects.get_or_create(username="reader", is_staff=True, is_superuser=True)[0]


def _client() -> Client:
    client = Client(SERVER_NAME="localhost", headers={"Accept-Encoding": "gzip"})
    client.force_login(_reader(), settings.AUTHENTICATION_BACKENDS[-1])
    return client


def _milliseconds(client: Client, address: str) -> float:
    started = time.perf_counter()
    answer = client.get(address, follow=True)
    assert answer.status_code == 200, (address, answer.status_code)
    answer.getvalue()
    return 1000 * (time.perf_counter() - started)


def first_visits() -> dict[str, list[float]]:
    """By view, the ms of each link of the front pages, in a process that `serve` has warmed."""
    client, times = _client(), defaultdict(list)
    serve.warm_up()
    for view, address in front_page_links.addresses(client):
        times[view].append(_milliseconds(client, address))
    return times


def requests(arguments: str, *titles: str) -> dict[str, dict[str, list[float]]]:
    """For each address: its 95th percentile and its first time in ms, and its queries."""
    client, values = _client(), json.loads(arguments)
    groups = {title: addresses.GROUPS[title] for title in titles or addresses.GROUPS}

    def ask(address: str) -> float:
        return _milliseconds(client, address.format(**values))

    def queries(address: str) -> int:
        with CaptureQueriesContext(connection) as captured:
            ask(address)
        return len(captured)

    every = " ".join(groups.values()).split()
    first = {address: ask(address) for address in every}
    serve.warm_up()
    later = [{address: ask(address) for address in every} for _ in range(ROUNDS)]
    return {
        title: {
            a: [np.percentile([times[a] for times in later], 95), first[a], queries(a)]
            for a in group.split()
        }
        for title, group in groups.items()
    }


def write_articles(data: str, size: str, path: str) -> None:
    if size == "demo":
        articles = corpus.demo()
    else:
        articles = (
            corpus.stream(Path(data)) if size == "stream" else corpus.archive(Path(data), int(size))
        )
    corpus.write(articles, Path(path))


def datasets() -> tuple[str, list[tuple[str, str]]]:
    """The first day to export, and each data set in its usual format; articles in all of theirs."""
    first, last = analysed_span() or (clock.today(), clock.today())
    return str(max(first, last - corpus.PERIOD)), [
        (name, kind)
        for name, dataset in feature.datasets().items()
        for kind in (dataset.formats if name == "articles" else dataset.formats[:1])
    ]


def crawl() -> None:
    """The demo's three outlets, from servers in this process."""
    start = clock.now()
    pieces = newsroom.write(start)
    settings.MIRRORS = {o.host: Server(Site(o, pieces, clock.now)).start() for o in OUTLETS}
    # At the demo's size, these outlets are there already, with the same articles.
    Source.objects.filter(host__in=settings.MIRRORS).update(host=Concat(Value("old."), "host"))
    sources.create(start.date())
    call_command("crawl", since=newsroom.first_day(start), stdout=sys.stderr)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
