"""Gathers the features' routes into the API, and words its refusals."""

from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.core.exceptions import ValidationError as DjangoValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, path
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.renderers import JSONRenderer

from analytics.store.scope import QueryError
from common.version import VERSION
from trendsite.web import limits
from trendsite.web.api.access import Token
from trendsite.web.api.reference import Reference
from trendsite.web.api.routing import View
from trendsite.web.feature import features
from trendsite.web.files.formats import TooLargeError
from trendsite.web.limits import BusyError
from trendsite.web.parameters import InputError

PAGES = ("openapi-view", "api-root")  # these follow the pages' way of signing in


class Renderer(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False, "separators": (",", ":")}


api = NinjaAPI(
    title="Trendsite",
    version=VERSION,
    urls_namespace="api",
    docs=Reference(),
    auth=Token(),
    renderer=Renderer(),
)
for name, feature in features().items():
    api.add_router("", feature.router, tags=[name])


def refusal(request: HttpRequest, status: int, detail: object) -> HttpResponse:
    response = api.create_response(request, {"detail": str(detail)}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _refused(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case TooManyFieldsSent() | RequestDataTooBig():
            return refusal(request, 400, _("The request is too large."))
        case BusyError():
            response = refusal(request, 429, error)
            response["Retry-After"] = limits.MINUTE
            return response
        case HttpError():
            return refusal(request, error.status_code, error)
        case Http404():
            return refusal(request, 404, str(error) or _("There is nothing at this address."))
        case ValidationError():
            problems = (f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors)
            return refusal(request, 400, "; ".join(problems))
        case DjangoValidationError():
            return refusal(request, 400, " ".join(error.messages))
    return refusal(request, 400, error)


for kind in (
    *(InputError, QueryError, TooLargeError, BusyError),
    *(TooManyFieldsSent, RequestDataTooBig),
    *(HttpError, Http404, ValidationError, DjangoValidationError),
):
    api.add_exception_handler(kind, _refused)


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
    """Guards the OpenAPI description, which Ninja serves without asking who calls."""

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
