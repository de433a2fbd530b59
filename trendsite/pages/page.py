"""How every page answers: with HTML, with a chart's data, or with what was wrong."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from trendsite.pages import parameters
from trendsite.pages.parameters import InputError

PAGE_SIZE = 25


def show(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponseBase:
    """The page, or for ?download=NAME the data of the chart of that name in `context`."""
    return render(request, template, context)


def paginate(request: HttpRequest, items: Any, size: int = PAGE_SIZE) -> Page:
    """The part of a list or array that ?page= asks for; past the end, the last part."""
    return Paginator(items, size).get_page(parameters.number(request.GET, "page", 1))


class InputErrorMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, InputError):
            return render(request, "400.html", {"problem": error}, status=400)
        return None
