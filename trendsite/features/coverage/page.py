"""Shows the stories that other outlets ran and a chosen one did not."""

from typing import Any

from django.http import HttpRequest, HttpResponseBase

from analytics.findings.stories import coverage
from trendsite.features.coverage.feature import CoverageParameters, feature
from trendsite.web import page


@feature.page("coverage/", "coverage")
def coverage_page(request: HttpRequest) -> HttpResponseBase:
    asked = CoverageParameters.read(request.GET)
    scope, outlets = asked.scope, coverage.outlets()
    outlet = asked.chosen_outlet() if asked.outlet else next(iter(outlets), None)
    context: dict[str, Any] = {"scope": scope, "outlets": outlets, "outlet": outlet}
    if outlet:
        found = coverage.coverage(scope, outlet.id)
        listed = page.paginate(request, asked.listed(found))
        context |= {
            "found": found,
            "page": listed,
            "doubtful": asked.show == "doubtful",
            "lines": found.lines([int(story) for story in listed]),
            "margin": coverage.MARGIN_DAYS,
        }
    return page.show(request, "stories/coverage.html", context)
