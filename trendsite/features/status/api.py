"""Serves the installation's outlets, categories and condition."""

from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.pipeline.runner import stage_states
from analytics.store.scope import analysed_span
from crawler import gaps, models
from crawler.condition import conditions
from trendsite.features.status.feature import feature
from trendsite.operations import faults
from trendsite.web.api.shapes import Listed, Moment, Shape, Words, taken_from


class Source(Shape):
    id: int
    name: str
    host: str
    paused: bool


@feature.route("/sources", _("The outlets."))
def sources(request: HttpRequest) -> Listed[Source]:
    return Listed[Source].of(items=list(models.Source.objects.all()))


class Category(Shape):
    id: int
    name: str
    english_name: str
    colour: str


@feature.route("/categories", _("The categories."))
def categories(request: HttpRequest) -> Listed[Category]:
    return Listed[Category].of(items=list(models.Category.objects.all()))


class Condition(Shape):
    """Rates a source: `tone` is good, warn, bad or idle. `normal` is for a day like yesterday."""

    source: Source
    tone: str = taken_from("verdict", "tone")
    label: Words = taken_from("verdict", "label")
    cause: Words = taken_from("verdict", "cause")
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
    """Describes a fault of the last seven days."""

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


@feature.route("/status", _("Whether news is coming in, and the analysis keeping up."))
def status(request: HttpRequest) -> Status:
    first, last = analysed_span() or (None, None)
    return Status.of(
        first_day=first,
        last_day=last,
        stale_since=gaps.stale_since(),
        sources=conditions(),
        stages=stage_states(),
        faults=faults.recent(),
    )
