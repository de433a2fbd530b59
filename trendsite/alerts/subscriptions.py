"""Mails briefings: on request, or every day or week."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.contrib.auth.models import User
from django.db import transaction

from analytics.store.scope import Scope
from common import clock
from trendsite.models import Delivery, Subscription
from trendsite.web.links import link
from trendsite.web.scope_form import last_hours, scope_parameters


def subscribe(user: User, days: int, hour: int, language: str) -> None:
    due = _last_time(days, hour) + timedelta(days=days)
    values = {"days": days, "hour": hour, "language": language, "due": due}
    Subscription.objects.update_or_create(owner=user, defaults=values)


def mail_briefing(user_id: int, scope: Scope, language: str) -> None:
    now = clock.now()
    Delivery.objects.create(
        owner_id=user_id,
        channel=Delivery.Channel.MAIL,
        language=language,
        briefing=urlsplit(link("briefing", None, **scope_parameters(scope, fixed=True))).query,
        created=now,
        due=now,
    )


def queue_due() -> None:
    """Queues each briefing that is due. After days without power, only the latest goes."""
    for wanted in Subscription.objects.filter(due__lte=clock.now(), owner__is_active=True):
        end = _last_time(wanted.days, wanted.hour)
        unclaimed = Subscription.objects.filter(id=wanted.id, due=wanted.due)
        with transaction.atomic():
            if unclaimed.update(due=end + timedelta(days=wanted.days)):
                mail_briefing(wanted.owner_id, last_hours(24 * wanted.days, end), wanted.language)


def _last_time(days: int, hour: int) -> datetime:
    """Finds the latest such hour, on a Monday for a weekly briefing."""
    day = clock.day_of(clock.now() - timedelta(hours=hour))
    return clock.start_of(day - timedelta(days=day.weekday() % days)) + timedelta(hours=hour)
