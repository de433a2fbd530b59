"""Shows a report on any search and period."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from analytics.findings.comparisons.report import Report, Tally, report
from analytics.store.scope import Scope, news_span
from common import clock
from trendsite.features.report.chart import report_chart
from trendsite.features.report.feature import ReportParameters, feature
from trendsite.web import links, wording
from trendsite.web.charts.style import Chart
from trendsite.web.page import paginate, show
from trendsite.web.parameters import InputError
from trendsite.web.search_form import FIELDS, search_parameters

MENTIONS_A_PAGE = 100
MONTHS_OFFERED = 4
MENTION_COLUMNS = ["id", "outlet", "published", "mention", "title", "url"]


@feature.page("report/", "report")
def report_page(request: HttpRequest) -> HttpResponseBase:
    asked = ReportParameters.read(request.GET)
    scope = asked.scope
    context = {
        "scope": scope,
        "typed": asked.q,
        "fields": FIELDS,
        "months": _months(request, scope),
    }
    try:
        search, excluded = asked.q and asked.search, asked.excluded
    except InputError as problem:
        return render(request, "report/report.html", {**context, "problem": problem}, status=400)
    if not search:
        return render(request, "report/report.html", context)
    if not (asked.day or (asked.first and asked.last)):
        # "The last 30 days" would show a colleague something else tomorrow.
        return redirect(links.moved(request, scope))
    return show(request, "report/report.html", context | _findings(request, asked, excluded))


def _findings(request: HttpRequest, asked: ReportParameters, excluded: list[int]) -> dict[str, Any]:
    scope, search = asked.scope, asked.search
    found = report(scope, search, excluded)
    state = {**search_parameters(search), "exclude": excluded}
    page = paginate(request, found.mention_ids, MENTIONS_A_PAGE)
    zoomed = [
        links.link("report", scope.over(interval.first_day, interval.last_day), **state)
        for interval in found.intervals
    ]
    return {
        "search": search,
        "report": found,
        "waiting": found.waiting,
        "shares": [_share(found.now), _share(found.before)],
        "change": _change(found.now, found.before),
        "outlets": [(outlet, _change(outlet.now, outlet.before)) for outlet in found.outlets],
        "chart": report_chart(found, zoomed),
        "list": Chart("mentions", _("Every mention"), {}, MENTION_COLUMNS, _rows(found)),
        "provenance": asked.provenance(found),
        "page": page,
        "mentions": found.mentions(list(page)),
        "excluded": found.mentions(found.excluded_ids),
        "excluded_elsewhere": sorted(set(excluded).difference(found.excluded_ids)),
        "earlier_address": links.link("report", found.earlier, **state),
        "address": request.build_absolute_uri(links.link("report", scope, **state)),
    }


def _rows(found: Report) -> Iterator[tuple[object, ...]]:
    for m in found.mentions(found.mention_ids):
        published = m.published if m.time_known or not m.published else clock.day_of(m.published)
        yield m.id, m.outlet, published, "headline" if m.in_headline else "passing", m.title, m.url


def _share(tally: Tally) -> str:
    """Writes a share with two decimals. With one, 0.16% against 0.13% would read as double."""
    return wording.number(100 * tally.mentions / (tally.articles or 1), 2) + "%"


def _change(now: Tally, before: Tally) -> str:
    """Writes the change in mentions, or nothing if either period has no articles at all."""
    if not (before.articles and now.articles):
        return ""
    difference = now.mentions - before.mentions
    sign = "+" if difference > 0 else "−" if difference else ""
    count = sign + wording.number(abs(difference))
    if not (before.mentions and difference):
        return count
    return f"{count} ({sign}{wording.share(abs(difference), before.mentions)})"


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
