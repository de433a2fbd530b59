"""Serves a briefing."""

import numpy as np
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.stories import main_stories
from analytics.findings.stories.main_stories import StorySummary
from analytics.findings.trends.queries import FrontPage, front_page
from analytics.store.scope import Scope
from trendsite.alerts.briefing import briefing as briefing_of
from trendsite.features.briefing.feature import feature
from trendsite.features.search.api import StoryMatches
from trendsite.features.stories.api import Story
from trendsite.features.trends.api import NewsRow, Trend
from trendsite.web.api.shapes import Counted, Headline, Shape, taken_from
from trendsite.web.scope_form import Scoped

STORIES_SHOWN = 6


class Watched(Shape):
    name: str
    query: str = taken_from("search", "query", "text")
    articles: int
    stories: list[StoryMatches]


class Developing(Shape):
    """`row` has what is new, and `before` is how the event last stood."""

    row: NewsRow
    before: Headline


class Briefing(Counted):
    """`over` holds rows of the period before. `stories` are the largest that are in no trend."""

    out_of: int = taken_from("articles")
    new: list[NewsRow]
    developing: list[Developing]
    over: list[NewsRow]
    has_baseline: bool
    rising: list[Trend]
    stories: list[Story]
    watched: list[Watched]


@feature.route(
    "/briefing",
    _("What changed in the news, and what your watches found. By default in the last 24 hours."),
)
def briefing(request: HttpRequest, asked: Scoped) -> Briefing:
    reader = request.user if isinstance(request.user, User) else None
    found = briefing_of(asked.scope, reader)
    front = front_page(asked.scope)
    stories = _other_stories(asked.scope, front)
    return Briefing.of(front, found, found.changes, stories=stories, about=found.provenance)


def _other_stories(scope: Scope, front: FrontPage) -> list[StorySummary]:
    period = main_stories.period(scope)
    in_trends = np.isin(period.articles.id, [id for t in front.rising for id in t.article_ids])
    others = period.ranked[~np.isin(period.ranked, period.columns.story[in_trends])]
    return period.lines(others[:STORIES_SHOWN].tolist())
