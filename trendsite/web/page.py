"""Answers for every page: with HTML, with a chart's data, or with what was wrong."""

from collections.abc import Mapping
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template import Context
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from trendsite.web import parameters
from trendsite.web.charts.style import Chart
from trendsite.web.files import downloads
from trendsite.web.files.formats import Table, TooLargeError
from trendsite.web.files.graphml import write_graphml
from trendsite.web.limits import BusyError, busy_page
from trendsite.web.parameters import InputError
from trendsite.web.provenance import Provenance

PAGE_SIZE = 25


def show(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponseBase:
    """Renders the page, or for ?download=NAME the data of the chart of that name in `context`."""
    wanted = parameters.text(request.GET, "download")
    if not wanted:
        return render(request, template, context)
    for chart in context.values():
        if isinstance(chart, Chart) and chart.name == wanted:
            return _data_of(request, chart, provenance_of(context))
    raise InputError(_("This page has no chart called “%(name)s”.") % {"name": wanted})


def provenance_of(context: Mapping[str, Any] | Context) -> Provenance | None:
    """Gives what the page's charts counted: its `provenance`, or else its `scope`."""
    scope = context.get("scope")
    return context.get("provenance") or (Provenance(scope) if scope else None)


def _data_of(request: HttpRequest, chart: Chart, counted: Provenance | None) -> HttpResponseBase:
    kind = parameters.choice(request.GET, "format", chart.formats)
    about = [str(chart.title), *(counted.statements() if counted else [])]
    if kind == "graphml" and chart.graph is not None:
        chunks = write_graphml(chart.graph, about)
    else:
        chunks = downloads.cited(Table(chart.columns, chart.rows, about), kind)
    return downloads.attachment(chunks, chart.name, kind)


def back(request: HttpRequest, otherwise: str) -> HttpResponseBase:
    """Returns to the page that a form names as `next`, if it is one of this site's."""
    address = request.POST.get("next", "")
    is_here = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return redirect(address if is_here else otherwise)


def paginate(request: HttpRequest, items: Any, size: int = PAGE_SIZE) -> Page:
    """Gives the part of a list or array that ?page= asks for; past the end, the last part."""
    return Paginator(items, size).get_page(parameters.number(request.GET, "page", 1))


class InputErrorMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, InputError | TooLargeError):
            return render(request, "400.html", {"problem": error}, status=400)
        if isinstance(error, BusyError):
            return busy_page(request, error)
        return None
