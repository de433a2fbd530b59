"""Vietnam's time, whatever the machine's zone."""

from datetime import date, datetime, time, timedelta, timezone
from functools import lru_cache

VIETNAM = timezone(timedelta(hours=7))


def now() -> datetime:
    return datetime.now(VIETNAM)


def today() -> date:
    return now().date()


def day_of(moment: datetime) -> date:
    return moment.astimezone(VIETNAM).date()


@lru_cache(maxsize=1000)  # it is asked for each article of a day
def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, VIETNAM)


def days_between(first: date, last: date) -> list[date]:
    """Every day from `first` to `last`, both included."""
    return [first + timedelta(days=n) for n in range((last - first).days + 1)]
