"""Answers the address in a mail's List-Unsubscribe. Its signed token stands in for a sign-in."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from trendsite.alerts import unsubscribing
from trendsite.features.watches.feature import feature


@feature.page("unsubscribe/<str:token>/", "unsubscribe")
@never_cache
@csrf_exempt
@login_not_required
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Only asks on a GET, since scanners open every link in a mail. It must never redirect."""
    if not (found := unsubscribing.read(token)):
        raise Http404
    mailing, id = found
    is_confirmed = request.POST.get(unsubscribing.FIELD) == unsubscribing.ONE_CLICK
    if is_confirmed:
        mailing.stop(id)
    context = {"question": mailing.question, "is_stopped": is_confirmed}
    status = 400 if request.method == "POST" and not is_confirmed else 200
    response = render(request, "watches/unsubscribe.html", context, status=status)
    response["X-Robots-Tag"] = "noindex"
    return response
