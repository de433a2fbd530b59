"""Shows the map of a period's major bursts."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponseBase

from analytics.findings.bursts.burst_map import MajorBurst, major_bursts
from analytics.store.scope import Scope
from crawler import gaps
from trendsite.features.bursts.chart import burst_map_chart
from trendsite.features.bursts.feature import DEFAULT_BARS, MOST_BARS, BurstParameters, feature
from trendsite.web.links import link
from trendsite.web.page import show
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import with_context


class _Row(NamedTuple):
    """Holds a bar, and the addresses of its cause, its keyword's burst and its articles."""

    bar: MajorBurst
    event: str
    keyword: str
    articles: str


@feature.page("bursts/", "bursts")
def bursts_page(request: HttpRequest) -> HttpResponseBase:
    asked = BurstParameters.read(request.GET)
    scope, n = asked.scope, asked.n
    bursts = major_bursts(scope, n)
    drawn = with_context(scope)
    dates = drawn.first_day, drawn.last_day
    rows = [_row(bar, scope) for bar in bursts]
    links = [row.event for row in rows]
    uncollected = gaps.uncollected_days(*dates, scope.sources)
    context = {
        "scope": scope,
        "provenance": Provenance(drawn),
        "n": n,
        "choices": sorted({15, DEFAULT_BARS, 60, MOST_BARS, n}),
        "rows": sorted(rows, key=lambda row: -row.bar.event_articles),
        "chart": burst_map_chart(
            bursts, links, dates, (scope.first_day, scope.last_day), uncollected
        ),
    }
    return show(request, "bursts.html", context)


def _row(bar: MajorBurst, scope: Scope) -> _Row:
    keyword = link("keyword", scope, q=bar.keyword, burst=bar.burst.start)
    if bar.storyline:
        articles = link("articles", scope, storyline=bar.storyline.id)
        return _Row(bar, link("storyline", None, bar.storyline.id), keyword, articles)
    during = scope.over(max(bar.burst.start, scope.first_day), min(bar.burst.end, scope.last_day))
    return _Row(bar, keyword, keyword, link("articles", during, keyword=bar.keyword))
