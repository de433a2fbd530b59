"""Builds addresses that keep the reader's scope."""

import re
from functools import lru_cache
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from analytics.store.scope import Scope
from trendsite.web.scope_form import TIME_PARAMETERS, WITHIN_A_PERIOD, scope_parameters


def link(page: str, scope: Scope | None = None, *arguments: object, **extra: object) -> str:
    """Links to a named page on this scope. `arguments` fill the path; `extra` joins the query."""
    values = {**(scope_parameters(scope) if scope else {}), **extra}
    return _with_query(_path(page, arguments), values)


def day_link(page: str, scope: Scope, **extra: object) -> str:
    """Links a chart to the same filters on the day that is clicked, which replaces `{x}`."""
    start = link(page, scope, **{**dict.fromkeys(TIME_PARAMETERS), **extra})
    return start + ("&" if "?" in start else "?") + "day={x}"


def changed(request: HttpRequest, **changes: object) -> str:
    """Links to the start of this page with some parameters changed. None removes one."""
    return _with_query(request.path, {**dict(request.GET.lists()), "page": None, **changes})


def moved(request: HttpRequest, scope: Scope) -> str:
    """Links to this page on the dates of another scope."""
    dates = scope_parameters(scope)
    return changed(request, **{name: dates.get(name) for name in TIME_PARAMETERS + WITHIN_A_PERIOD})


def outlet_link(url: str) -> str:
    """Gives an article's address if it is safe to link to, or "". The demo's are on loopback."""
    found = re.match("https?://([^/?#]+)", url, re.IGNORECASE)
    if not found:
        return ""
    mirror = settings.DEMO and settings.MIRRORS.get(found[1])
    return mirror + url[found.end() :] if mirror else url


@lru_cache(maxsize=1000)
def _path(page: str, arguments: tuple[object, ...]) -> str:
    return reverse(page, args=arguments)


def _with_query(path: str, values: dict[str, object]) -> str:
    given = {name: value for name, value in values.items() if value not in (None, "", [""])}
    query = urlencode(given, doseq=True, safe=":")
    return f"{path}?{query}" if query else path
