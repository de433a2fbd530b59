"""Stories, coverage, and the graph of days."""

from datetime import date
from typing import Any

import numpy as np
from django.http import Http404, HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from analytics.findings.articles.graph import day_nodes, first_view
from analytics.findings.stories import coverage as coverage_queries
from analytics.findings.stories import keywords as story_keywords
from analytics.findings.stories import one_story as story_queries
from analytics.findings.stories.first_reports import first_reports
from analytics.findings.stories.main_stories import period
from analytics.findings.stories.one_story import StoryArticles
from trendsite.features.articles.api import Id
from trendsite.features.coverage import page as coverage_page
from trendsite.features.graph import page as graph_page
from trendsite.features.stories import list_page as stories_page
from trendsite.features.stories.story_page import find_story
from trendsite.web.api import parameters as takes
from trendsite.web.api.routing import route
from trendsite.web.api.shapes import (
    About,
    Counted,
    Edge,
    Headline,
    Listed,
    Mention,
    Paged,
    Shape,
    about,
    edges,
    listed,
    paged,
    taken_from,
)
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import chosen_ids, parse_scope


class Story(Shape):
    id: int
    headline: Headline
    articles: int
    outlets: int
    reprints: int
    first_day: date
    last_day: date
    daily: list[int]


class Stories(Paged[Story], Counted):
    """Each story's `daily` counts begin on `daily_from`. `waiting` articles have no story yet."""

    daily_from: date
    out_of: int
    waiting: int


@route(
    "/stories",
    Stories,
    _("Stories, the most covered first. By default of the latest 4 weeks."),
    *takes.SCOPE,
    *takes.paging(takes.MOST_STORIES),
)
def stories(request: HttpRequest) -> Any:
    scope = parse_scope(request, stories_page.DEFAULT_DAYS)
    found = period(scope)
    return {
        **paged(request, found.ranked, found.lines, takes.MOST_STORIES),
        "daily_from": found.background.first_day,
        "out_of": int(found.chosen.sum()),
        "waiting": found.waiting,
        "about": about(Provenance(scope)),
    }


class KeyDay(Shape):
    day: date
    articles: int
    article: Mention


class FirstReport(Shape):
    article: Mention
    standing: str
    minutes_behind: int | None
    days_behind: int = taken_from("days")
    has_gap: bool


class Relative(Shape):
    id: int = taken_from("story", "id")
    headline: Headline
    articles: int


class KeywordDays(Shape):
    keyword: str
    daily: list[int]


class StoryDetail(Shape):
    """`daily` counts are for `days`. An undated story has only its headline and its articles."""

    id: int
    headline: Headline
    articles: int
    outlets: int
    article_ids: list[list[int]]
    days: list[date] = []
    daily: list[int] = []
    keywords: list[KeywordDays] = []
    edges: list[Edge] = []
    key_days: list[KeyDay] = []
    first_reports: list[FirstReport] = []
    before: list[Relative] = []
    after: list[Relative] = []
    about: About | None = None


@route(
    "/stories/{story_id}",
    StoryDetail,
    _("One story, or the one that it was merged into. Each article’s id leads its reprints’."),
)
def story(request: HttpRequest, story_id: Id) -> Any:
    found = story_queries.articles_of(find_story(story_id))
    if not len(found.articles):
        raise Http404
    return {
        "id": found.story.id,
        "headline": found.headline(),
        "articles": len(found.articles),
        "outlets": len(np.unique(found.articles.source)),
        "article_ids": found.folded(),
        **(_course(found) if found.story.is_dated else {}),
    }


def _course(found: StoryArticles) -> dict[str, Any]:
    before, after = story_queries.relatives(found.story)
    shift = story_keywords.shift(found.articles)
    return {
        "days": shift.days,
        "daily": shift.articles,
        "keywords": [
            {"keyword": keyword, "daily": daily}
            for keyword, daily in zip(shift.keywords, shift.counts.tolist(), strict=True)
        ],
        "edges": edges(story_keywords.word_graph(found.articles), "articles"),
        "key_days": found.key_days(),
        "first_reports": [
            vars(report)
            | {
                "minutes_behind": None
                if report.delay is None
                else report.delay.total_seconds() // 60
            }
            for report in first_reports(found.news)
        ],
        "before": before,
        "after": after,
        "about": about(Provenance(found.scope, [(gettext("Story"), str(found.story.id))])),
    }


class MissedStory(Shape):
    """`instead` is a linked story that the outlet did run."""

    id: int
    headline: Headline
    articles: int
    outlets: list[str]
    first_day: date
    last_day: date
    instead: int | None


class Coverage(Paged[MissedStory], Counted):
    """`unjudged` stories fell on days for which the outlet's articles are not all in."""

    ran: int
    unjudged: int


@route(
    "/coverage",
    Coverage,
    _("Stories that other outlets ran and one did not. By default of the latest week."),
    takes.parameter("outlet", takes.TEXT, _("An outlet’s host, name or id."), required=True),
    *takes.SCOPE,
    *takes.paging(takes.MOST_STORIES),
)
def coverage(request: HttpRequest) -> Any:
    scope = parse_scope(request, coverage_page.DEFAULT_DAYS)
    outlet = request.GET["outlet"]
    [outlet_id] = chosen_ids([outlet], "source")
    found = coverage_queries.coverage(scope, outlet_id)
    counted = Provenance(scope, [(gettext("Missed by"), outlet)], gettext("Other outlets’ stories"))
    return {
        **vars(found),
        **paged(request, found.missed, found.lines, takes.MOST_STORIES),
        "about": about(counted),
    }


class ArticleNode(Shape):
    key: str
    title: str
    keywords: list[str]


class CategoryNode(Shape):
    key: str
    id: int
    size: int
    articles: list[ArticleNode]


class DayNode(Shape):
    key: str
    day: date
    size: int
    categories: list[CategoryNode]


class Graph(Listed[DayNode], Counted):
    pass


@route(
    "/graph",
    Graph,
    _("Days, their categories, their leading articles and those articles’ keywords"),
    takes.parameter(
        "open", takes.several(takes.TEXT, graph_page.MOST_OPEN), _("The key of a node to open.")
    ),
    *takes.SCOPE,
)
def graph(request: HttpRequest) -> Any:
    scope = parse_scope(request, graph_page.DEFAULT_DAYS)
    opened = graph_page.read_open(request.GET) or first_view(scope)
    return {**listed(day_nodes(scope, opened)), "about": about(Provenance(scope))}
