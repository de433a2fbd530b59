"""Serves the stories that an outlet missed."""

from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.stories import coverage as coverage_queries
from trendsite.features.coverage.feature import CoverageParameters, feature
from trendsite.web.api.shapes import BriefStory, Counted, Paged, StoryPaging
from trendsite.web.provenance import Provenance


class MissedStory(BriefStory):
    """Describes a story that the outlet missed. `instead` is a linked story that it did run."""

    outlets: list[str]
    first_day: date
    last_day: date
    instead: int | None


class Coverage(Paged[MissedStory], Counted):
    """Lists missed stories. `unjudged` ones fell on days whose articles are not all in."""

    ran: int
    unjudged: int


@feature.route(
    "/coverage",
    _("Stories that other outlets ran and one did not. By default of the latest week."),
    needs="outlet",
)
def coverage(request: HttpRequest, asked: CoverageParameters, paging: StoryPaging) -> Coverage:
    found = coverage_queries.coverage(asked.scope, asked.chosen_outlet().id)
    missed_by = [(_("Missed by"), asked.outlet)]
    about = Provenance(asked.scope, missed_by, _("Other outlets’ stories"))
    return Coverage.of(found, paging.part(request, found.missed, found.lines), about=about)
