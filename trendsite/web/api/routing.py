"""Adds a route to the API. Its parameters and its answer come from the view's annotations."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from ninja import Router

from trendsite.web import limits
from trendsite.web.api.shapes import Problem, Shape
from trendsite.web.parameters import InputError, Parameters

View = Callable[..., Any]

REFUSALS = frozenset({400, 401, 403, 404, 429})


def add_route(
    router: Router,
    view: View,
    address: str,
    summary: str | Promise,
    needs: str = "",
    method: str = "GET",
    **documented: Any,
) -> View:
    """Fills each argument that is a `Parameters` as a page would, and leaves Ninja the others.

    `needs` names a parameter that the page can do without, but the route cannot.
    """
    signature = inspect.signature(view)
    arguments, answer = signature.parameters.values(), signature.return_annotation
    schemas = {
        a.name: a.annotation
        for a in arguments
        if Parameters in getattr(a.annotation, "__mro__", ())
    }
    known = {name: one for schema in schemas.values() for name, one in schema.described().items()}
    parameters = [
        {"name": name, "in": "query", "description": description, "schema": schema}
        | {"required": name == needs, "allowEmptyValue": name != needs}
        for name, (description, schema) in known.items()
    ]

    @wraps(view)
    def checked(request: HttpRequest, **others: Any) -> Any:
        limits.count_request(request)
        limits.check_time(request)
        _check(request, known, needs)
        asked = {name: schema.read(request.GET) for name, schema in schemas.items()}
        return view(request, **asked, **others)

    for_ninja = [argument for argument in arguments if argument.name not in schemas]
    checked.__signature__ = signature.replace(parameters=for_ninja)  # type: ignore[attr-defined]
    router.add_api_operation(
        address,
        [method],
        checked,
        response={200: answer if issubclass(answer, Shape) else None, REFUSALS: Problem},
        operation_id=view.__name__,
        summary=summary,  # type: ignore[arg-type]
        openapi_extra={"parameters": parameters, **documented},
    )
    return view


def _check(request: HttpRequest, known: dict[str, Any], needs: str) -> None:
    """Refuses unknown and repeated parameters, since ignoring one would give a wrong figure."""
    for name, values in request.GET.lists():
        if name not in known:
            problem = _("There is no parameter “%(name).40s” here. There are: %(known)s.")
            raise InputError(problem % {"name": name, "known": ", ".join(known) or _("None")})
        if len(values) > 1 and known[name][1]["type"] != "array":
            raise InputError(_("Give “%(name)s” only once.") % {"name": name})
    if needs and not "".join(request.GET.getlist(needs)).replace("\0", " ").strip():
        raise InputError(_("“%(name)s” is needed.") % {"name": needs})
