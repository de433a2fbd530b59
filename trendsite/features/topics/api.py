"""Serves a week's topics, their flow over the weeks, and one topic."""

from datetime import date
from types import SimpleNamespace

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.topics import history
from analytics.models.topics import sunday_of
from analytics.store.topic_columns import weeks_of
from trendsite.features.topics.feature import WeekParameters, feature
from trendsite.web.api.shapes import Counted, Headline, IdOrNone, Listed, PathId, Shape, taken_from
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import Scoped

SHOWN = 10


class FlowParameters(Scoped):
    default_days = 56


class Topic(Shape):
    """Describes a topic. `name` is an admin's, or empty. A parent counts its children too.

    `label` is that name, or else that of its `storyline`, its category's, or its first keywords.
    """

    id: int
    parent: int | None
    name: str
    label: str
    storyline: int | None
    keywords: list[str]
    articles: int
    headline: Headline


class Topics(Listed[Topic], Counted):
    week: date
    out_of: int
    outside: int
    waiting: int


@feature.route(
    "/topics", _("The tree of topics of the week in which the period ends. By default the latest.")
)
def topics(request: HttpRequest, asked: WeekParameters) -> Topics:
    week = asked.week()
    return Topics.of(
        items=week.topics,
        week=week.scope.first_day,
        out_of=week.total,
        outside=week.outside,
        waiting=week.waiting,
        about=week.scope,
    )


class Course(Shape):
    """Follows one leaf. It is named as in the last of these weeks in which it has articles."""

    id: int
    label: str
    keywords: list[str]
    parent: IdOrNone = taken_from("branch")
    articles: list[int]


class Change(Shape):
    week: date
    kind: str
    earlier: int | None
    later: int | None


class Flow(Listed[Course], Counted):
    """Follows the topics. Each one's `articles`, and `out_of`, are for `weeks`."""

    weeks: list[date]
    out_of: list[int]
    changes: list[Change]


@feature.route(
    "/topics/flow",
    _("How topics continued, split, merged, appeared and ended. By default over 8 weeks."),
)
def topic_flow(request: HttpRequest, asked: FlowParameters) -> Flow:
    found = history.flow(asked.scope)
    weeks = asked.scope.over(found.weeks[0], sunday_of(found.weeks[-1]))
    names = found.names(found.courses, found.weeks[-1])
    items = [
        SimpleNamespace(**vars(course), label=names[id].label, keywords=names[id].keywords)
        for id, course in found.courses.items()
    ]
    return Flow.of(found, items=items, out_of=found.totals, about=weeks)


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
    """Describes a topic in `week`, and its whole course in `weeks`."""

    week: date
    topic: Topic
    stories: list[TopicStory]
    themes: list[TopicTheme]
    weeks: list[WeekShare]


@feature.route(
    "/topics/{topic_id}",
    _("One topic in the week in which the period ends. By default its latest."),
)
def topic(request: HttpRequest, topic_id: PathId, asked: WeekParameters) -> TopicDetail:
    if not (mondays := weeks_of(topic_id)):
        raise Http404
    week = asked.week(mondays)
    if not (found := week.find(topic_id)):
        raise Http404
    return TopicDetail.of(
        week=week.scope.first_day,
        topic=found,
        stories=week.stories([topic_id], SHOWN)[topic_id],
        themes=week.themes(topic_id, SHOWN),
        weeks=history.shares(week.scope.over(mondays[0], mondays[-1]), topic_id),
        about=Provenance(week.scope, [(_("Topic"), found.label)]),
    )
