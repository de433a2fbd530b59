"""The storylines stage: does each stale day from what the day before it left."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.storylines import changes
from analytics.findings.storylines.models import DayStorylines, Storyline
from analytics.methods.storylines import OPEN_DAYS, YOUNG_DAYS
from analytics.models import ArticleWords
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage

YOUNG = timedelta(days=YOUNG_DAYS)


def run() -> Iterator[int]:
    # These bring in SciPy, which the web process does without.
    from analytics.findings.storylines.reading import Reader
    from analytics.findings.storylines.saving import save
    from analytics.methods.storylines.gathering import gather

    reader = Reader()
    for mark in stale.days(STAGE):
        with stale.working_on(mark):
            read = reader.day(mark.day)
            ids = Storyline.objects.values_list("id", flat=True)
            young = set(ids.filter(opened__range=(mark.day - YOUNG, mark.day)))
            gathered = gather(read.window, young, set(ids.filter(curated=True))) if read else None
            with changes.writing():
                if save(read, gathered) if read and gathered else _forget(mark.day):
                    STAGE.outdate(_following(mark.day))
                mark.finish()
        yield 1


def _forget(day: date) -> bool:
    return DayStorylines.objects.filter(day=day).delete()[0] > 0


def _following(day: date) -> list[date]:
    """The days on which this one's stories could still move.

    They do not pass a change on, or each day of a back-fill would redo the whole archive.
    """
    later = DayStorylines.objects.filter(day__gt=day, day__lte=day + timedelta(days=OPEN_DAYS))
    return list(later.values_list("day", flat=True))


def _trial(ids: list[int]) -> object:
    from analytics.findings.storylines.reading import Reader
    from analytics.methods.storylines.gathering import gather

    days = set(ArticleWords.objects.filter(pk__in=ids).values_list("day", flat=True))
    reads = (Reader().day(day, only=np.array(ids)) for day in days)
    return [gather(read.window, young=()) for read in reads if read]


STAGE = Stage(
    "storylines",
    _("Following storylines"),
    run,
    reads=("keywords", "appraisals", "stories"),
    waits_for_archive=True,
    trial=_trial,
)
