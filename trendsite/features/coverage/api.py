"""Serves the stories that an outlet missed."""

from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.stories import coverage as coverage_queries
from trendsite.features.coverage.feature import CoverageParameters, feature
from trendsite.web.api.shapes import BriefStory, Counted, Mention, Paged, StoryPaging
from trendsite.web.provenance import Provenance


class MissedStory(BriefStory):
    """Describes a story that the outlet missed. `instead` is a linked story that it did run.

    `nearest` is the outlet's article that is most like it.
    """

    outlets: list[str]
    first_day: date
    last_day: date
    instead: int | None
    nearest: Mention | None


class Coverage(Paged[MissedStory], Counted):
    """Lists missed stories. `unjudged` ones fell on days whose articles are not all in.

    `in_doubt` counts those that the outlet may have run from another angle.
    """

    ran: int
    in_doubt: int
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
    part = paging.part(request, asked.listed(found), found.lines)
    return Coverage.of(found, part, about=about, in_doubt=len(found.doubtful))
