"""Who may read the dashboard."""

from collections.abc import Callable
from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase

LOOPBACK = {"127.0.0.1", "localhost", "::1"}
# How the names of the headers that proxies and tunnels add begin.
PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip")


def is_set_up_as_local() -> bool:
    """Whether no setting speaks of readers at other machines."""
    return (
        not settings.PUBLIC
        and not settings.PROXY
        and set(settings.ALLOWED_HOSTS) <= set(settings.LOOPBACK_HOSTS)
        and urlsplit(settings.SITE_URL).hostname in LOOPBACK
    )


def is_local(request: HttpRequest) -> bool:
    """Whether the reader is the operator, at this machine."""
    return is_set_up_as_local() and not _came_through_a_proxy(request)


def reading_is_open(request: HttpRequest) -> bool:
    return settings.PUBLIC or is_local(request)


def _came_through_a_proxy(request: HttpRequest) -> bool:
    # A bare `proxy_pass` in nginx adds no header, but speaks HTTP/1.0, which no browser does.
    return request.META.get("SERVER_PROTOCOL") == "HTTP/1.0" or any(
        name.lower().startswith(PROXY_HEADERS) for name in request.headers
    )


def signed_in(request: HttpRequest) -> User:
    """For views behind `login_required`."""
    return cast(User, request.user)


class ReadingMiddleware(LoginRequiredMiddleware):
    """Every page needs a sign-in once other machines can reach it, unless the site is public."""

    def process_view(
        self,
        request: HttpRequest,
        view_func: Callable[..., HttpResponseBase],
        view_args: tuple[Any, ...],
        view_kwargs: dict[Any, Any],
    ) -> HttpResponseBase | None:
        if reading_is_open(request):
            return None
        return super().process_view(request, view_func, view_args, view_kwargs)
