"""Reads dates, sources and categories into a Scope, and writes a Scope back as parameters."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from analytics.store import table
from analytics.store.scope import UNCATEGORISED, Scope, analysed_span
from common import clock
from crawler.models import Category, Source
from trendsite.web import parameters
from trendsite.web.parameters import InputError

TIME_PARAMETERS = ("day", "from", "to", "hours", "at")
FILTER_PARAMETERS = ("source", "category")
MOST_YEARS = 40
ALL_DATES = MOST_YEARS * 366
MOST_HOURS = 7 * 24
DEFAULT_HOURS = 24
FEWEST_DAYS_DRAWN = 14
HOUR = timedelta(hours=1)


def parse_scope(request: HttpRequest, default_days: int | None = None) -> Scope:
    return read_scope(request.GET, default_days)


def read_scope(values: QueryDict, default_days: int | None = None) -> Scope:
    """Raises InputError.

    With no dates: the latest `default_days` days, or else the last 24 hours, or the latest day
    that has articles if those hours have none.
    """
    return replace(
        _period(values) or _default_period(default_days),
        sources=chosen_ids(values.getlist("source"), "source"),
        categories=chosen_ids(values.getlist("category"), "category"),
    )


def scope_parameters(scope: Scope, *, fixed: bool = False) -> dict[str, object]:
    """What `read_scope` reads back. Hours that end now stay relative, unless `fixed`."""
    period: dict[str, object]
    if hours := hours_of(scope):
        period = {"hours": hours}
        if fixed or not is_live(scope):
            period["at"] = f"{scope.end.astimezone(clock.VIETNAM):%Y-%m-%dT%H:%M}"
    elif scope.first_day == scope.last_day:
        period = {"day": scope.first_day}
    else:
        period = {"from": scope.first_day, "to": scope.last_day}
    return {**period, "source": sorted(scope.sources), "category": sorted(scope.categories)}


def hours_of(scope: Scope) -> int:
    """How many hours a scope spans, or 0 if it is made of whole days."""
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
    """The days for a timeline to draw: a few days alone would show no rise or fall."""
    if len(scope.days) >= FEWEST_DAYS_DRAWN:
        return scope.over(scope.first_day, scope.last_day)
    first, last = analysed_span() or (scope.first_day, scope.last_day)
    return scope.over(
        min(max(first, scope.first_day - timedelta(weeks=8)), scope.first_day),
        max(min(last, scope.last_day + timedelta(weeks=2)), scope.last_day),
    )


def _period(values: QueryDict) -> Scope | None:
    day, first, last = (parameters.day(values, name) for name in ("day", "from", "to"))
    hours, end = parameters.number(values, "hours", 0, MOST_HOURS), _moment(values)
    if sum(map(bool, [day, first or last, hours or end])) > 1:
        raise InputError(_("Give only one of: “day”; “from” and “to”; “hours” and “at”."))
    if day:
        return Scope.of_days(day, day)
    if hours or end:
        return last_hours(hours or DEFAULT_HOURS, end)
    if not (first or last):
        return None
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


def _moment(values: QueryDict) -> datetime | None:
    value = parameters.text(values, "at")
    if not value:
        return None
    try:
        moment = datetime.strptime(value.replace(" ", "T"), "%Y-%m-%dT%H:%M").replace(
            tzinfo=clock.VIETNAM
        )
    except ValueError:
        raise InputError(_("“at” must be a time in Vietnam such as 2025-11-21T07:00.")) from None
    parameters.check_year(moment, "at")
    return moment


def _default_period(days: int | None) -> Scope:
    span = analysed_span()
    if days:
        return latest_days(days, span)
    recent = last_hours(DEFAULT_HOURS)
    return recent if not span or len(table.load(recent)) else latest_days(1, span)


def chosen_ids(values: list[str], name: str) -> frozenset[int]:
    """Sources and categories are given by id, or by host or name."""
    wanted = [parameters.clean(value, name) for value in values if value.strip()]
    if not wanted:
        return frozenset()
    if name == "source":
        rows = list(Source.objects.values_list("id", "host", "name"))
        problem = _("There is no source “%(value)s”.")
    else:
        rows = [
            (UNCATEGORISED, "Uncategorised", _("Uncategorised")),
            *Category.objects.values_list("id", "name", "english_name"),
        ]
        problem = _("There is no category “%(value)s”.")
    ids = {label.casefold(): row[0] for row in rows for label in row[1:]}
    ids |= {str(row[0]): row[0] for row in rows}
    for value in wanted:
        if value.casefold() not in ids:
            raise InputError(problem % {"value": value})
    return frozenset(ids[value.casefold()] for value in wanted)
