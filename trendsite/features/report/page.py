"""Shows a report on any subject and period."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from analytics.findings.reports.report import MOST_RIVALS
from analytics.store.scope import Scope, news_span
from trendsite.features.report.feature import ReportParameters, feature, kept_together
from trendsite.features.report.showing import show_report
from trendsite.reports.saved import unsaved_link
from trendsite.web import links
from trendsite.web.parameters import InputError
from trendsite.web.search_form import FIELDS

MONTHS_OFFERED = 4


@feature.page("report/", "report")
def report_page(request: HttpRequest) -> HttpResponseBase:
    asked = ReportParameters.read(request.GET)
    if "ticked_in" in request.GET:
        # The form of the query carries the ticks, which belong to the subject that it had.
        kept = asked.exclude if request.GET["ticked_in"] == asked.q else None
        tidied = {"q": kept_together(asked.q), "rival": list(map(kept_together, asked.rival))}
        return redirect(links.changed(request, ticked_in=None, exclude=kept, **tidied))
    context: dict[str, Any] = {
        "scope": asked.scope,
        "months": _months(request, asked.scope),
        **typed_fields(asked),
    }
    if not asked.q:
        context["saved_reports"] = request.user.is_authenticated and request.user.reports.all()
        return render(request, "report/report.html", context)
    try:
        handout = asked.handout()
    except InputError as problem:
        return render(request, "report/report.html", {**context, "problem": problem}, status=400)
    if not (asked.day or (asked.first and asked.last)):
        # "The last 30 days" would show a colleague something else tomorrow.
        return redirect(links.moved(request, asked.scope))
    context["ticked_elsewhere"] = sorted(set(asked.excluded) - set(handout.report.excluded_ids))
    context["phrase"] = (phrase := kept_together(asked.q)) != asked.q and phrase
    context["address"] = request.build_absolute_uri(unsaved_link(handout, asked.scope))
    return show_report(request, "report/report.html", handout, context)


def typed_fields(asked: ReportParameters) -> dict[str, Any]:
    """Gives what the fields for the subject and its rivals show."""
    blanks = [""] * (MOST_RIVALS - len(asked.rival))
    return {"asked": asked, "rivals": [*asked.rival, *blanks], "fields": FIELDS}


def _months(request: HttpRequest, scope: Scope) -> list[tuple[date, str, bool]]:
    """Lists the calendar months up to the one after the scope's end, as far as there is news."""
    first, last = news_span() or (scope.first_day, scope.last_day)
    start = min(last, scope.last_day + timedelta(days=28)).replace(day=1)
    months: list[tuple[date, str, bool]] = []
    while len(months) < MONTHS_OFFERED and start >= first.replace(day=1):
        end = (start + timedelta(days=31)).replace(day=1) - timedelta(days=1)
        month = scope.over(start, end)
        months.append((start, links.moved(request, month), month == scope))
        start = (start - timedelta(days=1)).replace(day=1)
    return months[::-1]
