"""Times a storyline's articles, so that the demo looks alike at any hour."""

from datetime import datetime, timedelta
from itertools import groupby
from random import Random

from common import clock

WAKING_HOURS = range(6, 23)
STEP = timedelta(minutes=10)
# Today's news is younger than this at the start, so it stays in "the last 24 hours" for a while.
FRESH = timedelta(hours=19)
FIRST_TO_REPORT = 3  # a day's first articles follow one another by minutes


def moments(start: datetime, days_ago: int, count: int, random: Random) -> list[datetime]:
    """Gives ascending times for the `count` articles that a storyline has on one of its days."""
    if days_ago < 0:
        return [start + timedelta(minutes=3**n * random.uniform(2, 12)) for n in range(count)]
    slots = _slots(start, days_ago)
    first = random.randrange(len(slots) // 2)
    times = [slots[first]]
    while len(times) < min(count, FIRST_TO_REPORT):
        times.append(times[-1] + timedelta(minutes=random.uniform(2, 14)))
    later = random.sample(slots[first + FIRST_TO_REPORT :], count - len(times))
    return times + sorted(slot + STEP * random.random() for slot in later)


def _slots(start: datetime, days_ago: int) -> list[datetime]:
    end = start.astimezone(clock.VIETNAM) - timedelta(days=days_ago)
    span = timedelta(days=1) if days_ago else FRESH
    slots = [end - STEP * n for n in range(span // STEP, 1, -1)]
    waking = [slot for slot in slots if slot.hour in WAKING_HOURS]
    if days_ago == 0:
        return waking
    # The dashboard reads the past by calendar day, so a day's news must not straddle midnight.
    return max((list(part) for _, part in groupby(waking, clock.day_of)), key=len)
