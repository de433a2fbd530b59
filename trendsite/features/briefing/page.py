"""Shows the day's or the week's briefing, and lets a reader have it mailed."""

from dataclasses import replace
from datetime import timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from trendsite.alerts import outbox, subscriptions
from trendsite.alerts.briefing import briefing
from trendsite.features.briefing.feature import feature
from trendsite.models import Subscription
from trendsite.web import links
from trendsite.web.access import signed_in
from trendsite.web.parameters import InputError
from trendsite.web.scope_form import Scoped

USUAL_HOUR = 7


class SubscriptionForm(forms.Form):
    days = forms.TypedChoiceField(
        label=gettext_lazy("Mail me a briefing"),
        choices=[(0, gettext_lazy("Never")), *Subscription.Period.choices],
        coerce=int,
    )
    hour = forms.TypedChoiceField(
        label=gettext_lazy("At"), choices=[(h, f"{h:02}:00") for h in range(24)], coerce=int
    )


@feature.page("briefing/", "briefing")
def briefing_page(request: HttpRequest) -> HttpResponseBase:
    scope = Scoped.read(request.GET).scope
    reader = request.user if isinstance(request.user, User) else None
    context = {
        "scope": scope,
        "briefing": briefing(scope, reader),
        "editions": [
            (label, links.moved(request, edition), edition == scope)
            for label, days in [(_("Daily"), 1), (_("Weekly"), 7)]
            for edition in [replace(scope, start=scope.end - timedelta(days=days))]
        ],
    }
    if reader:
        chosen = Subscription.objects.filter(owner=reader).values("days", "hour", "due").first()
        context |= {
            "can_mail": outbox.can_mail(reader),
            "subscription": chosen,
            "form": SubscriptionForm(initial=dict(chosen or {"hour": USUAL_HOUR})),
            "last": reader.deliveries.filter(watch=None, report=None).order_by("id").last(),
        }
    return render(request, "briefing/briefing.html", context)


@feature.page("briefing/mail/", "mail_briefing")
@require_POST
@login_required
def mail_briefing(request: HttpRequest) -> HttpResponseBase:
    reader = signed_in(request)
    _require_mail(reader)
    if outbox.may_ask(request):
        scope = Scoped.read(request.GET).scope
        subscriptions.mail_briefing(reader.id, scope, request.LANGUAGE_CODE)
        messages.success(request, _("The briefing is on its way to %s.") % reader.email)
    return redirect(reverse("briefing", query=request.GET))


@feature.page("briefing/subscribe/", "subscribe")
@require_POST
@login_required
def subscribe(request: HttpRequest) -> HttpResponseBase:
    reader, form = signed_in(request), SubscriptionForm(request.POST)
    if not form.is_valid():
        raise InputError(_("Choose how often, and at what hour."))
    if form.cleaned_data["days"]:
        _require_mail(reader)
        subscriptions.subscribe(reader, language=request.LANGUAGE_CODE, **form.cleaned_data)
        messages.success(request, _("Your briefings will go to %s.") % reader.email)
    else:
        Subscription.objects.filter(owner=reader).delete()
        messages.success(request, _("No more briefings will be mailed."))
    return redirect(reverse("briefing", query=request.GET))


def _require_mail(reader: User) -> None:
    if not outbox.can_mail(reader):
        raise InputError(_("Mail needs a mail server, and an e-mail address on your account."))
