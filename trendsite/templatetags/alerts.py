"""Lets pages speak of a user's alerts and mail: {% load alerts %}."""

from django import template
from django.conf import settings
from django.template import RequestContext

from trendsite.alerts import messages, watches
from trendsite.models import Alert

register = template.Library()

register.filter("burst_words", messages.burst_words)


@register.simple_tag(takes_context=True)
def unread_alerts(context: RequestContext) -> int:
    user = context.request.user
    if not user.is_authenticated:
        return 0
    return len(watches.visible_alerts(Alert.objects.filter(watch__owner=user, read=False)))


@register.simple_tag
def has_mail_server() -> bool:
    return bool(settings.EMAIL_URL)
