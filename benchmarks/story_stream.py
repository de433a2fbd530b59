"""Feeds the stream's days in order to the stories stage, and prints its costs and its stories.

python -m benchmarks.story_stream DATA_FOLDER [--seed N]
"""

import argparse
import random
import re
import resource
import time
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path
from statistics import mean, mode

import numpy as np

from benchmarks import installation
from benchmarks.importing import manage
from common import clock

PREPARE = """
from analytics.findings.keywords import phrases_stage as phrases, stage as keywords
from analytics.findings.names import mentions_stage, stage as names, variants_stage
from analytics.findings.words import stage as words
for stage in (words, mentions_stage, variants_stage, names, phrases, keywords):
    list(stage.run())
"""
STORMS = {"Bualoi": "Bualoi|bão số 10", "Matmo": "Matmo|bão số 11"}
LANDSLIDE, LANDSLIDE_DAY = "Khánh Lê", date(2025, 11, 17)
LARGEST, AT_RANDOM, SHOWN_TITLES = 20, 60, 8


def feed() -> None:
    from analytics.findings.stories import stage as stories
    from analytics.models import DayStories

    days = stories.STAGE.due_days().order_by("day").values_list("day", flat=True)
    months = defaultdict(list)
    finished = (units for units in stories.run() if units)
    for day in list(days):
        start = time.process_time()
        next(finished)
        seconds = time.process_time() - start
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        articles = len(DayStories.objects.get(day=day).entries)
        months[f"{day:%Y-%m}"].append((articles, seconds, megabytes))
    first = next(iter(months.values())).pop(0)
    print(f"The first day, which loads or compiles the code: {first[1]:.1f} s of CPU")
    print("Month    Articles a day  CPU ms a day  Slowest day  Peak MB so far")
    for month, rows in months.items():
        articles, seconds, megabytes = zip(*rows, strict=True)
        print(
            f"{month}  {mean(articles):14.0f}  {1000 * mean(seconds):12.0f}"
            f"  {1000 * max(seconds):11.0f}  {max(megabytes):14.0f}"
        )
    print(f"All other days: {sum(row[1] for rows in months.values() for row in rows):.1f} s of CPU")


def report(seed: int) -> None:
    from analytics.findings.stories import main_stories as stories
    from analytics.findings.stories.first_reports import first_reports
    from analytics.findings.stories.one_story import articles_of
    from analytics.models import Story, StoryEvent, StoryLink
    from analytics.store.scope import Scope, analysed_span
    from crawler.models import Article

    span = analysed_span()
    assert span
    period = stories.period(Scope.of_days(*span))
    table, columns = period.articles, period.columns
    title_of = dict(Article.objects.values_list("id", "title"))
    titles = [title_of[article] for article in table.id.tolist()]
    events = Counter(StoryEvent.objects.values_list("kind", flat=True))
    print(
        f"\n{len(table):,} articles, {columns.routine.sum():,} of them digests or templates and "
        f"{np.count_nonzero(columns.reprint_of):,} reprints; {len(np.unique(columns.story)):,} "
        f"stories, {len(period.ranked):,} of two or more reports; {events['merge']:,} merges, "
        f"{events['split']:,} splits, {StoryLink.objects.count():,} links"
    )

    def naming(text: str) -> np.ndarray:
        pattern = re.compile(text, re.IGNORECASE)
        return np.array([bool(pattern.search(title)) for title in titles]) & ~columns.routine

    def describe(line: stories.StorySummary) -> str:
        days = f"{line.first_day} to {line.last_day}"
        return f"story {line.id}, {line.articles} articles, {days}: {line.headline.text}"

    pieces = {storm: Counter(columns.story[naming(STORMS[storm])].tolist()) for storm in STORMS}
    for storm, counts in pieces.items():
        several = sum(count > 1 for count in counts.values())
        print(
            f"\n{storm}: {counts.total()} titles name or number it. They are in {len(counts)} "
            f"stories, of which {several} hold more than one. The largest shares:"
        )
        for line in period.lines([story for story, _ in counts.most_common(6)]):
            held = ", ".join(f"{name} {found[line.id]}" for name, found in pieces.items())
            print(f"  {held}; {describe(line)}")

    on_the_day = table.day == (LANDSLIDE_DAY - table.first_day).days
    landslide = mode(columns.story[naming(LANDSLIDE) & on_the_day].tolist())
    print(f"\n{LANDSLIDE}: {describe(period.lines([landslide])[0])}")
    for first in first_reports(articles_of(Story.objects.get(id=landslide)).news):
        article = first.article
        when = article.published.astimezone(clock.VIETNAM) if article.time_known else article.day
        print(f"  {article.source.name}: {first.standing}, {when}: {article.title}")

    ranked = period.ranked.tolist()
    sizes = Counter(columns.story[~columns.routine].tolist())
    largest = [story for story, _ in sizes.most_common(LARGEST)]
    samples = {"largest": largest, "at random": random.Random(seed).sample(ranked, AT_RANDOM)}
    for name, chosen in samples.items():
        print(f"\n{len(chosen)} {name}, each with titles spread evenly over its articles")
        for line, group in zip(
            period.lines(chosen), stories.groups_of(columns, chosen), strict=True
        ):
            print(describe(line))
            for part in np.array_split(group, min(SHOWN_TITLES, len(group))):
                place = part[len(part) // 2]
                print(f"    {table.date_of(table.day[place]):%m-%d} {titles[place][:110]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="of the random sample")
    options = parser.parse_args()
    installation.start()
    # In other processes, so that this one's memory is the stories stage's alone.
    manage("import_articles", *sorted((options.data / "stream").glob("*.jsonl.gz")))
    manage("shell", "-c", PREPARE)
    feed()
    report(options.seed)


if __name__ == "__main__":
    main()
