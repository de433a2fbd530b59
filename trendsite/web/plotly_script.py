"""Serves Plotly's script from its wheel: compressed once, and cached until it is upgraded."""

import gzip
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.vary import vary_on_headers

WHEEL = distribution("plotly")
PATH = f"plotly-{WHEEL.version}.js"


@cache
def _compressed() -> bytes:
    script = Path(str(WHEEL.locate_file("plotly/package_data/plotly.min.js")))
    return gzip.compress(script.read_bytes(), compresslevel=6)


@login_not_required
@cache_control(public=True, max_age=365 * 86_400, immutable=True)
@vary_on_headers("Accept-Encoding")
def plotly_script(request: HttpRequest) -> HttpResponse:
    kind = "text/javascript; charset=utf-8"
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(_compressed(), kind, headers={"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(_compressed()), kind)
