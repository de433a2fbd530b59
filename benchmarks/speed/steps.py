"""What is measured from inside the product. Each step is a new process, and prints JSON."""

import json
import sys
import time
from collections import defaultdict
from datetime import timedelta
from pathlib import Path

import django
import numpy as np

from analytics.pipeline import stages

django.setup()

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.models import F, Value
from django.db.models.functions import Concat
from django.test import Client
from django.test.utils import CaptureQueriesContext

from analytics.models import LearnedLexicon
from analytics.pipeline import runner
from analytics.store.scope import analysed_span
from benchmarks.speed import addresses, corpus
from common import clock
from crawler.models import Source
from trendsite.demo import newsroom, sources
from trendsite.demo.outlets import OUTLETS
from trendsite.demo.server import Server
from trendsite.demo.site import Site
from trendsite.management.commands import serve
from trendsite.web import feature

ROUNDS = 20
NIGHT = 1000


def analyse() -> dict[str, float]:
    """Seconds from each stage's start to its last batch. They run side by side, as at night."""
    moments = defaultdict(list)
    errors = runner.run_all(lambda stage, *_: moments[stage].append(time.perf_counter()))
    assert not errors, errors
    return {stage: moments[stage][-1] - moments[stage][0] for stage in stages.declared()}


def arguments() -> dict[str, object]:
    reader, _ = User.objects.get_or_create(username="reader", is_staff=True, is_superuser=True)
    return addresses.arguments(reader)


def requests(arguments: str) -> dict[str, dict[str, list[float]]]:
    """For each address: its 95th percentile and its first time in ms, and its queries."""
    reader, values = User.objects.get(username="reader"), json.loads(arguments)
    client = Client(SERVER_NAME="localhost", headers={"Accept-Encoding": "gzip"})
    client.force_login(reader, settings.AUTHENTICATION_BACKENDS[-1])

    def ask(address: str) -> float:
        started = time.perf_counter()
        answer = client.get(address.format(**values))
        assert answer.status_code == 200, (address, answer.status_code)
        answer.getvalue()
        return 1000 * (time.perf_counter() - started)

    def queries(address: str) -> int:
        with CaptureQueriesContext(connection) as captured:
            ask(address)
        return len(captured)

    every = " ".join(addresses.GROUPS.values()).split()
    first = {address: ask(address) for address in every}
    serve.warm_up()
    later = [{address: ask(address) for address in every} for _ in range(ROUNDS)]
    return {
        title: {
            a: [np.percentile([times[a] for times in later], 95), first[a], queries(a)]
            for a in group.split()
        }
        for title, group in addresses.GROUPS.items()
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


def begin_night(data: str, path: str) -> None:
    """The next day's articles. A day has passed, so the phrases are due to be learnt again."""
    LearnedLexicon.objects.update(learned=F("learned") - timedelta(days=1))
    _, last = analysed_span() or (clock.today(), clock.today())
    day = min(last + timedelta(days=1), clock.today())
    corpus.write(corpus.night(Path(data), day, NIGHT), Path(path))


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
