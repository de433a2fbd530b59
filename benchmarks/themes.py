"""The themes stage on the stream: loaded at once, and then as if it had arrived week by week.

    python -m benchmarks.themes DATA_FOLDER

A Tết theme must rise and fall around February. Times are CPU seconds.
"""

import argparse
import io
import time
from datetime import date
from pathlib import Path

from benchmarks import installation

installation.start()

from django.core.management import call_command

from analytics.findings.keywords import phrases_stage, postings_stage
from analytics.findings.keywords import stage as keywords
from analytics.findings.names import mentions_stage, variants_stage
from analytics.findings.names import stage as names_stage
from analytics.findings.themes import mixtures_stage
from analytics.findings.themes import stage as themes
from analytics.findings.themes.shares import named_themes, shares
from analytics.findings.words import stage as words
from analytics.models import DayKeywords, DayThemes, Theme, ThemeModel
from analytics.store.scope import Scope, analysed_span

FIRST_LOAD = date(2025, 11, 30)
TIMES_USUAL = 3


def night() -> float:
    started = time.process_time()
    sum(themes.run())
    return time.process_time() - started


def report_tet() -> None:
    found = shares(Scope.of_days(*analysed_span()), "month")
    print("   ", *(f"{month.first:%b}" for month in found.stretches))
    passed = False
    for line in found.lines:
        if "Tết" in line.keywords:
            pairs = zip(found.stretches, line.stretches, strict=True)
            rates = {month.first.month: count / month.articles for month, count in pairs}
            print("   ", *(f"{rate:.1%}" for rate in rates.values()), line.name)
            passed |= rates[2] == max(rates.values()) > TIMES_USUAL * max(rates[11], rates[4])
    print(f"  a Tết theme peaks in February, at {TIMES_USUAL} times November and April: {passed}")


def at_once() -> None:
    print(f"At once: {night():.1f} s, {Theme.objects.count()} themes")
    report_tet()


def week_by_week() -> None:
    for model in (Theme, ThemeModel, DayThemes):
        model.objects.all().delete()
    later = DayKeywords.objects.filter(day__gt=FIRST_LOAD).order_by("day")
    *days, last_but_one, last = list(later)
    later.delete()
    night()
    first = named_themes(Theme.objects.values_list("id", flat=True))
    for start in range(0, len(days), 7):
        DayKeywords.objects.bulk_create(days[start : start + 7])
        night()
    DayKeywords.objects.bulk_create([last_but_one, last])
    size = len(last_but_one.articles) + len(last.articles)
    print(f"Week by week from {FIRST_LOAD}: the last night, of {size} articles, {night():.1f} s")
    final = named_themes(Theme.objects.values_list("id", flat=True))
    kept = [len(set(first[id].keywords) & set(final[id].keywords)) for id in first]
    print(
        f"  {sum(n >= 5 for n in kept)} of {len(first)} themes keep 5 of their 10 keywords", end=""
    )
    print(f" (the least is {min(kept)}); new:", [final[id].name for id in final if id not in first])
    report_tet()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    files = sorted((parser.parse_args().data / "stream").glob("*.jsonl.gz"))
    call_command("import_articles", *files, stdout=io.StringIO())
    for stage in (
        words,
        mentions_stage,
        variants_stage,
        names_stage,
        phrases_stage,
        keywords,
        postings_stage,
        mixtures_stage,
    ):
        sum(stage.run())
    at_once()
    week_by_week()


if __name__ == "__main__":
    main()
