"""Shows the map of a period's major bursts."""

from django.http import HttpRequest, HttpResponseBase

from analytics.findings.bursts.burst_map import major_bursts
from crawler import gaps
from trendsite.features.bursts.chart import burst_map_chart
from trendsite.features.bursts.feature import DEFAULT_BARS, MOST_BARS, BurstParameters, feature
from trendsite.web.links import link
from trendsite.web.page import show
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import with_context


@feature.page("bursts/", "bursts")
def bursts_page(request: HttpRequest) -> HttpResponseBase:
    asked = BurstParameters.read(request.GET)
    scope, n = asked.scope, asked.n
    bursts = major_bursts(scope, n)
    drawn = with_context(scope)
    dates = drawn.first_day, drawn.last_day
    links = [link("keyword", scope, q=bar.keyword, burst=bar.burst.start) for bar in bursts]
    during = [
        scope.over(max(bar.burst.start, scope.first_day), min(bar.burst.end, scope.last_day))
        for bar in bursts
    ]
    uncollected = gaps.uncollected_days(*dates, scope.sources)
    context = {
        "scope": scope,
        "provenance": Provenance(drawn),
        "n": n,
        "choices": sorted({15, DEFAULT_BARS, 60, MOST_BARS, n}),
        "rows": sorted(zip(bursts, links, during, strict=True), key=lambda r: -r[0].articles),
        "chart": burst_map_chart(
            bursts, links, dates, (scope.first_day, scope.last_day), uncollected
        ),
    }
    return show(request, "bursts.html", context)
