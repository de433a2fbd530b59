"""Keeps one bad article or day from holding up the rest of a stage's work."""

import logging
from collections.abc import Iterator

from analytics.models import StaleDay
from analytics.pipeline import bad_articles, stale
from analytics.pipeline.stages import Stage
from common import incidents

MOST_IN_A_ROW = 3  # days; when more fail, the stage itself is broken

log = logging.getLogger(__name__)


def past_bad_input(stage: Stage) -> Iterator[int]:
    """Runs the stage. After an error, the article is left out, or else its day rests."""
    in_a_row = 0
    while True:
        try:
            for units in stage.run():
                in_a_row = 0 if units else in_a_row
                yield units
            return
        except stale.DaysFailed as failure:
            error = failure.__cause__ or failure
            unfinished = StaleDay.objects.filter(pk__in=[mark.pk for mark in failure.marks])
        marks = list(unfinished.order_by("day"))
        if marks and bad_articles.set_aside_on_days(marks):
            continue
        stale.rest(marks)
        if not marks or (in_a_row := in_a_row + 1) > MOST_IN_A_ROW:
            raise error
        name, day = marks[0].stage, marks[0].day
        log.error("The %s stage failed on %s, which will be tried again", name, day, exc_info=error)
        incidents.note(incidents.Kind.DAY_FAILED, name, day, incidents.describe(error))
