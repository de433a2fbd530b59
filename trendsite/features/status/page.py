"""Shows whether news is coming in, and whether the analysis is keeping up."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from analytics.pipeline import bad_articles
from analytics.pipeline.runner import stage_states
from crawler import expiry
from crawler.condition import conditions
from crawler.models import Identity, NightlySchedule
from trendsite.features.status.feature import feature
from trendsite.operations import faults
from trendsite.web import access, page


@feature.page("status/", "status")
def status_page(request: HttpRequest) -> HttpResponseBase:
    sources, stages = conditions(), stage_states()
    switched_on = [condition for condition in sources if not condition.source.paused]
    troubled = [c for tone in ("bad", "warn") for c in switched_on if c.verdict.tone == tone]
    reaches_outlets = settings.CRAWL and switched_on and not settings.MIRRORS
    recent = faults.recent()
    context = {
        "sources": switched_on,
        "paused": [condition.source for condition in sources if condition.source.paused],
        "stages": stages,
        "collecting": settings.CRAWL,
        "troubled_sources": troubled,
        "troubled": [stage.label for stage in stages if stage.failed or stage.failing_days],
        "faults": recent,
        "left_out": bad_articles.left_out().count(),
        "outages": [fault.sentence for fault in recent if fault.incident.ongoing],
        "retention_waits": expiry.awaits_confirmation(),
        "nightly_time": NightlySchedule.load().time,
        "needs_contact": reaches_outlets and not Identity.load().contact,
        # An error may name the operator's machines and files.
        "show_errors": request.user.is_staff or access.is_local(request),
    }
    return page.show(request, "status.html", context)
