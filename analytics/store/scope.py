"""Which articles a reader is looking at. Pages and exports share this one value."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from analytics.models import DayKeywords
from analytics.models.days import FIRST_REAL_DAY
from common import clock

UNCATEGORISED = 0


class QueryError(ValueError):
    """A question that cannot be answered. Its message tells the reader what to change."""


@dataclass(frozen=True)
class Scope:
    """Articles published from `start` up to but not including `end`. An empty set means all."""

    start: datetime
    end: datetime
    sources: frozenset[int] = frozenset()
    categories: frozenset[int] = frozenset()

    @classmethod
    def of_days(cls, first: date, last: date) -> "Scope":
        return cls(clock.start_of(first), clock.start_of(last + timedelta(days=1)))

    @property
    def first_day(self) -> date:
        return clock.day_of(self.start)

    @property
    def last_day(self) -> date:
        return clock.day_of(self.end - timedelta(microseconds=1))

    @property
    def days(self) -> list[date]:
        return clock.days_between(self.first_day, self.last_day)

    def over(self, first: date, last: date) -> "Scope":
        """The same filters on other days."""
        days = Scope.of_days(first, last)
        return replace(self, start=days.start, end=days.end)


def analysed_span() -> tuple[date, date] | None:
    """The first and last day, up to today, that have analysed articles."""
    days = DayKeywords.objects.filter(day__range=(FIRST_REAL_DAY, clock.today()))
    ordered = days.order_by("day").values_list("day", flat=True)
    first, last = ordered.first(), ordered.last()
    return (first, last) if first and last else None
