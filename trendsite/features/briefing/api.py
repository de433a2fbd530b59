"""Serves a briefing."""

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from trendsite.alerts.briefing import briefing as briefing_of
from trendsite.features.briefing.feature import feature
from trendsite.features.search.api import StoryMatches
from trendsite.features.stories.api import Story
from trendsite.features.trends.api import Trend
from trendsite.web.api.shapes import Counted, Shape, taken_from
from trendsite.web.scope_form import Scoped


class Watched(Shape):
    name: str
    query: str = taken_from("search", "query", "text")
    articles: int
    stories: list[StoryMatches]


class Briefing(Counted):
    out_of: int = taken_from("articles")
    has_baseline: bool
    rising: list[Trend]
    stories: list[Story]
    watched: list[Watched]


@feature.route(
    "/briefing",
    _("Trends, main stories and what your watches found. By default in the last 24 hours."),
)
def briefing(request: HttpRequest, asked: Scoped) -> Briefing:
    reader = request.user if isinstance(request.user, User) else None
    found = briefing_of(asked.scope, reader)
    return Briefing.of(found, about=found.provenance)
