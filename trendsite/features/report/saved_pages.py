"""Shows a saved report to its owner, and to anyone with its link. To others it does not exist."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import clock
from trendsite.accounts.one_at_a_time import DOUBLE_CLICK, one_at_a_time
from trendsite.alerts import monthly, outbox
from trendsite.features.report.feature import ReportParameters, feature
from trendsite.features.report.showing import NEXT_STEPS, show_report
from trendsite.models import SavedReport
from trendsite.models.watches import new_secret
from trendsite.reports.saved import handout_of, unsaved_link
from trendsite.web import limits, links, parameters
from trendsite.web.access import signed_in
from trendsite.web.parameters import InputError

ACTIONS = ("share", "revoke", "monthly", "stop", "mail", "delete")


def own_report(request: HttpRequest, report_id: int) -> SavedReport:
    return get_object_or_404(SavedReport, id=report_id, owner=request.user)


@feature.page("reports/<int:report_id>/", "saved_report")
@never_cache
@login_required
def saved_page(request: HttpRequest, report_id: int) -> HttpResponseBase:
    saved = own_report(request, report_id)
    if request.method == "POST":
        saved.excluded = ReportParameters.read(request.POST).excluded
        saved.save(update_fields=["excluded"])
        return redirect(links.changed(request, **{n: request.POST.get(n) for n in NEXT_STEPS}))
    handout = handout_of(saved)
    shared = saved.share_secret and links.link("shared_report", None, saved.share_secret)
    context = {
        "saved": saved,
        "ticked_elsewhere": sorted(set(saved.excluded) - set(handout.report.excluded_ids)),
        "share_address": shared and request.build_absolute_uri(shared),
        "can_mail": outbox.can_mail(saved.owner),
        "delivery": saved.deliveries.order_by("id").last(),
        "next_period": unsaved_link(handout, saved.scope.stepped(1)),
    }
    return show_report(request, "report/saved.html", handout, context)


@feature.page("shared/<slug:share_secret>/", "shared_report")
@never_cache
@require_safe
@login_not_required
def shared_page(request: HttpRequest, share_secret: str) -> HttpResponseBase:
    """The secret stands in for a sign-in. No parameter can change what is counted."""
    limits.check_time(request)
    saved = get_object_or_404(SavedReport, share_secret=share_secret, owner__is_active=True)
    response = show_report(request, "report/shared.html", handout_of(saved), {"shared": True})
    response["X-Robots-Tag"] = "noindex"
    return response


@feature.page("reports/<int:report_id>/change/", "change_report")
@require_POST
@login_required
def change_report(request: HttpRequest, report_id: int) -> HttpResponseBase:
    action = parameters.choice(request.POST, "do", ACTIONS)
    row = signed_in(request).reports.filter(id=report_id)
    if action == "delete":
        # The second click of a double click finds nothing, which is no error.
        if row.delete()[0]:
            messages.success(request, _("The report was deleted."))
        return redirect("report")
    saved = get_object_or_404(row)
    match action:
        case "monthly" | "mail" if not outbox.can_mail(saved.owner):
            raise InputError(_("Mail needs a mail server, and an e-mail address on your account."))
        case "monthly":
            monthly.subscribe(saved, request.LANGUAGE_CODE)
        case "stop":
            monthly.stop(saved.id)
        case "mail" if outbox.may_ask(request):
            with one_at_a_time(saved.owner):
                just_asked = saved.deliveries.filter(created__gt=clock.now() - DOUBLE_CLICK)
                if not just_asked.filter(month=None).exists():
                    monthly.mail_report(saved, request.LANGUAGE_CODE)
        case "share":
            row.filter(share_secret=None).update(share_secret=new_secret())
        case "revoke":
            row.update(share_secret=None)
            messages.success(request, _("The link no longer works."))
    return redirect("saved_report", saved.id)
