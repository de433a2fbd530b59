"""The installation: its outlets, categories, condition and exports."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.pipeline.runner import stage_states
from analytics.store.scope import analysed_span
from crawler import gaps, models
from crawler.condition import conditions
from trendsite.features.exports.datasets import DATASETS
from trendsite.features.exports.page import download
from trendsite.operations import faults
from trendsite.web.api import parameters as takes
from trendsite.web.api.routing import route
from trendsite.web.api.shapes import Listed, Moment, Shape, Words, listed, taken_from
from trendsite.web.files.downloads import CONTENT_TYPES, WRITERS


class Source(Shape):
    id: int
    name: str
    host: str
    paused: bool


@route("/sources", Listed[Source], _("The outlets."))
def sources(request: HttpRequest) -> Any:
    return listed(list(models.Source.objects.all()))


class Category(Shape):
    id: int
    name: str
    english_name: str
    colour: str


@route("/categories", Listed[Category], _("The categories."))
def categories(request: HttpRequest) -> Any:
    return listed(list(models.Category.objects.all()))


class Condition(Shape):
    """`tone` is good, warn, bad or idle. `normal` is for a day like yesterday."""

    source: Source
    tone: str = taken_from("verdict", "tone")
    label: Words = taken_from("verdict", "label")
    last_success: Moment | None = taken_from("source", "last_success")
    next_poll: Moment | None
    today: int
    yesterday: int
    normal: int | None


class Stage(Shape):
    name: str
    label: Words
    nightly: bool
    backlog: int
    running: bool
    finished: Moment | None
    failed: Moment | None
    failing_days: int


class Fault(Shape):
    """Of the last seven days."""

    kind: str = taken_from("incident", "kind")
    sentence: str
    first: Moment = taken_from("incident", "first")
    last: Moment = taken_from("incident", "last")
    ongoing: bool = taken_from("incident", "ongoing")


class Status(Shape):
    first_day: date | None
    last_day: date | None
    stale_since: Moment | None
    sources: list[Condition]
    stages: list[Stage]
    faults: list[Fault]


@route("/status", Status, _("Whether news is coming in, and the analysis keeping up."))
def status(request: HttpRequest) -> Any:
    first, last = analysed_span() or (None, None)
    return {
        "first_day": first,
        "last_day": last,
        "stale_since": gaps.stale_since(),
        "sources": conditions(),
        "stages": stage_states(),
        "faults": faults.recent(),
    }


class Dataset(Shape):
    name: str
    columns: list[str]
    formats: list[str]


@route("/exports", Listed[Dataset], _("The data sets that can be downloaded whole."))
def exports(request: HttpRequest) -> Any:
    return listed(list(DATASETS.values()))


@route(
    "/exports/{dataset}",
    None,
    _("A data set as a file, without paging. By default over all dates."),
    takes.parameter("format", takes.one_of(WRITERS), _("The kind of file.")),
    *takes.SELECTION,
    *takes.SCOPE,
    takes.KEYWORDS_EACH,
    takes.IDF,
    responses={200: {"content": {CONTENT_TYPES[kind].split(";")[0]: {} for kind in WRITERS}}},
)
def export(request: HttpRequest, dataset: str) -> Any:
    if dataset not in DATASETS:
        raise Http404(_("The data sets are: %(names)s.") % {"names": ", ".join(DATASETS)})
    return download(request, dataset)
