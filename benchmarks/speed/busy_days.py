"""The fresh stages on days of 10,000 articles, as a site that follows a hundred outlets has them.

    python -m benchmarks.speed.busy_days DATA_FOLDER [--check] [--days 12] [--size 10000]

The stream's titles and leads keep their order and are dated anew. Each day is analysed at once,
but for its last articles, which then come in polls of 100. Times are CPU seconds of a warm process.
Targets: level from the third day, under 30 s on the twelfth, and 2 s for a poll.
"""

import argparse
import logging
import statistics
import tempfile
import time
from collections import Counter
from datetime import date, timedelta
from io import StringIO
from pathlib import Path

from django.core.management import call_command

from benchmarks import installation
from benchmarks.speed import corpus
from common import clock

FIRST_DAY = date(2026, 6, 1)
POLL, POLLS = 100, 3


def redated(articles: list[corpus.Article], day: date) -> list[corpus.Article]:
    step = timedelta(days=1) / len(articles)
    return [
        article | {"published": (clock.start_of(day) + number * step).isoformat()}
        for number, article in enumerate(articles)
    ]


def store(articles: list[corpus.Article]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        corpus.write(articles, file := Path(folder, "articles.jsonl"))
        call_command("import_articles", file, stdout=StringIO())


def analyse(articles: list[corpus.Article]) -> Counter[str]:
    """Stores the articles and runs the fresh stages. Returns each stage's CPU time."""
    from analytics.pipeline import runner

    store(articles)
    seconds: Counter[str] = Counter()
    run = runner.run

    def timed(stage, **options):
        started = time.process_time()
        turn = run(stage, **options)
        seconds[stage.name] += time.process_time() - started
        return turn

    runner.run, started = timed, time.process_time()
    runner.run_fresh()
    runner.run = run
    seconds["all"] = time.process_time() - started
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--days", type=int, default=12)
    parser.add_argument("--size", type=int, default=10_000)
    parser.add_argument("--check", action="store_true", help="then look for false rises")
    options = parser.parse_args()
    installation.start()
    logging.disable(logging.INFO)
    stream = sorted(corpus.stream(options.data), key=lambda article: article["published"])
    for number in range(options.days):
        articles = stream[number * options.size : (number + 1) * options.size]
        articles = redated(articles, FIRST_DAY + timedelta(days=number))
        late = len(articles) - POLL * POLLS
        whole = analyse(articles[:late])
        polls = [analyse(articles[at : at + POLL]) for at in range(late, len(articles), POLL)]
        poll = statistics.median(each["all"] for each in polls)
        costliest = ", ".join(f"{name} {took:.1f}" for name, took in whole.most_common(6)[1:])
        print(f"Day {number + 1}: {whole['all']:.1f} s ({costliest}); a poll: {poll:.2f} s")
    if options.check:
        from benchmarks.speed import false_rises

        print(false_rises.report())


if __name__ == "__main__":
    main()
