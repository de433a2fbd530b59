"""How every page answers: with HTML, with a chart's data, or with what was wrong."""

from io import BytesIO
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from trendsite.charts.theme import Chart
from trendsite.exports.formats import write_csv
from trendsite.pages import parameters
from trendsite.pages.parameters import InputError

PAGE_SIZE = 25


def show(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponseBase:
    """The page, or for ?download=NAME the data of the chart of that name in `context`."""
    wanted = parameters.text(request.GET, "download")
    if not wanted:
        return render(request, template, context)
    for chart in context.values():
        if isinstance(chart, Chart) and chart.name == wanted:
            data = BytesIO()
            rows = (dict(zip(chart.columns, row, strict=True)) for row in chart.rows)
            write_csv(data, chart.columns, rows)
            data.seek(0)
            kind = "text/csv; charset=utf-8"
            return FileResponse(
                data, as_attachment=True, filename=f"{wanted}.csv", content_type=kind
            )
    raise InputError(_("This page has no chart called “%(name)s”.") % {"name": wanted})


def paginate(request: HttpRequest, items: Any, size: int = PAGE_SIZE) -> Page:
    """The part of a list or array that ?page= asks for; past the end, the last part."""
    return Paginator(items, size).get_page(parameters.number(request.GET, "page", 1))


class InputErrorMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, InputError):
            return render(request, "400.html", {"problem": error}, status=400)
        return None
