"""The dates in a feed: whether 3/4 is in March or April, and what to make of impossible ones."""

import re
from datetime import timedelta

from common import clock
from crawler.outlets import dates
from crawler.outlets.dates import Moment
from crawler.outlets.fields import is_plausible

DAY_FIRST, MONTH_FIRST = "day", "month"
# As .NET writes a date for American English: Tuổi Trẻ's and Báo Chính phủ's "3/4/2025 6:30:00 AM".
AMERICAN = re.compile(r"[1-9]\d?/[1-9]\d?/\d{4} [1-9]\d?:\d\d:\d\d [AP]M")
RECENT = timedelta(days=7)
CLOCK_ERROR = timedelta(minutes=5)


def read(texts: list[str], order: str = "") -> list[Moment | None]:
    """One feed's dates, in the given order of day and month or else in the likelier."""
    day_first = [dates.parse(text) for text in texts]
    month_first = [dates.parse(text, month_first=True) for text in texts]
    if not order:
        usual = MONTH_FIRST if any(map(AMERICAN.fullmatch, texts)) else DAY_FIRST
        doubts = {DAY_FIRST: _doubts(day_first), MONTH_FIRST: _doubts(month_first)}
        order = min(doubts, key=lambda name: (doubts[name], name != usual))
    readings = (month_first, day_first) if order == MONTH_FIRST else (day_first, month_first)
    # 13/5 has one reading only, whichever way the others run.
    return [credible(chosen or other) for chosen, other in zip(*readings, strict=True)]


def credible(moment: Moment | None) -> Moment | None:
    """Drops an implausible date. One hours ahead, as with a wrong zone, becomes just today."""
    if not moment or not is_plausible(moment.time):
        return None
    now = clock.now()
    if moment.time <= now:
        return moment
    if moment.time_known and moment.time <= now + CLOCK_ERROR:
        return Moment(dates.in_vietnam(now), True)
    return Moment(clock.start_of(clock.day_of(now)), False)


def _doubts(moments: list[Moment | None]) -> tuple[int, bool, timedelta]:
    """Scores a reading's oddness: impossible dates, then no recent one, then their spread."""
    times = [moment.time for moment in moments if moment and is_plausible(moment.time)]
    if not times:
        return len(moments), True, timedelta()
    return len(moments) - len(times), max(times) < clock.now() - RECENT, max(times) - min(times)
