"""Reads dates, sources and categories into a Scope, and writes a Scope back as parameters."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import ClassVar, Literal

from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from analytics.methods.tone.scale import TONES, ToneName
from analytics.store import table
from analytics.store.scope import UNCATEGORISED, Scope, analysed_span, news_span
from analytics.text import provinces
from common import clock
from crawler.models import Category, Source
from trendsite.web import parameters
from trendsite.web.parameters import InputError, Parameters, Text, parameter

TIME_PARAMETERS = ("day", "from", "to", "hours", "at")
# These choose something within a period, so a move to another period drops them.
WITHIN_A_PERIOD = ("burst", "level", "as_of", "affair", "worst", "beside", "whole")
FILTER_PARAMETERS = ("source", "category", "without", "province", "tone", "promotion")
SCOPE_PARAMETERS = (*TIME_PARAMETERS, *FILTER_PARAMETERS)
MOST_YEARS = 40
ALL_DATES = MOST_YEARS * 366
MOST_HOURS = 7 * 24
DEFAULT_HOURS = 24
ALL_NEWS = ALL_DATES - 1  # as a default, all dates but the stray ones
FEWEST_DAYS_DRAWN = 14
HOUR = timedelta(hours=1)


class Scoped(Parameters):
    """Declares the dates, sources and categories. A feature's subclass sets their defaults."""

    # Without dates: so many latest days. None is the last 24 hours, or the latest day with news.
    default_days: ClassVar[int | None] = None
    whole_days: ClassVar[bool] = False  # widens hours to the days that hold them

    first: date | None = parameter(_("The first day, in Vietnam."), alias="from")
    last: date | None = parameter(_("The last day, included."), alias="to")
    day: date | None = parameter(_("One day."))
    hours: int | None = parameter(_("So many hours, up to now or to “at”."), ge=1, le=MOST_HOURS)
    at: Text = parameter(_("A time in Vietnam, such as 2025-11-21T07:00."), "")
    source: list[Text] = parameter(_("An outlet’s host, name or id."), [])
    category: list[Text] = parameter(_("A category’s name or id."), [])
    without: list[Text] = parameter(_("The name or id of a category to leave out."), [])
    province: list[Text] = parameter(_("A province. A former one stands for today’s."), [])
    tone: list[ToneName] = parameter(_("Bad, neutral or good news for its subject."), [])
    promotion: Literal["true", "false"] | None = parameter(_("Only promotion, or none of it."))

    @property
    def is_dated(self) -> bool:
        return any([self.first, self.last, self.day, self.hours, self.at])

    @cached_property
    def scope(self) -> Scope:
        return self.scope_or(self.default_days)

    def scope_or(self, default_days: int | None) -> Scope:
        """Builds the scope, with this default for its dates. Raises InputError."""
        scope = replace(
            _period(self) if self.is_dated else _default_period(default_days),
            sources=chosen_ids(self.source, "source"),
            categories=chosen_ids(self.category, "category"),
            without=chosen_ids(self.without, "category"),
            provinces=frozenset(map(_province, self.province)),
            tones=frozenset(self.tone),
            promotion=self.promotion == "true" if self.promotion else None,
        )
        return scope.over(scope.first_day, scope.last_day) if self.whole_days else scope


def scope_parameters(scope: Scope, *, fixed: bool = False) -> dict[str, object]:
    """Writes what `Scoped` reads back. Hours that end now stay relative, unless `fixed`."""
    period: dict[str, object]
    if hours := hours_of(scope):
        period = {"hours": hours}
        if fixed or not is_live(scope):
            period["at"] = f"{scope.end.astimezone(clock.VIETNAM):%Y-%m-%dT%H:%M}"
    elif scope.first_day == scope.last_day:
        period = {"day": scope.first_day}
    else:
        period = {"from": scope.first_day, "to": scope.last_day}
    return {
        **period,
        "source": sorted(scope.sources),
        "category": sorted(scope.categories),
        "without": sorted(scope.without),
        "province": sorted(scope.provinces),
        "tone": [name for name in TONES if name in scope.tones],
        "promotion": None if scope.promotion is None else str(scope.promotion).lower(),
    }


def hours_of(scope: Scope) -> int:
    """Counts the hours that a scope spans, or gives 0 if it is made of whole days."""
    days = Scope.of_days(scope.first_day, scope.last_day)
    whole = (scope.start, scope.end) == (days.start, days.end)
    return 0 if whole else (scope.end - scope.start) // HOUR


