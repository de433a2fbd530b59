"""For a monitor or a load balancer. It tells nothing of the news, so it needs no sign-in."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from analytics.models import StageRecord
from crawler import health


@login_not_required
@never_cache
def health_view(request: HttpRequest) -> JsonResponse:
    """503 only when pages cannot be served; trouble in the background is told in the body."""
    try:
        analysis_failing = StageRecord.objects.filter(failed__isnull=False).exists()
        collection_stale = health.stale_since() is not None
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503)
    return JsonResponse(
        {
            "database": "ok",
            "collection": "stale" if collection_stale else "ok",
            "analysis": "failing" if analysis_failing else "ok",
        }
    )
