"""Shows up to five searches side by side, or one across outlets, categories or two periods."""

from bisect import bisect_right
from datetime import datetime, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics.findings.comparisons.comparison import MOST_SIDES, Comparison, Side
from analytics.findings.comparisons.contrasts import contrasts
from analytics.findings.search import results as search_results
from analytics.store import intervals
from analytics.store.scope import QueryError, was_collected
from common import clock
from trendsite.features.compare.chart import comparison_chart, interval_name, position, side_name
from trendsite.features.compare.feature import CompareParameters, Sides, feature
from trendsite.web import links, parameters
from trendsite.web.page import show
from trendsite.web.parameters import InputError
from trendsite.web.scope_form import TIME_PARAMETERS
from trendsite.web.search_form import FIELDS, search_parameters

ACROSS_LABELS = {
    "queries": gettext_lazy("With one another"),
    "outlets": gettext_lazy("Across outlets"),
    "categories": gettext_lazy("Across categories"),
    "periods": gettext_lazy("Across two periods"),
}
STEP_LABELS = {
    "hour": gettext_lazy("Hour"),
    "day": gettext_lazy("Day"),
    "week": gettext_lazy("Week"),
    "month": gettext_lazy("Month"),
}
STORIES_SHOWN = 3
AROUND_A_PEAK = timedelta(days=3)


@feature.page("compare/", "compare")
def compare_page(request: HttpRequest) -> HttpResponseBase:
    asked = Sides.read(request.GET)
    across, typed = asked.across, asked.q[:MOST_SIDES]
    wanted = max(len(typed) + 1, 2) if across == "queries" else 1
    blanks = [""] * (wanted - len(typed))
    context = {
        "scope": asked.scope,
        "boxes": [*typed, *blanks][:MOST_SIDES],
        "across": across,
        "across_labels": ACROSS_LABELS,
        "fields": FIELDS,
    }
    try:
        if typed:
            whole = CompareParameters.read(request.GET)
            context |= {"searches": whole.searches} | _findings(request, whole)
    except (InputError, QueryError) as problem:
        return render(request, "compare.html", {**context, "problem": problem}, status=400)
    return show(request, "compare.html", context)


def _findings(request: HttpRequest, asked: CompareParameters) -> dict[str, Any]:
    comparison = asked.comparison()
    if not any(side.count for side in comparison.sides):
        spans = [side.scope for side in comparison.sides] or [asked.scope]
        return {
            "comparison": comparison,
            "waiting": comparison.waiting,
            "uncollected": not (len(comparison.articles) or any(map(was_collected, spans))),
        }
    as_share = request.GET.get("measure") == "share"
    chosen = _chosen(request, comparison.sides)
    note = _("Searched: %(fields)s. Click a point to see what lay behind it.") % {
        "fields": FIELDS[comparison.fields]
    }
    chart = comparison_chart(
        comparison,
        as_share=as_share,
        chosen=chosen,
        link=links.changed(request, peak=None) + "&peak={x}#why",
        note=note,
    )
    counted = {"chart": chart, "provenance": asked.provenance(comparison)}
    if request.GET.get("download"):
        return counted
    return counted | {
        "comparison": comparison,
        "waiting": comparison.waiting,
        "untimed": sum(side.untimed for side in comparison.sides),
        "as_share": as_share,
        "steps": _steps(request, comparison),
        "chosen": chosen is not None and _chosen_name(comparison, chosen),
        "sides": [_side(request, comparison, side, as_share, chosen) for side in comparison.sides],
    }


def _chosen(request: HttpRequest, sides: list[Side]) -> int | None:
    """Finds the interval that holds ?peak=, unless the dates have since moved away from it."""
    value = parameters.text(request.GET, "peak")
    if not value:
        return None
    try:
        moment = datetime.fromisoformat(value).replace(tzinfo=clock.VIETNAM)
    except ValueError:
        raise InputError(_("“peak” must be a date such as 2025-11-06.")) from None
    holding = (side.edges for side in sides if side.edges[0] <= moment < side.edges[-1])
    return next((bisect_right(edges, moment) - 1 for edges in holding), None)


def _chosen_name(comparison: Comparison, place: int) -> str:
    side = next(side for side in comparison.sides if place < len(side.counts))
    return interval_name(side, place, comparison.step)


def _side(
    request: HttpRequest, comparison: Comparison, side: Side, as_share: bool, chosen: int | None
) -> dict[str, Any]:
    selection, peak = search_parameters(side.search), side.peak(as_share)
    place = peak if chosen is None else chosen
    where = None if comparison.fields == "all" else "head"
    shown = {
        "name": side_name(comparison, side),
        "side": side,
        "articles": links.link("articles", side.scope, **selection),
        "words": [
            (
                word,
                links.link(
                    "articles", side.scope, **selection, keyword=word.text, keyword_in=where
                ),
            )
            for word in contrasts(comparison, side)
        ],
    }
    if peak is not None:
        at = position(comparison.start_of(peak), comparison.step)
        shown["peak"] = interval_name(side, peak, comparison.step)
        shown["peak_address"] = links.changed(request, peak=at) + "#why"
    if place is not None and place < len(side.counts):
        results = search_results.results(comparison.matches_in(side, place), side.search)
        timed = 1 if comparison.step == "hour" else None
        shown["why"] = {
            "name": interval_name(side, place, comparison.step),
            "count": side.counts[place],
            "total": side.totals[place],
            "is_gap": side.is_gap(place),
            "is_timeless": side.interval(place).first_day in side.timeless,
            "articles": links.link("articles", side.interval(place), **selection, timed=timed),
            "stories": results.main_stories(STORIES_SHOWN),
        }
    return shown


def _steps(request: HttpRequest, comparison: Comparison) -> list[tuple[object, str, bool]]:
    """Links to each step. One too fine for the period zooms in on the first side's busiest days."""
    first = comparison.sides[0]
    busiest = first.interval(_chosen(request, [first]) or first.peak(as_share=False) or 0).first_day
    zoomed = {
        **dict.fromkeys(TIME_PARAMETERS),
        "from": busiest - AROUND_A_PEAK,
        "to": busiest + AROUND_A_PEAK,
    }
    days = len(first.scope.days)
    return [
        (
            label,
            links.changed(
                request, by=step, peak=None, **(zoomed if days > intervals.MOST_DAYS[step] else {})
            ),
            step == comparison.step,
        )
        for step, label in STEP_LABELS.items()
    ]
