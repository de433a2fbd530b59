"""Builds the bar above a page: the period in words, its neighbours, presets and filters."""

from datetime import date, timedelta
from typing import Any

import numpy as np
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.store import table
from analytics.store.name_columns import province_column
from analytics.store.scope import Scope, analysed_span, news_span
from analytics.text.provinces import named
from common import clock
from crawler.models import Source
from trendsite.web import links, scope_form, wording
from trendsite.web.provenance import category_labels, tone_filters
from trendsite.web.scope_form import last_hours, latest_days

Option = tuple[int | str, str, bool]  # an id, its name, and whether it is ticked


def describe(scope: Scope) -> str:
    hours = scope_form.hours_of(scope)
    values = {"hours": hours, "moment": wording.moment(scope.end)}
    if hours and scope_form.is_live(scope):
        return ngettext("The last %(hours)d hour", "The last %(hours)d hours", hours) % values
    if hours:
        return (
            ngettext("%(hours)d hour to %(moment)s", "%(hours)d hours to %(moment)s", hours)
            % values
        )
    if scope.first_day == scope.last_day:
        return wording.day(scope.first_day, "long")
    return wording.period(scope.first_day, scope.last_day)


def scope_bar(request: HttpRequest, scope: Scope, hourly: bool) -> dict[str, Any]:
    span = news_span()
    earlier, later = scope.stepped(-1), scope.stepped(1)
    if scope_form.hours_of(scope) and later.end > clock.now():
        later = last_hours(scope_form.hours_of(scope))
    has_earlier = span and earlier.last_day >= span[0]
    has_later = span and later.first_day <= span[1] and not scope_form.is_live(scope)

    presets = {name: links.moved(request, dates) for name, dates in _presets(scope, span, hourly)}
    # With a short archive several presets are the same dates: a day, or all there is.
    current = [name for name, address in presets.items() if address == links.moved(request, scope)]

    sources, categories, without, provinces = _options(scope)
    tones = [(name, label, name in scope.tones) for name, label in wording.TONE_LABELS.items()]
    promotion = [
        ("", _("Include"), scope.promotion is None),
        ("false", _("Leave out"), scope.promotion is False),
        ("true", _("Only promotion"), scope.promotion is True),
    ]
    ticked = [name for _id, name, chosen in [*sources, *categories, *provinces] if chosen]
    return {
        "scope": scope,
        "label": describe(scope),
        "earlier": has_earlier and links.moved(request, earlier),
        "later": has_later and links.moved(request, later),
        "presets": presets.items(),
        "current": current and current[0 if hourly else -1],
        "hourly": hourly,
        "hours": scope_form.hours_of(scope) or scope_form.DEFAULT_HOURS,
        "most_hours": scope_form.MOST_HOURS,
        "filters": [
            ("source", _("Outlets"), sources),
            ("tone", _("Tone"), tones),
            ("promotion", _("Promotion"), promotion),
            ("category", _("Categories"), categories),
            ("without", _("Leave out"), without),
            ("province", _("Provinces"), provinces),
        ],
        "chosen": ticked + tone_filters(scope),
        "left_out": [name for _id, name, chosen in without if chosen],
        "unfiltered": links.changed(request, **dict.fromkeys(scope_form.FILTER_PARAMETERS)),
        "besides_dates": kept_fields(
            request, *scope_form.TIME_PARAMETERS, *scope_form.WITHIN_A_PERIOD
        ),
        "besides_filters": kept_fields(request, *scope_form.FILTER_PARAMETERS),
    }


def _options(scope: Scope) -> tuple[list[Option], ...]:
    """Lists the outlets, categories and provinces with articles in the period, and those ticked."""
    articles = table.load(Scope(scope.start, scope.end))
    sources = set(np.flatnonzero(np.bincount(articles.source)).tolist())
    categories = set(np.flatnonzero(np.bincount(articles.category)).tolist())
    categories.update(id for id, carries in articles.extra.items() if carries.any())
    provinces = set(named(int(np.bitwise_or.reduce(province_column(articles)))))

    def offer(names: dict[Any, str], present: set[Any], ticked: frozenset[Any]) -> list[Option]:
        offered = present | ticked
        return [(id, name, id in ticked) for id, name in names.items() if id in offered]

    labels = category_labels()
    return (
        offer(dict(Source.objects.values_list("id", "name")), sources, scope.sources),
        offer(labels, categories, scope.categories),
        offer(labels, categories, scope.without),
        offer({name: name for name in scope_form.PROVINCES_IN_ORDER}, provinces, scope.provinces),
    )


def _presets(scope: Scope, span: tuple[date, date] | None, hourly: bool) -> list[tuple[str, Scope]]:
    """Lists periods that end where the reader is, so that widening a past day stays in the past."""
    here = span and (span[0], min(max(scope.last_day, span[0]), span[1]))
    wider = [(_("Week"), latest_days(7, here)), (_("Month"), latest_days(30, here))]
    if not hourly:
        longest = [
            (_("3 months"), latest_days(91, here)),
            (_("All dates"), latest_days(scope_form.ALL_DATES, analysed_span())),
        ]
        return wider + longest
    if span and span[1] >= clock.today() - timedelta(days=1):
        return [(_("Last 6 hours"), last_hours(6)), (_("Last 24 hours"), last_hours(24)), *wider]
    return [(_("Latest day"), latest_days(1, span)), *wider]


def kept_fields(request: HttpRequest, *replaced: str) -> list[tuple[str, str]]:
    """Lists the address's parameters that a form must carry along unchanged."""
    return [
        (name, value)
        for name, values in request.GET.lists()
        if name not in (*replaced, "page")
        for value in values
        if value
    ]


def chosen_fields(request: HttpRequest, scope: Scope) -> list[tuple[str, str]]:
    """Lists the address's filters, and the page's dates unless they are only its default."""
    fields = [field for field in kept_fields(request) if field[0] in scope_form.FILTER_PARAMETERS]
    if not any(request.GET.get(name) for name in scope_form.TIME_PARAMETERS):
        return fields
    dates = scope_form.scope_parameters(scope)
    return [*fields, *((n, str(dates[n])) for n in scope_form.TIME_PARAMETERS if n in dates)]
