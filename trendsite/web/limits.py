"""How much one caller may ask in a minute of the clock."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from trendsite.web import counters
from trendsite.web.access import is_local

MINUTE = 60
PARTS = 1_000_000  # Redis counts in whole numbers
REQUESTS_A_MINUTE = 3000  # to the API
# For a visitor who is not signed in. In time, since one page can cost a hundred times another.
SECONDS_A_MINUTE = 30


class BusyError(Exception):
    """The same request will be answered within a MINUTE. The message is for the reader."""


def count_request(request: HttpRequest) -> None:
    if _spend(request, "requests", 1) > REQUESTS_A_MINUTE:
        limit = _("At most %(most)d requests a minute are answered.")
        raise BusyError(limit % {"most": REQUESTS_A_MINUTE})


def check_time(request: HttpRequest) -> None:
    if _is_visitor(request) and _spend(request, "seconds", 0) >= SECONDS_A_MINUTE:
        limit = _(
            "Your address has used its %(most)d seconds of the server’s time for this minute. "
            "Wait a moment, or sign in."
        )
        raise BusyError(limit % {"most": SECONDS_A_MINUTE})


def busy_page(request: HttpRequest, error: BusyError) -> HttpResponse:
    response = render(request, "429.html", {"problem": error}, status=429)
    response["Retry-After"] = MINUTE
    return response


class VisitorTimeMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        start = time.monotonic()
        response = self.get_response(request)
        if _is_visitor(request):  # asked afterwards, when a token has named its owner
            _spend(request, "seconds", time.monotonic() - start)
            if isinstance(response, StreamingHttpResponse):
                chunks = cast(Iterable[bytes], response.streaming_content)
                response.streaming_content = _charged(request, chunks)
        return response

    def process_view(self, request: HttpRequest, view: Any, *_others: Any) -> HttpResponse | None:
        # Signing in and /health stay open. The API checks for itself, once it knows its caller.
        if getattr(view, "login_required", True):
            try:
                check_time(request)
            except BusyError as error:
                return busy_page(request, error)
        return None


def _charged(request: HttpRequest, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Charge the making of each chunk, but not the wait for a slow reader to take it."""
    start = time.monotonic()
    for chunk in chunks:
        _spend(request, "seconds", time.monotonic() - start)
        yield chunk
        start = time.monotonic()
    _spend(request, "seconds", time.monotonic() - start)


def _is_visitor(request: HttpRequest) -> bool:
    return not is_local(request) and not request.user.is_authenticated


def _spend(request: HttpRequest, what: str, amount: float) -> float:
    """Returns the caller's total in this minute."""
    caller = request.user.pk or request.META.get("REMOTE_ADDR")
    key = f"{what}:{caller}:{int(time.time() // MINUTE)}"
    return counters.add(key, round(amount * PARTS), 2 * MINUTE) / PARTS
