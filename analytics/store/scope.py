"""Which articles a reader is looking at. Pages and exports share this one value."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

import numpy as np
from django.db.models.functions import Length

from analytics.methods.tone.scale import ToneName
from analytics.models import DayKeywords
from analytics.models.days import FIRST_REAL_DAY
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.store.cache import Cache
from common import clock
from crawler import gaps

UNCATEGORISED = 0
# Days at an end of the archive are strays if they hold a trifle of it, and the gap before them
# would usually hold many times as much. A first poll after a long pause brings more than that.
STRAY_SHARE = 0.01
STRAY_GAP_RATIO = 50
MOST_LATE_STRAYS = 20

_news_span = Cache[tuple[date, date] | None]()


class QueryError(ValueError):
    """A question that cannot be answered. Its message tells the reader what to change."""


@dataclass(frozen=True)
class Scope:
    """Articles published from `start` up to but not including `end`. An empty set means all."""

    start: datetime
    end: datetime
    sources: frozenset[int] = frozenset()
    categories: frozenset[int] = frozenset()
    without: frozenset[int] = frozenset()  # categories left out, even of those above
    provinces: frozenset[str] = frozenset()  # of `analytics.text.provinces.PROVINCES`
    tones: frozenset[ToneName] = frozenset()
    promotion: bool | None = None  # only promotion, or none of it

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

    @property
    def is_filtered(self) -> bool:
        return self != Scope(self.start, self.end)

    def over(self, first: date, last: date) -> "Scope":
        """The same filters on other days."""
        days = Scope.of_days(first, last)
        return replace(self, start=days.start, end=days.end)

    @property
    def months(self) -> int:
        """How many calendar months it spans, or 0 if it is not made of whole months."""
        first, end = self.first_day, clock.day_of(self.end)
        if (self.start, self.end) != (_month_start(first), _month_start(end)):
            return 0
        return 12 * (end.year - first.year) + end.month - first.month

    def stepped(self, steps: int) -> "Scope":
        """The period before (-1) or after (1): as many whole months, or else as long."""
        if not (months := self.months):
            shift = steps * (self.end - self.start)
            return replace(self, start=self.start + shift, end=self.end + shift)
        start, end = (_month_start(self.first_day, n * months) for n in (steps, steps + 1))
        return replace(self, start=start, end=end)

    def starting(self, first: date) -> "Scope":
        """As many days from `first`, or as many whole months if it begins a month too."""
        if self.months and first.day == 1:
            return replace(self, start=clock.start_of(first), end=_month_start(first, self.months))
        return self.over(first, first + (self.last_day - self.first_day))


def _month_start(day: date, later: int = 0) -> datetime:
    year, month = divmod(12 * day.year + day.month - 1 + later, 12)
    return clock.start_of(date(year, month + 1, 1))


def was_collected(scope: Scope) -> bool:
    """Whether any of the scope's outlets was being collected on any of its days."""
    return any(gaps.days_collected(scope.first_day, scope.last_day, scope.sources).values())


def analysed_days(scope: Scope) -> list[date]:
    """The scope's days that have analysed articles, in order."""
    stored = DayKeywords.objects.filter(day__range=(scope.first_day, scope.last_day))
    return list(stored.order_by("day").values_list("day", flat=True))


def analysed_span() -> tuple[date, date] | None:
    """The first and last day, up to today, that have analysed articles."""
    days = DayKeywords.objects.filter(day__range=(FIRST_REAL_DAY, clock.today()))
    ordered = days.order_by("day").values_list("day", flat=True)
    first, last = ordered.first(), ordered.last()
    return (first, last) if first and last else None


def news_span() -> tuple[date, date] | None:
    """The first and last analysed day, ignoring a few articles dated far from all the others."""
    today = clock.today()
    version = today, DayKeywords.objects.version()
    return _news_span.get(None, version, lambda _: _without_strays(today))


def _without_strays(today: date) -> tuple[date, date] | None:
    stored = DayKeywords.objects.filter(day__range=(FIRST_REAL_DAY, today)).order_by("day")
    found = list(stored.values_list("day", Length("articles")))
    if not found:
        return None
    days = np.array([day.toordinal() for day, _ in found])
    sizes = np.array([size for _, size in found]) // np.dtype(ARTICLE_COLUMNS).itemsize
    missing = (np.diff(days) - 1) * np.median(sizes)  # in the gap after each day but the last
    before = np.cumsum(sizes)[:-1]
    after = sizes.sum() - before
    trifle = np.minimum(STRAY_SHARE * sizes.sum(), missing / STRAY_GAP_RATIO)
    first = np.flatnonzero(before <= trifle).max(initial=-1) + 1
    last = np.flatnonzero(after <= np.minimum(trifle, MOST_LATE_STRAYS)).min(initial=len(days) - 1)
    return found[first][0], found[last][0]
