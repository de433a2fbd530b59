"""The API's addresses. Importing a module registers its routes."""

from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView
from ninja.errors import HttpError

from trendsite.features.articles import api as articles  # noqa: F401
from trendsite.features.checking import api as checking  # noqa: F401
from trendsite.features.keywords import api as keywords  # noqa: F401
from trendsite.features.status import api as site  # noqa: F401
from trendsite.features.stories import api as stories  # noqa: F401
from trendsite.features.topics import api as subjects  # noqa: F401
from trendsite.features.watches import api as desk  # noqa: F401
from trendsite.web.api.access import Token
from trendsite.web.api.routing import View, api, refusal

PAGES = ("openapi-view", "api-root")  # these follow the pages' way of signing in


def for_programs(view: View) -> View:
    """Answers in JSON, also to refuse, and in English unless asked otherwise."""

    @login_not_required  # `access.Token` decides
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if "Accept-Language" not in request.headers:
            translation.activate("en")
        response = view(request, **arguments)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = refusal(request, 405, _("Use %(method)s here.") % {"method": allowed})
            response["Allow"] = allowed
        patch_cache_control(response, private=True, no_store=True)
        return response

    return answer


def behind_token(view: View) -> View:
    """For the OpenAPI description, which Ninja serves without asking who calls."""

    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponseBase:
        try:
            Token()(request)
        except HttpError as error:
            return refusal(request, error.status_code, error)
        return view(request)

    return answer


@csrf_exempt
def unknown(request: HttpRequest, rest: str) -> HttpResponseBase:
    problem = _("There is nothing at this address. Addresses end without a slash: see /api/docs.")
    return refusal(request, 404, problem)


patterns, application, namespace = api.urls
for pattern in cast(list[URLPattern], patterns):
    if pattern.name == "openapi-json":
        pattern.callback = for_programs(behind_token(pattern.callback))
    elif pattern.name == "api-root":
        pattern.callback = RedirectView.as_view(pattern_name="api:openapi-view")
    elif pattern.name not in PAGES:
        pattern.callback = for_programs(pattern.callback)

urls = (
    [*patterns, path("<path:rest>", for_programs(unknown), name="unknown")],
    application,
    namespace,
)
