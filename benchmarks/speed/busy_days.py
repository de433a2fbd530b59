"""The fresh stages on days of 10,000 articles, as a site that follows a hundred outlets has them.

The stream's titles and leads keep their order and are dated anew. Each day is analysed at once,
but for its last articles, which then come in polls of 100. Times are CPU seconds of a warm process.
"""

import tempfile
import time
from collections import Counter
from datetime import date, timedelta
from io import StringIO
from pathlib import Path

from django.core.management import call_command

from analytics.pipeline import runner
from benchmarks.speed import corpus
from common import clock

FIRST_DAY = date(2026, 6, 1)
DAYS, SIZE = 12, 10_000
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


def replay(data: Path) -> list[tuple[Counter[str], Counter[str]]]:
    """For each day, the stages' seconds on most of it, and on its median poll."""
    stream = sorted(corpus.stream(data), key=lambda article: article["published"])
    measured = []
    for number in range(DAYS):
        articles = stream[number * SIZE : (number + 1) * SIZE]
        articles = redated(articles, FIRST_DAY + timedelta(days=number))
        late = len(articles) - POLL * POLLS
        whole = analyse(articles[:late])
        polls = [analyse(articles[at : at + POLL]) for at in range(late, len(articles), POLL)]
        measured.append((whole, sorted(polls, key=lambda poll: poll["all"])[POLLS // 2]))
    return measured
