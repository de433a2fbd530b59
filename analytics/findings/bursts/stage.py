"""Finds every keyword's bursts, for the map and the export."""

from collections.abc import Iterable, Iterator
from datetime import date

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.bursts.models import BURST_COLUMNS, AllBursts
from analytics.methods.rows import Rows
from analytics.models import BlockChange, DayKeywords, StageRecord
from analytics.models.days import FIRST_REAL_DAY
from analytics.pipeline.stages import Stage
from analytics.store import table
from analytics.store.scope import Scope
from common import clock


def backlog() -> int:
    """1 if keywords may have changed since the bursts were found, else 0."""
    computed = AllBursts.objects.values_list("computed", flat=True).first()
    if computed is None:
        return int(DayKeywords.objects.exists())
    return StageRecord.objects.filter(name="keywords", finished__gt=computed).count()


def outdated_by_rules() -> bool:
    return AllBursts.objects.exclude(rule_changes=BlockChange.objects.count()).exists()


def outdate() -> None:
    """Has the bursts found again at once, by storing an impossible count of rule changes."""
    AllBursts.objects.update(rule_changes=2**31 - 1)


def run() -> Iterator[int]:
    """Finds the bursts among visible articles, so that the map agrees with keywords' pages."""
    started, rule_changes = clock.now(), BlockChange.objects.count()
    bursts = find(table.held_by_day(Scope.of_days(FIRST_REAL_DAY, clock.today())))
    AllBursts(pk=1, computed=started, rule_changes=rule_changes, bursts=bursts).save()
    yield 1


def find(keywords_by_day: Iterable[tuple[date, Rows]]) -> np.ndarray:
    """Every keyword's bursts, as BURST_COLUMNS, by keyword, level and start."""
    from analytics.methods import day_counts, kleinberg

    days, counts, totals = day_counts.count(keywords_by_day)
    found = kleinberg.all_bursts(counts, totals).astype(BURST_COLUMNS)
    found["start"], found["end"] = days[found["start"]], days[found["end"]]
    return found


STAGE = Stage(
    "bursts",
    _("Finding bursts"),
    run,
    waiting=backlog,
    needs=("classifier", "themes"),  # a category or a theme can hide an article
    nightly=True,
)
