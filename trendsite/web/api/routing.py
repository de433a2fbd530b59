"""The API object, and how a route is declared."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.core.exceptions import ValidationError as DjangoValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.renderers import JSONRenderer

from analytics.store.scope import QueryError
from common.version import VERSION
from trendsite.web import limits
from trendsite.web.api.access import Token
from trendsite.web.api.parameters import Parameter
from trendsite.web.api.reference import Reference
from trendsite.web.api.shapes import Problem
from trendsite.web.files.formats import TooLargeError
from trendsite.web.limits import BusyError
from trendsite.web.parameters import InputError, choice

View = Callable[..., Any]

REFUSALS = frozenset({400, 401, 403, 404, 429})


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


def route(
    path: str,
    answer: Any,
    summary: str | Promise,
    *parameters: Parameter,
    method: str = "GET",
    **documented: Any,
) -> Callable[[View], View]:
    """The view's module is its group in the reference."""
    known = {parameter["name"]: parameter["schema"] for parameter in parameters}
    required = [parameter["name"] for parameter in parameters if parameter["required"]]

    def register(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, **arguments: Any) -> Any:
            limits.count_request(request)
            limits.check_time(request)
            _check(request, known, required)
            return view(request, **arguments)

        return api.api_operation(
            [method],
            path,
            response={200: answer, REFUSALS: Problem},
            operation_id=view.__name__,
            summary=summary,  # type: ignore[arg-type]
            tags=[view.__module__.rpartition(".")[2]],
            openapi_extra={"parameters": list(parameters), **documented},
        )(checked)

    return register


def _check(request: HttpRequest, known: dict[str, Any], required: list[str]) -> None:
    """A mistyped filter that was ignored would give a wrong figure without a word."""
    for name, values in request.GET.lists():
        if name not in known:
            problem = _("There is no parameter “%(name).40s” here. There are: %(known)s.")
            raise InputError(problem % {"name": name, "known": ", ".join(known) or _("None")})
        if len(values) > 1 and known[name]["type"] != "array":
            raise InputError(_("Give “%(name)s” only once.") % {"name": name})
        if "enum" in known[name]:
            choice(request.GET, name, ["", *known[name]["enum"]])
    for name in required:
        if not any(value.strip() for value in request.GET.getlist(name)):
            raise InputError(_("“%(name)s” is needed.") % {"name": name})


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
