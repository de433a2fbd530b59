"""Serves a period's major bursts."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.bursts.burst_map import major_bursts
from trendsite.features.bursts.feature import BurstParameters, feature
from trendsite.web.api.shapes import BriefStoryline, Burst, Counted, Listed, Shape


class MajorBurst(Shape):
    """Describes an event's burst. `articles` counts only those within the period."""

    keyword: str
    burst: Burst
    nested: list[Burst]
    articles: int
    companions: list[str]
    storyline: BriefStoryline | None


class MajorBursts(Listed[MajorBurst], Counted):
    pass


@feature.route(
    "/bursts", _("The major bursts, one for each event. By default of the latest 3 months.")
)
def bursts(request: HttpRequest, asked: BurstParameters) -> MajorBursts:
    return MajorBursts.of(items=major_bursts(asked.scope, asked.n), about=asked.scope)
