"""Serves a report: its tallies, its affairs and its mentions."""

from datetime import date
from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from pydantic import BeforeValidator

from analytics.findings.reports.standing import Standing
from trendsite.features.report.feature import ReportParameters, feature
from trendsite.features.search.api import StoryMatches
from trendsite.web.api.shapes import Counted, Moment, Paged, Paging, Shape, taken_from

StandingName = Annotated[str, BeforeValidator(lambda standing: standing.name.lower())]


class Tally(Shape):
    """`standings` divides the mentions. The first four are `earned`; tone is a guess."""

    mentions: int
    in_headline: int
    in_passing: int
    earned: int
    standings: Annotated[
        dict[str, int],
        BeforeValidator(lambda counts: {one.name.lower(): counts[one] for one in Standing}),
    ]
    out_of: int = taken_from("articles")


class OutletTally(Shape):
    id: int
    name: str
    now: Tally
    before: Tally


class Voice(Shape):
    name: str
    query: str = taken_from("search", "query", "text")
    now: Tally
    before: Tally


class Affair(StoryMatches):
    """Describes mentions about one thing. `others` has each outlet's first, in order of time."""

    standing: StandingName
    article_ids: list[int] = taken_from("ids")


class NamedAlongside(Shape):
    name: str = taken_from("text")
    articles: int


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
    standing: StandingName


class Report(Paged[ReportMention], Counted):
    """Lists the mentions. `before` is for the period from `before_from` to `before_to`."""

    now: Tally
    before: Tally
    before_from: date
    before_to: date
    uncollected_before: list[date]
    comparable: bool
    voices: list[Voice]
    outlets: list[OutletTally]
    intervals: list[ReportInterval]
    stories: list[Affair]
    worst: list[Affair]
    people: list[NamedAlongside]
    organisations: list[NamedAlongside]
    excluded_ids: list[int]
    lacks_bodies: bool
    waiting: int


@feature.route(
    "/report",
    _("A subject’s press, against the period before and its rivals. By default 30 days."),
    needs="q",
)
def report(request: HttpRequest, asked: ReportParameters, paging: Paging) -> Report:
    handout = asked.handout()
    found = handout.report
    return Report.of(
        found,
        paging.part(request, found.mention_ids, found.mentions),
        now=found.now,
        before=found.before,
        comparable=found.is_comparable,
        before_from=found.earlier.first_day,
        before_to=found.earlier.last_day,
        about=handout.provenance,
    )
