"""Prints the topics of six random weeks for judging, and the share of articles that are in none.

TRENDSITE_DATA_DIR=FOLDER python -m benchmarks.topic_sample [--seed N]

FOLDER is an installation that has analysed the stream. Verdicts are in `labels/mixed_topics.tsv`.
"""

import argparse
import os
from datetime import date, timedelta

import django
import numpy as np

WEEKS, TITLES = 6, 8
WHOLE_WEEKS = [date(2025, 8, 11) + timedelta(weeks=n) for n in range(37)]
TUNED_ON = """
    2025-08-11 2025-08-25 2025-09-08 2025-10-13 2025-10-20 2025-11-03 2025-11-10 2025-11-17
    2025-11-24 2025-12-22 2025-12-29 2026-01-12 2026-01-19 2026-02-23 2026-03-09
    2025-08-18 2025-09-29 2025-10-06 2025-12-15 2026-02-16 2026-04-13 2025-09-01
    2025-12-01 2026-03-16 2026-03-23 2026-03-30 2026-04-06
"""


def show(monday: date, rng: np.random.Generator) -> None:
    from analytics.findings.articles.listing import article_titles
    from analytics.findings.topics.queries import week_of
    from analytics.store.scope import Scope

    week = week_of(Scope.of_days(monday, monday), monday)
    tiles = len(week.leaves())
    print(f"# {monday}: {tiles} tiles, {len(week.topics) - tiles} branches")
    for top in week.children(None):
        if children := week.children(top.id):
            print(f"[{top.label}]")
        for leaf in children or [top]:
            ids = rng.permutation(week.articles.id[week.members[leaf.id]])[:TITLES].tolist()
            titles = " | ".join(title for title, _url in article_titles(ids).values())
            print(f"{'  ' * bool(children)}{leaf.label} ({leaf.articles}): {titles}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=90417)
    rng = np.random.default_rng(parser.parse_args().seed)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trendsite.settings")
    django.setup()
    from analytics.models import WeekTopics

    unseen = [monday for monday in WHOLE_WEEKS if str(monday) not in TUNED_ON]
    for place in sorted(rng.choice(len(unseen), WEEKS, replace=False)):
        show(unseen[place], rng)
    leaf = np.concatenate(list(WeekTopics.objects.values_list("places", flat=True)))["leaf"]
    print(f"In no topic: {np.mean(leaf == 0):.1%} of {len(leaf)} articles")


if __name__ == "__main__":
    main()
