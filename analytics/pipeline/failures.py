"""Keeps one bad article or day from holding up the rest of a stage's work."""

import logging
from collections.abc import Callable, Iterator

from analytics.pipeline import bad_articles, stale
from common import incidents

MOST_IN_A_ROW = 3  # days; when more fail, the stage itself is broken

log = logging.getLogger(__name__)


def past_bad_input(name: str, run: Callable[[], Iterator[int]]) -> Iterator[int]:
    """A stage's batches. After an error, the article is left out, or else its day rests."""
    in_a_row = 0
    while True:
        stale.take([])
        try:
            for units in run():
                in_a_row = 0 if units else in_a_row
                yield units
            return
        except Exception as error:
            if bad_articles.is_blameless(error):
                raise
            marks = stale.put_down()
            if bad_articles.screen_after_failure(name, marks):
                continue
            stale.rest(marks)
            if not marks or (in_a_row := in_a_row + 1) > MOST_IN_A_ROW:
                raise
            stage, day = marks[0].stage, marks[0].day
            log.exception("The %s stage failed on %s, which will be tried again", stage, day)
            incidents.note(incidents.Kind.DAY_FAILED, stage, day, incidents.describe(error))
