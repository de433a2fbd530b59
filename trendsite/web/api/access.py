"""Decides who may call the API, by the site's rule on who may read."""

from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import HttpError
from ninja.security import HttpBearer
from ninja.utils import check_csrf

from trendsite.models import ApiToken
from trendsite.web.access import reading_is_open


class Token(HttpBearer):
    """Admits a token, or else the session, or else anybody if the site is open."""

    def __call__(self, request: HttpRequest) -> bool:
        if super().__call__(request):
            return True
        if not (request.user.is_authenticated or reading_is_open(request)):
            raise _no_user()
        if request.user.is_authenticated and check_csrf(request):
            raise HttpError(403, _("Send a token, or the CSRF header of your session."))
        return True

    def authenticate(self, request: HttpRequest, token: str) -> bool:
        if not (owner := ApiToken.owner(token.strip())):
            raise HttpError(401, _("This token is wrong, or has been revoked."))
        request.user = owner
        return True


def signed_in(request: HttpRequest) -> User:
    if not request.user.is_authenticated:
        raise _no_user()
    return cast(User, request.user)


def require_staff(request: HttpRequest, *permissions: str) -> None:
    user = signed_in(request)
    if not (user.is_staff and user.has_perms(permissions)):
        raise HttpError(403, _("Your account may not ask for this."))


def _no_user() -> HttpError:
    return HttpError(401, _("Sign in, or send the header “Authorization: Bearer TOKEN”."))
