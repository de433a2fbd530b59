"""Coverage: the stories that other outlets ran and a chosen one did not."""

from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from analytics.findings.stories import coverage
from crawler.models import Source
from trendsite.web import page, parameters
from trendsite.web.parameters import InputError
from trendsite.web.scope_form import parse_scope

DEFAULT_DAYS = 7


def coverage_page(request: HttpRequest) -> HttpResponseBase:
    scope = parse_scope(request, default_days=DEFAULT_DAYS)
    outlets = coverage.outlets()
    wanted = parameters.number(request.GET, "outlet", 0)
    outlet = Source.objects.filter(id=wanted).first() if wanted else next(iter(outlets), None)
    if wanted and not outlet:
        raise InputError(_("There is no source “%(value)s”.") % {"value": wanted})
    context: dict[str, Any] = {"scope": scope, "outlets": outlets, "outlet": outlet}
    if outlet:
        found = coverage.coverage(scope, outlet.id)
        listed = page.paginate(request, found.missed)
        context |= {
            "found": found,
            "page": listed,
            "lines": found.lines([int(story) for story in listed]),
            "margin": coverage.MARGIN_DAYS,
        }
    return page.show(request, "stories/coverage.html", context)
