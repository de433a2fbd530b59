"""Topics and themes."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from analytics.findings.themes.one_theme import theme_detail
from analytics.findings.themes.shares import shares
from analytics.findings.topics import history
from analytics.findings.topics.queries import Week, latest_week, week_of
from analytics.models.topics import sunday_of
from analytics.store.intervals import Step
from analytics.store.topic_columns import weeks_of
from trendsite.features.articles.api import Id
from trendsite.features.keywords.api import whole_days
from trendsite.features.themes import page as themes_page
from trendsite.web import parameters
from trendsite.web.api import parameters as takes
from trendsite.web.api.routing import route
from trendsite.web.api.shapes import (
    Counted,
    Headline,
    IdOrNone,
    Listed,
    Shape,
    about,
    listed,
    taken_from,
)
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import ALL_DATES, TIME_PARAMETERS, parse_scope

FLOW_DAYS = 56
SHOWN = 10
STEPS: tuple[Step, ...] = ("month", "week", "day")
BY = takes.parameter("by", takes.one_of(STEPS), _("The length of an interval."))


class Stretch(Shape):
    first: date
    last: date
    articles: int


class Outlet(Shape):
    id: int
    name: str
    articles: int


class Totals(Shape):
    articles: int
    stretches: list[Stretch]
    outlets: list[Outlet]
    earlier: Stretch
    lately: Stretch


class Theme(Shape):
    """Each count is out of its namesake in `out_of`. `change` is above 0 if it grows."""

    id: int
    name: str
    keywords: list[str]
    articles: int
    stretches: list[int]
    outlets: list[int]
    earlier: int
    lately: int
    change: float


class Themes(Listed[Theme], Counted):
    out_of: Totals


@route(
    "/themes",
    Themes,
    _("Each theme’s share of the news, over time and by outlet. By default of the latest year."),
    BY,
    *takes.SCOPE,
)
def themes(request: HttpRequest) -> Any:
    scope = whole_days(request, themes_page.DEFAULT_DAYS)
    found = shares(scope, parameters.choice(request.GET, "by", STEPS))
    return {**listed(found.lines), "out_of": found, "about": about(Provenance(scope))}


class ThemeStory(Shape):
    id: int
    headline: Headline
    articles: int
    first_day: date
    last_day: date


class ThemeDetail(Theme, Counted):
    out_of: Totals
    stories: list[ThemeStory]


@route("/themes/{theme_id}", ThemeDetail, _("One theme and its main stories."), BY, *takes.SCOPE)
def theme(request: HttpRequest, theme_id: Id) -> Any:
    scope = whole_days(request, themes_page.DEFAULT_DAYS)
    if not (found := theme_detail(scope, theme_id, parameters.choice(request.GET, "by", STEPS))):
        raise Http404
    return {
        **vars(found.line),
        "out_of": found.shares,
        "stories": found.stories,
        "about": about(Provenance(scope, [(gettext("Theme"), found.line.name)])),
    }


class Topic(Shape):
    """`name` is an admin's, or empty. A parent counts its children's articles."""

    id: int
    parent: int | None
    name: str
    label: str
    keywords: list[str]
    articles: int
    headline: Headline


class Topics(Listed[Topic], Counted):
    week: date
    out_of: int
    waiting: int


@route(
    "/topics",
    Topics,
    _("The tree of topics of the week in which the period ends. By default the latest."),
    *takes.SCOPE,
)
def topics(request: HttpRequest) -> Any:
    week = _week(request)
    return {
        **listed(week.topics),
        "week": week.scope.first_day,
        "out_of": week.total,
        "waiting": week.waiting,
        "about": about(Provenance(week.scope)),
    }


class Course(Shape):
    id: int = taken_from("topic", "id")
    label: str = taken_from("topic", "label")
    keywords: list[str] = taken_from("topic", "keywords")
    parent: IdOrNone = taken_from("branch")
    articles: list[int]


class Change(Shape):
    week: date
    kind: str
    earlier: int | None
    later: int | None


class Flow(Listed[Course], Counted):
    """Each topic's `articles`, and `out_of`, are for `weeks`."""

    weeks: list[date]
    out_of: list[int]
    changes: list[Change]


@route(
    "/topics/flow",
    Flow,
    _("How topics continued, split, merged, appeared and ended. By default over 8 weeks."),
    *takes.SCOPE,
)
def topic_flow(request: HttpRequest) -> Any:
    scope = parse_scope(request, FLOW_DAYS)
    found = history.flow(scope)
    return {
        **vars(found),
        **listed(list(found.courses.values())),
        "out_of": found.totals,
        "about": about(Provenance(scope.over(found.weeks[0], sunday_of(found.weeks[-1])))),
    }


class WeekShare(Shape):
    week: date
    articles: int
    out_of: int = taken_from("total")


class TopicStory(Shape):
    id: int
    headline: Headline
    article_ids: list[int]


class TopicTheme(Shape):
    id: int
    name: str
    articles: int


class TopicDetail(Counted):
    """`weeks` is its whole course. The rest is for `week`."""

    week: date
    topic: Topic
    stories: list[TopicStory]
    themes: list[TopicTheme]
    weeks: list[WeekShare]


@route(
    "/topics/{topic_id}",
    TopicDetail,
    _("One topic in the week in which the period ends. By default its latest."),
    *takes.SCOPE,
)
def topic(request: HttpRequest, topic_id: Id) -> Any:
    if not (mondays := weeks_of(topic_id)):
        raise Http404
    week = _week(request, mondays[-1])
    if not (found := week.find(topic_id)):
        raise Http404
    return {
        "week": week.scope.first_day,
        "topic": found,
        "stories": week.stories([topic_id], SHOWN)[topic_id],
        "themes": week.themes(topic_id, SHOWN),
        "weeks": history.shares(week.scope.over(mondays[0], mondays[-1]), topic_id),
        "about": about(Provenance(week.scope, [(gettext("Topic"), found.label)])),
    }


def _week(request: HttpRequest, usual: date | None = None) -> Week:
    scope = parse_scope(request, ALL_DATES)
    is_dated = any(request.GET.get(name) for name in TIME_PARAMETERS)
    return week_of(scope, scope.last_day if is_dated else usual or latest_week() or scope.last_day)
