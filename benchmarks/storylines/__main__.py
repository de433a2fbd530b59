"""Scores the storylines of the installation, which must hold the analysed stream.

python -m benchmarks.storylines DATA_FOLDER [--again] [--sample SEED]
"""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

import numpy as np

from analytics.findings.stories.headlines import shown_articles
from analytics.findings.storylines.columns import storyline_groups
from analytics.findings.storylines.queries import StorylineArticles, storylines
from analytics.findings.storylines.stage import STAGE
from analytics.store import table
from benchmarks.storylines import labels
from benchmarks.storylines.labels import Event

LARGE = 30
SAMPLE, TITLES = 40, 7


def run_again() -> None:
    STAGE.outdate_all()
    days = STAGE.due_days().order_by("day").values_list("day", flat=True)
    seconds, start = defaultdict(list), time.process_time()
    for day, _ in zip(list(days), STAGE.run(), strict=False):
        seconds[f"{day:%Y-%m}"].append(-start + (start := time.process_time()))
    for month, times in seconds.items():
        print(f"{month}: {1000 * mean(times):.0f} ms a day")
    print(f"{sum(map(sum, seconds.values())):.0f} CPU seconds in all")


def score(title: str, events: list[Event], found: list[StorylineArticles], each: bool) -> None:
    """An event is judged by the storyline that matches it best."""
    members = [set(storyline.articles.id.tolist()) for storyline in found]
    scores, told = [], []
    for event in events:
        f1 = [
            2 * len(ids & event.articles) / (len(ids - event.either) + len(event.articles))
            for ids in members
        ]
        best = found[int(np.argmax(f1))]
        timeline = {step.article.id for step in best.developments()} if event.steps else set()
        scores.append(max(f1))
        told += [bool(timeline & step) for step in event.steps]
        if each:
            print(f"  {max(f1):.2f} {event.name}: {best.name}")
    print(
        f"{title}: {len(events)} events, mean F1 {mean(scores):.3f}, worst {min(scores):.3f}, "
        f"{sum(told)} of {len(told)} developments told"
    )


def show_sample(found: list[StorylineArticles], seed: int) -> None:
    for storyline in random.Random(seed).sample(found, SAMPLE):
        ids = storyline.articles.id
        print(f"\n{storyline.name} ({len(ids)}, {storyline.first_day} to {storyline.last_day})")
        spread = ids[np.linspace(0, len(ids) - 1, TITLES).astype(int)].tolist()
        for article in shown_articles(spread).values():
            print(f"  {article.title}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--again", action="store_true", help="first do every day again, timed")
    parser.add_argument("--sample", type=int, metavar="SEED", help="only list some to be labelled")
    arguments = parser.parse_args()
    if arguments.again:
        run_again()
    found = list(storylines(sorted(storyline_groups(table.unmasked()))).values())
    print(f"{len(found)} storylines of {sum(len(one.articles) for one in found)} articles")
    if arguments.sample is not None:
        show_sample(found, arguments.sample)
        return
    score("Judging set", labels.judging_events(arguments.data), found, each=True)
    own = labels.own_events(with_themes=False)
    for use in ("check", "train"):
        events = [event for event in own if event.use == use]
        score(use, events, found, each=False)
        large = [event for event in events if len(event.articles) >= LARGE]
        score(f"{use}, of {LARGE} articles or more", large, found, each=False)
    told = {step.article.id for storyline in found for step in storyline.developments()}
    marked = labels.marked_steps()
    print(f"{sum(bool(step & told) for step in marked)} of {len(marked)} marked developments told")


main()
