"""Judges the front page of an installation that holds the analysed stream.

TRENDSITE_DATA_DIR=FOLDER python -m benchmarks.top_news DATA_FOLDER [--read {1,2}]
"""

import argparse
import csv
import gzip
import json
import random
import re
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from analytics.findings.top_news.queries import Row, top_news
from analytics.findings.trends.period import Period
from analytics.findings.trends.queries import front_page
from analytics.store.scope import Scope, analysed_days
from analytics.text.spelling import fold
from benchmarks.top_news import labels
from benchmarks.top_news.labels import Label
from crawler.models import Article

DAYS_TO_READ = 20


def rows_of(day: date) -> list[Row]:
    return top_news(Period.load(Scope.of_days(day, day)))


def judge(events: list[Label]) -> None:
    """An event is shown if one of its day's headlines is about it."""
    url = dict(Article.objects.values_list("id", "url"))
    pages = {day: rows_of(date.fromisoformat(day)) for day in {event["day"] for event in events}}
    count = Counter[str]()
    for event in events:
        hits = [r for r in pages[event["day"]] if r.headline.central.url in event["articles"]]
        if hits:
            held = {url[id] for id in hits[0].article_ids}
            count.update(
                shown=1,
                stated=hits[0].headline.central.url in event["headlines"],
                repeats=len(hits) - 1,
                own=len(held & {*event["articles"], *event["either"]}),
                held=len(held),
            )
    print(
        f"Of {len(events)} events, {count['shown']} are shown, {count['stated']} under a headline "
        f"that states the news, with {count['repeats']} repeated rows. "
        f"{count['own'] / count['held']:.1%} of their rows' articles belong."
    )


def find_known_events(path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        events = list(csv.DictReader(file, delimiter="\t"))
    for event in events:
        day = date.fromisoformat(event["day"])
        phrase = re.compile(rf"\b{re.escape(fold(event['phrase']))}\b")
        trends = front_page(Scope.of_days(day, day)).rising
        lists: dict[str, list] = {"trends": trends, "top news": rows_of(day)}
        for name, rows in lists.items():
            texts = [text for row in rows for text in [row.headline.text, *row.keywords]]
            if not any(phrase.search(fold(text)) for text in texts):
                print(f"Not named by the {name}: {event['phrase']} on {day}")
    print(f"Of {len(events)} known events, all others are named by both.")


def show_pages(judged: list[Label], seed: int) -> None:
    """Days that are neither trained nor judged on, nor drawn with a lower seed."""
    used = {date.fromisoformat(label["day"]) for label in [*judged, *labels.stored("events")]}
    days = set(analysed_days(Scope.of_days(min(used) - timedelta(3), max(used)))) - used
    for earlier in range(1, seed):
        days -= set(random.Random(earlier).sample(sorted(days), DAYS_TO_READ))
    for day in sorted(random.Random(seed).sample(sorted(days), DAYS_TO_READ)):
        print(day)
        for row in rows_of(day):
            print(f"{row.articles:4} {row.headline.text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--read", type=int, choices=[1, 2], help="only list twenty days' rows")
    options = parser.parse_args()
    with gzip.open(options.data / "labels/days.jsonl.gz", "rt", encoding="utf-8") as lines:
        events = [json.loads(line) for line in lines]
    if options.read is not None:
        show_pages(events, options.read)
    else:
        judge(events)
        find_known_events(options.data / "stream/events.tsv")


if __name__ == "__main__":
    main()
