"""Do the trends name the stream's known events, and keep quiet when the dates are shuffled?

    python -m benchmarks.trends DATA_FOLDER [--shuffled]

The days are stored and analysed one at a time, and each day's trends are read before the next day
exists. The baseline is from Võ (2021): the top 10 keywords by points, with a one-day idf.
"""

import argparse
import csv
import random
import re
import time
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np

from benchmarks import installation

installation.start()

from analytics.findings.keywords.queries import top_keywords
from analytics.findings.trends.queries import Trend, front_page
from analytics.methods import day_counts, kleinberg
from analytics.models import DayKeywords
from analytics.pipeline import runner
from analytics.store.scope import Scope
from analytics.text.spelling import fold
from common import clock
from crawler import importers
from crawler.models import Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

DAYS_TO_READ = 20
MORNING = clock.start_of(date(2025, 11, 21)) + timedelta(hours=7)
BASELINE_KEYWORDS = 300

Days = dict[date, dict[Source, list[ArticleFields]]]


def read_stream(data: Path, shuffled: bool) -> Days:
    days: Days = defaultdict(lambda: defaultdict(list))
    for path in sorted((data / "stream").glob("*.jsonl.gz")):
        rows = [row for row in importers.read(path) if isinstance(row, importers.Row)]
        host = rows[0].source
        source, _ = Source.objects.get_or_create(host=host, defaults={"name": host})
        times = [row.fields.published for row in rows]
        if shuffled:
            random.Random(0).shuffle(times)
        for row, published in zip(rows, times, strict=True):
            days[clock.day_of(published)][source].append(replace(row.fields, published=published))
    return dict(sorted(days.items()))


def names(phrase: str, texts: list[str]) -> bool:
    return any(re.search(rf"\b{re.escape(fold(phrase))}\b", fold(text)) for text in texts)


def show(trends: list[Trend]) -> None:
    for trend in trends:
        print(f"  {trend.articles:3}  {trend.headline.text}\n       {', '.join(trend.keywords)}")


def in_order(days: Days, data: Path) -> None:
    with (data / "stream/events.tsv").open(encoding="utf-8") as file:
        events = list(csv.DictReader(file, delimiter="\t"))
    to_read = random.Random(2027).sample(list(days)[7:], DAYS_TO_READ)
    by_keywords = by_either = by_points = shown = 0
    for day, articles in days.items():
        if day == MORNING.date():
            for source, fields in articles.items():
                store(source, [f for f in fields if f.time_known and f.published < MORNING])
            runner.run_fresh()
            print(f"At {MORNING:%H:%M on %Y-%m-%d}:")
            show(front_page(Scope(MORNING - timedelta(days=1), MORNING)).rising[:3])
        for source, fields in articles.items():
            store(source, fields)
        runner.run_fresh()
        scope = Scope.of_days(day, day)
        trends = front_page(scope).rising
        shown += len(trends)
        if day in to_read:
            print(f"To read, {day}:")
            show(trends)
        for phrase in (event["phrase"] for event in events if event["day"] == str(day)):
            in_keywords = names(phrase, [keyword for t in trends for keyword in t.keywords])
            in_either = in_keywords or names(phrase, [t.headline.text for t in trends])
            by_keywords += in_keywords
            by_either += in_either
            by_points += names(phrase, [top.text for top in top_keywords(scope, 10, idf="day")])
            if not in_keywords:
                print(f"{'Only in a headline' if in_either else 'Missed'}: {phrase} on {day}")
    print(
        f"Of {len(events)} events, a top-10 trend names {by_either} (target 30), {by_keywords} by "
        f"its keywords alone; the ranking of Võ (2021) names {by_points}. "
        f"{shown / len(days):.1f} trends a day."
    )


def at_once(days: Days) -> None:
    for articles in days.values():
        for source, fields in articles.items():
            store(source, fields)
    runner.run_fresh()
    pages = [front_page(Scope.of_days(day, day)) for day in days]
    shown = [len(page.rising) for page in pages if page.has_baseline]
    print(f"With shuffled dates: {np.mean(shown):.3f} trends a day (target: under 0.2)")


def time_bursts() -> None:
    stored = DayKeywords.objects.order_by("day").values_list("day", "held")
    _, counts, totals = day_counts.count(stored)
    kleinberg.all_bursts(counts[:1], totals)  # compiles
    started = time.perf_counter()
    found = kleinberg.all_bursts(counts, totals)
    seconds = time.perf_counter() - started

    sample = random.Random(0).sample(np.flatnonzero(counts.sum(1)).tolist(), BASELINE_KEYWORDS)
    started = time.perf_counter()
    for r in counts[sample].toarray():
        cost = kleinberg.state_costs.py_func(r, totals, kleinberg.DEFAULT)
        kleinberg.cheapest_states.py_func(cost, np.log(len(r)))
    keywords = np.count_nonzero(counts.sum(1))
    plain = (time.perf_counter() - started) / BASELINE_KEYWORDS * keywords
    print(
        f"Bursts: {np.sum(found['level'] == 1):,} for {keywords:,} keywords in {seconds:.2f} s "
        f"(target: under 1 s); Viterbi in plain Python, from a sample: {plain:.0f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--shuffled", action="store_true", help="shuffle each outlet's dates")
    options = parser.parse_args()
    days = read_stream(options.data, options.shuffled)
    if options.shuffled:
        at_once(days)
    else:
        in_order(days, options.data)
    time_bursts()


if __name__ == "__main__":
    main()
