"""Lists random rows of the Coverage page, each with the outlet's likest titles, to be labelled.

python -m benchmarks.storylines.coverage SEED
"""

import argparse
import random
from datetime import timedelta

from analytics.findings.stories.coverage import MissedStory, coverage, outlets
from analytics.methods.news.headline import cosines
from analytics.store.scope import Scope, analysed_span
from crawler.models import Article, Source

SAMPLE, LIKEST = 60, 2
NEAR = timedelta(days=3)


def show(outlet: Source, row: MissedStory) -> None:
    """The likest titles are found by their syllables, and so not as the page finds its one."""
    print(f"\n{outlet.name}, {row.first_day}: {row.headline.text}")
    own = Article.objects.filter(
        source=outlet, day__range=(row.first_day - NEAR, row.last_day + NEAR)
    )
    titles = list(own.values_list("title", flat=True))
    likest = cosines([row.headline.text, *titles])[0, 1:].argsort()[::-1][:LIKEST]
    nearest = [row.nearest.title] if row.nearest else []
    for title in dict.fromkeys([*nearest, *(titles[place] for place in likest)]):
        print(f"  {title}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    chance = random.Random(parser.parse_args().seed)
    scope = Scope.of_days(*analysed_span() or exit("Nothing is analysed."))
    found = {outlet: coverage(scope, outlet.id) for outlet in outlets()}
    for outlet, one in found.items():
        print(
            f"{outlet.name}: {len(one.missed)} missed, {len(one.doubtful)} in doubt of {one.judged}"
        )
    rows = [(outlet, story) for outlet, one in found.items() for story in one.missed.tolist()]
    for outlet, story in chance.sample(rows, SAMPLE):
        show(outlet, found[outlet].lines([story])[0])


main()
