"""Who may read the dashboard."""

from collections.abc import Callable
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase


def is_local() -> bool:
    """Whether the only reader is the operator, at this machine."""
    return not settings.PUBLIC and set(settings.ALLOWED_HOSTS) <= set(settings.LOOPBACK_HOSTS)


def reading_is_open() -> bool:
    return settings.PUBLIC or is_local()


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
        if reading_is_open():
            return None
        return super().process_view(request, view_func, view_args, view_kwargs)
