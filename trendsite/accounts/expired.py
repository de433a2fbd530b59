"""Leads someone who sends a form after their session has ended back to the form's page."""

from urllib.parse import parse_qs, urlencode, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _


class ExpiredSessionMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponseBase:
        if response.status_code == 405 and not response.content:
            page = render(request, "405.html", status=405)
            page["Allow"] = response["Allow"]
            return page
        sign_in = urlsplit(response.get("Location", ""))
        comes_back_here = parse_qs(sign_in.query).get("next") == [request.get_full_path()]
        if request.method == "POST" and comes_back_here:
            # The browser would come back with a GET, which a button's address does not take.
            query = urlencode({"next": _page_of_the_form(request)}, safe="/")
            response["Location"] = sign_in._replace(query=query).geturl()
            # A script that meets this sends the form again, and the message would show twice.
            if request.headers.get("Sec-Fetch-Mode", "navigate") == "navigate":
                messages.warning(request, _("Nothing was changed. Sign in, and then do it again."))
        return response


def _page_of_the_form(request: HttpRequest) -> str:
    """The referring page's path. The sign-in page checks that it stays on this site."""
    try:
        page = urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        return "/"
    return page._replace(scheme="", netloc="").geturl() or "/"
