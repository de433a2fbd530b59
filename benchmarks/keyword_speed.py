"""Times the phrases and keywords stages, and the top keywords, on a new installation.

python -m benchmarks.keyword_speed DATA_FOLDER
"""

import io
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from django.core.management import call_command

from benchmarks import installation

CORPORA = ("stream/*.jsonl.gz", "fulltext/baomoi_2020.jsonl.gz")
TARGET_SECONDS = 25


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def measure(files: list[Path]) -> None:
    installation.start()
    from analytics.findings.keywords import phrases_stage, postings_stage, stage
    from analytics.findings.keywords.queries import ranked_table, rankings
    from analytics.findings.names import mentions_stage, variants_stage
    from analytics.findings.names import stage as names
    from analytics.findings.words import stage as words
    from analytics.models import DayKeywords, StaleDay
    from analytics.store.scope import Scope

    call_command("import_articles", *files, stdout=io.StringIO())
    print(f"  {sum(words.run())} articles")
    for step in (mentions_stage, variants_stage, names):
        sum(step.run())
    print(f"  phrases: {seconds(lambda: sum(phrases_stage.run())):.1f} s")
    print(f"  keywords: {seconds(lambda: sum(stage.run())):.1f} s (target {TARGET_SECONDS})")
    last = DayKeywords.objects.order_by("-day")[1]  # the very last may be cut short
    StaleDay.add(["keywords"], [last.day])
    print(f"  a day of {len(last.articles)} again: {seconds(lambda: sum(stage.run())):.1f} s")
    sum(postings_stage.run())

    def by_category(scope: Scope, idf: str) -> None:
        rankings(ranked_table(scope, 10, idf), 10)

    for days in (1, 30, 365):
        scope = Scope.of_days(last.day - timedelta(days=days - 1), last.day)
        for idf in ("background", "day"):
            query = partial(by_category, scope, idf)
            best = min(seconds(query) for _ in range(2))
            print(f"  top 10 by category, {days} days, {idf} idf: {1000 * best:.0f} ms")


if __name__ == "__main__":
    for pattern in CORPORA:
        print(pattern, flush=True)
        # A process each, so that neither inherits the other's installation or caches.
        child = get_context("spawn").Process(
            target=measure, args=[sorted(Path(sys.argv[1]).glob(pattern))]
        )
        child.start()
        child.join()
        if child.exitcode:
            sys.exit(child.exitcode)
