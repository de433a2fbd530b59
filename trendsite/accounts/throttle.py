"""How many wrong passwords django-axes allows before it pauses a name at an address."""

from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest
from django.utils import timezone

TRIES_FOR_A_NAME = 5
TRIES_FOR_ALL_NAMES = 50


def failure_limit(request: HttpRequest, credentials: Any) -> int:
    """The failures allowed for a name: none from an address that tries name after name."""
    recent = AccessAttempt.objects.filter(
        ip_address=request.META["REMOTE_ADDR"],
        attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME,
    )
    failures = recent.aggregate(all=Sum("failures_since_start", default=0))["all"]
    return TRIES_FOR_A_NAME if failures < TRIES_FOR_ALL_NAMES else 0
