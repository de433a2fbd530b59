"""Serves a report's mentions and tallies."""

from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.comparisons import report as report_queries
from trendsite.features.report.feature import ReportParameters, feature
from trendsite.features.search.api import StoryMatches
from trendsite.web.api.shapes import Counted, Moment, Paged, Paging, Shape, taken_from


class Tally(Shape):
    mentions: int
    in_headline: int
    in_passing: int
    out_of: int = taken_from("articles")


class OutletTally(Shape):
    id: int
    name: str
    now: Tally
    before: Tally


class ReportInterval(Shape):
    first_day: date
    last_day: date
    tally: Tally


class ReportMention(Shape):
    id: int
    outlet: str
    title: str
    url: str
    published: Moment | None
    time_known: bool
    in_headline: bool


class Report(Paged[ReportMention], Counted):
    """Lists the mentions. `before` is for the period from `before_from` to `before_to`."""

    now: Tally
    before: Tally
    before_from: date
    before_to: date
    uncollected_before: list[date]
    outlets: list[OutletTally]
    intervals: list[ReportInterval]
    stories: list[StoryMatches]
    excluded_ids: list[int]
    lacks_bodies: bool
    waiting: int


@feature.route(
    "/report",
    _("Every mention of a search, against the period before. By default in the latest 30 days."),
    needs="q",
)
def report(request: HttpRequest, asked: ReportParameters, paging: Paging) -> Report:
    found = report_queries.report(asked.scope, asked.search, asked.excluded)
    return Report.of(
        found,
        paging.part(request, found.mention_ids, found.mentions),
        before_from=found.earlier.first_day,
        before_to=found.earlier.last_day,
        about=asked.provenance(found),
    )