def is_live(scope: Scope) -> bool:
    return abs(scope.end - clock.now()) < timedelta(minutes=1)


def last_hours(hours: int, end: datetime | None = None) -> Scope:
    end = end or clock.now()
    return Scope(end - hours * HOUR, end)


def latest_days(days: int, span: tuple[date, date] | None) -> Scope:
    first, last = span or (clock.today(), clock.today())
    return Scope.of_days(max(first, last - timedelta(days=days - 1)), last)


def with_context(scope: Scope) -> Scope:
    """Gives the days for a timeline: more than a few, and not stretched to a stray date."""
    days = (scope.first_day, scope.last_day)
    first, last = news_span() or days
    if scope.first_day <= last and scope.last_day >= first:
        earliest, latest = analysed_span() or days
        scope = scope.over(
            max(first, scope.first_day) if earliest < first else scope.first_day,
            min(last, scope.last_day) if latest > last else scope.last_day,
        )
    if len(scope.days) >= FEWEST_DAYS_DRAWN:
        return scope.over(scope.first_day, scope.last_day)
    return scope.over(
        min(max(first, scope.first_day - timedelta(weeks=8)), scope.first_day),
        max(min(last, scope.last_day + timedelta(weeks=2)), scope.last_day),
    )


def _period(asked: Scoped) -> Scope:
    day, first, last, hours = asked.day, asked.first, asked.last, asked.hours
    end = _moment(asked.at) if asked.at else None
    if sum(map(bool, [day, first or last, hours or end])) > 1:
        raise InputError(_("Give only one of: “day”; “from” and “to”; “hours” and “at”."))
    if day:
        return Scope.of_days(day, day)
    if hours or end:
        return last_hours(hours or DEFAULT_HOURS, end)
    if not (first and last):
        known = latest_days(ALL_DATES, analysed_span())
        first = first or min(known.first_day, last or date.max)
        last = last or max(known.last_day, first)
    if first > last:
        raise InputError(
            _("The period ends (%(last)s) before it begins (%(first)s).")
            % {"first": first, "last": last}
        )
    if (last - first).days >= ALL_DATES:
        raise InputError(_("A period can be at most %(years)d years long.") % {"years": MOST_YEARS})
    return Scope.of_days(first, last)


def _moment(value: str) -> datetime:
    try:
        moment = datetime.strptime(value.replace(" ", "T"), "%Y-%m-%dT%H:%M").replace(
            tzinfo=clock.VIETNAM
        )
    except ValueError:
        raise InputError(_("“at” must be a time in Vietnam such as 2025-11-21T07:00.")) from None
    parameters.check_year(moment, "at")
    return moment


def _default_period(days: int | None) -> Scope:
    """Follows where the news is. Only a default of all dates reaches the stray ones."""
    span = analysed_span() if days == ALL_DATES else news_span()
    if days:
        return latest_days(days, span)
    recent = last_hours(DEFAULT_HOURS)
    is_current = not span or (span[1] >= recent.first_day and len(table.load(recent)))
    return recent if is_current else latest_days(1, span)


def chosen_ids(wanted: list[str], name: str) -> frozenset[int]:
    """Finds the sources or categories that are given by id, or by host or name."""
    if not wanted:
        return frozenset()
    if name == "source":
        rows = list(Source.objects.values_list("id", "host", "name"))
        problem = _("There is no source “%(value)s”.")
    else:
        rows = [
            (UNCATEGORISED, "Uncategorised", str(_("Uncategorised"))),
            *Category.objects.values_list("id", "name", "english_name"),
        ]
        problem = _("There is no category “%(value)s”.")
    ids = {label.casefold(): row[0] for row in rows for label in row[1:]}
    ids |= {str(row[0]): row[0] for row in rows}
    for value in wanted:
        if value.casefold() not in ids:
            raise InputError(problem % {"value": value})
    return frozenset(ids[value.casefold()] for value in wanted)


def _province(text: str) -> str:
    if found := provinces.find(text) or _BY_BARE_NAME.get(_bare(text)):
        return found
    raise InputError(_("There is no province “%(value)s”.") % {"value": text})


def _bare(text: str) -> str:
    return slugify(text.lower().replace("đ", "d")).replace("-", "")


_BY_BARE_NAME = {_bare(name): name for name in provinces.PROVINCES}
PROVINCES_IN_ORDER = [name for _key, name in sorted(_BY_BARE_NAME.items())]
