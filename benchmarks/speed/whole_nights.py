"""Nights of 1,000 articles on a site whose articles all have bodies.

    python -m benchmarks.speed.whole_nights DATA_FOLDER [--check] [--days 42]

The archive is Báo Mới's articles, repeated to fill the days. Two nights bring later ones that it
lacks, and a third brings VnExpress's, of another year. Phrases and names' variants are due on each.
A night is every stage, from the words on. Target: one minute.
"""

import argparse
import logging
import time
from datetime import timedelta
from pathlib import Path

from django.db.models import F

from benchmarks import installation
from benchmarks.speed import corpus
from benchmarks.speed.busy_days import FIRST_DAY, redated, store

SIZE = 1000


def days_of(data: Path, days: int) -> list[list[corpus.Article]]:
    """The archive's days, then the three nights."""
    whole = corpus.read(data / "fulltext/baomoi_2020.jsonl.gz")
    whole.sort(key=lambda article: article["published"], reverse=True)
    newest_first = [*whole[: 2 * SIZE], *corpus.repeated(whole[2 * SIZE :], days * SIZE)]
    articles = newest_first[::-1] + corpus.night(data, FIRST_DAY, SIZE)
    return [
        redated(articles[n * SIZE : (n + 1) * SIZE], FIRST_DAY + timedelta(days=n))
        for n in range(days + 3)
    ]


def night(articles: list[corpus.Article]) -> str:
    from analytics.findings.names.models import LearnedVariants
    from analytics.models import LearnedLexicon
    from analytics.pipeline import runner

    store(articles)
    for model in (LearnedLexicon, LearnedVariants):
        model.objects.update(learned=F("learned") - timedelta(days=1))
    cpu, wall = time.process_time(), time.perf_counter()
    errors = runner.run_all()
    assert not errors, errors
    return f"{time.process_time() - cpu:.1f} s of CPU, {time.perf_counter() - wall:.1f} s in all"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--days", type=int, default=42)
    parser.add_argument("--check", action="store_true", help="then look for false rises")
    options = parser.parse_args()
    installation.start()
    logging.disable(logging.INFO)
    days = days_of(options.data, options.days)
    print("The archive:", night([article for day in days[: options.days] for article in day]))
    for number, articles in enumerate(days[options.days :], start=1):
        print(f"Night {number}:", night(articles))
    if options.check:
        from benchmarks.speed import false_rises

        print(false_rises.report())


if __name__ == "__main__":
    main()
