"""What a monitor, a load balancer or a reader is told of an outage."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.log import log_response
from django.views import defaults
from django.views.decorators.cache import never_cache

from analytics.models import StageRecord
from analytics.pipeline import stale
from common import incidents
from common.incidents import Kind
from crawler import gaps
from trendsite.operations import faults


@login_not_required
@never_cache
def health_view(request: HttpRequest) -> JsonResponse:
    """Reports health, with 503 only if pages cannot be served. It shows no news, so is public."""
    try:
        analysis_failing = StageRecord.objects.exclude(failed=None).exists() or stale.failing()
        outages = {incident.kind for incident in incidents.recent() if incident.ongoing}
        collection = gaps.state_of_collection()
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503)
    return JsonResponse(
        {
            "database": "ok",
            "queue": "down" if Kind.QUEUE_DOWN in outages else "ok",
            "disk": "full" if Kind.DISK_FULL in outages else "ok",
            "collection": collection,
            "analysis": "failing" if analysis_failing else "ok",
        }
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """Answers an error with 503 if an outage caused it, or else with the usual 500 page."""
    error = sys.exception()
    if not (kind := error and incidents.outage(error)):
        return defaults.server_error(request)
    reason = faults.WHILE_IT_LASTS[kind]
    response = HttpResponse(render_to_string("503.html", {"reason": reason}), status=503)
    if request.path.startswith("/api/"):
        response = JsonResponse({"detail": reason}, status=503)
    # Logged here, so that Django does not add the same traceback for every request.
    log_response("%s: %s", kind.label, request.path, response=response, request=request)
    return response
