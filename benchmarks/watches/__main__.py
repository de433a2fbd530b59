"""Replays a period with some watches, and judges their alerts by model-labelled events.

python -m benchmarks.watches DATA_FOLDER [PERIOD]
"""

import argparse
import csv
from datetime import date
from html import escape
from pathlib import Path

from benchmarks import installation

PERIODS = {
    "2025-11": (date(2025, 11, 1), date(2025, 11, 30)),
    "2026-01": (date(2026, 1, 1), date(2026, 1, 31)),
    "tuning": (date(2026, 2, 11), date(2026, 4, 30)),
}


def labelled(period: str) -> dict[str, dict[str, str]]:
    """For each query, the event of each address."""
    events: dict[str, dict[str, str]] = {}
    with Path(__file__).with_name("labels.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["set"] == period:
                events.setdefault(row["query"], {})[row["url"]] = row["event"]
    return events


def judge(watch_id: int, event_of: dict[str, str]) -> None:
    """An event has alerted if an alert's headline is one of its articles."""
    from django.test import Client

    from crawler.models import Article
    from trendsite.models import Watch

    watch, client = Watch.objects.get(id=watch_id), Client(headers={"host": "localhost"})
    client.force_login(watch.owner)
    pages = [client.get(f"/watches/{watch.id}/?page={n}").text for n in (1, 2, 3)]
    shown = "".join(page.partition("<aside")[0] for page in pages)
    matches = list(Article.objects.filter(polled=True, url__in=event_of))
    alerted = [event_of[url] for url in watch.alerts.values_list("article__url", flat=True)]
    events = {event_of[article.url] for article in matches}
    print(
        f"{watch.query}: {len(set(alerted))} of {len(events)} events alerted, "
        f"{len(alerted) - len(set(alerted))} alerts were repeats, "
        f"{sum(escape(a.url) in shown for a in matches)} of {len(matches)} matches are listed"
    )
    for article in matches:
        if event_of[article.url] not in alerted:
            print(f"  no alert: {article.title}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("period", nargs="?", choices=PERIODS, default="2025-11")
    options = parser.parse_args()
    installation.start()
    from django.contrib.auth.models import User

    from benchmarks.watches.replay import evenings
    from common import clock
    from trendsite.alerts import raising

    labels, days = (
        labelled(options.period),
        evenings(options.data / "stream", *PERIODS[options.period]),
    )
    next(days)
    own = User.objects.create(username="press").watches
    watches = [own.create(query=query, language="en", since=clock.now()) for query in labels]
    for _day in days:
        raising.check_watches()
    for watch in watches:
        judge(watch.id, labels[watch.query])


if __name__ == "__main__":
    main()
