"""Nights of 1,000 articles on a site whose articles all have bodies.

The archive is Báo Mới's articles, repeated to fill the days. Two nights bring later ones that it
lacks, and a third brings VnExpress's, of another year. Phrases and names' variants are due on each.
A night is every stage, from the words on.
"""

import time
from datetime import timedelta
from pathlib import Path

from django.db.models import F

from analytics.findings.names.models import LearnedVariants
from analytics.models import LearnedLexicon
from analytics.pipeline import runner
from benchmarks.speed import corpus
from benchmarks.speed.busy_days import FIRST_DAY, redated, store

DAYS, SIZE = 42, 1000


def days_of(data: Path) -> list[list[corpus.Article]]:
    """The archive's days, then the three nights."""
    whole = corpus.read(data / "fulltext/baomoi_2020.jsonl.gz")
    whole.sort(key=lambda article: article["published"], reverse=True)
    newest_first = [*whole[: 2 * SIZE], *corpus.repeated(whole[2 * SIZE :], DAYS * SIZE)]
    articles = newest_first[::-1] + corpus.night(data, FIRST_DAY, SIZE)
    return [
        redated(articles[n * SIZE : (n + 1) * SIZE], FIRST_DAY + timedelta(days=n))
        for n in range(DAYS + 3)
    ]


def night(articles: list[corpus.Article]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    store(articles)
    for model in (LearnedLexicon, LearnedVariants):
        model.objects.update(learned=F("learned") - timedelta(days=1))
    cpu, wall = time.process_time(), time.perf_counter()
    errors = runner.run_all()
    assert not errors, errors
    return time.perf_counter() - wall, time.process_time() - cpu


def replay(data: Path) -> list[tuple[float, float]]:
    days = days_of(data)
    night([article for day in days[:DAYS] for article in day])
    return [night(articles) for articles in days[DAYS:]]
