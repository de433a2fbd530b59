"""Shows one topic in one week, with its share of the news over the weeks around it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analytics.findings.articles import listing
from analytics.findings.blocks.matches import unblocked
from analytics.findings.topics import history
from analytics.findings.topics.history import WeekShare
from analytics.findings.topics.queries import TopicLine, Week
from analytics.models import Topic
from analytics.models.topics import NAME_LENGTH, WEEK, sunday_of
from analytics.store.scope import Scope, news_span
from analytics.store.topic_columns import weeks_of
from crawler import gaps
from trendsite.features.topics.feature import WeekParameters, feature
from trendsite.features.topics.week_page import week_link
from trendsite.web import wording
from trendsite.web.charts import style
from trendsite.web.page import show
from trendsite.web.provenance import Provenance

STORIES = 12
THEMES = 4
ARTICLES = 5
WEEKS_BEFORE, WEEKS_AFTER = 20, 6
CHANGES_BEFORE, CHANGES_AFTER = 3, 2


@feature.page("topics/<int:topic_id>/", "topic")
def topic_page(request: HttpRequest, topic_id: int) -> HttpResponseBase:
    get_object_or_404(Topic, id=topic_id)
    weeks = weeks_of(topic_id)
    week = WeekParameters.read(request.GET).week(weeks)
    topic, monday = week.find(topic_id), week.scope.first_day
    context: dict[str, Any] = {"scope": week.scope, "week": week, "topic": topic}
    if topic:
        context |= _contents(week, topic)
    elif weeks and monday not in weeks:
        nearest = min(weeks, key=lambda other: abs(other - monday))
        context["nearest"] = week_link("topic", week.scope, nearest, topic_id)
    return show(request, "topics/topic.html", context)


@feature.page("topics/<int:topic_id>/rename/", "rename_topic")
@require_POST
@login_required
@permission_required("analytics.change_topic", raise_exception=True)
def rename_topic(request: HttpRequest, topic_id: int) -> HttpResponse:
    topic = get_object_or_404(Topic, id=topic_id)
    field = forms.CharField(max_length=NAME_LENGTH, required=False)
    try:
        topic.name = " ".join(field.clean(request.POST.get("name")).split())
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    else:
        topic.save()
        messages.success(request, wording.name_saved(bool(unblocked({topic_id: topic.name}))))
    return redirect(reverse("topic", args=[topic_id], query=request.GET))


def _contents(week: Week, topic: TopicLine) -> dict[str, Any]:
    own = week.articles.where(week.holding(topic.id))
    around = _around(week.scope, WEEKS_BEFORE, WEEKS_AFTER)
    children = week.children(topic.id)
    siblings = week.children(topic.parent) if topic.parent else []
    return {
        "parent": week.find(topic.parent),
        "children": children,
        "siblings": [line for line in siblings if line.id != topic.id],
        "stories": week.stories([topic.id], STORIES)[topic.id],
        "articles": listing.article_lines(listing.NewestFirst(own)[:ARTICLES]),
        "outlets": listing.outlet_counts(own),
        "count": topic.articles,
        "shares": _shares(week.scope, around, topic),
        "provenance": Provenance(around),
        "themes": week.themes(topic.id, THEMES),
        "changes": [] if children else _changes(week.scope, topic.id),
        "longest_name": NAME_LENGTH,
    }


def _around(week: Scope, before: int, after: int) -> Scope:
    first, last = news_span() or (week.first_day, week.last_day)
    return week.over(
        min(max(first, week.first_day - before * WEEK), week.first_day),
        max(min(last, week.last_day + after * WEEK), week.last_day),
    )


def _changes(week: Scope, topic: int) -> list[dict[str, Any]]:
    flow = history.flow(_around(week, CHANGES_BEFORE, CHANGES_AFTER))
    own = [c for c in flow.changes if c.kind != "continued" and topic in (c.earlier, c.later)]
    others = {leaf for c in own for leaf in (c.earlier, c.later) if leaf and leaf != topic}
    names, found = flow.names(others, week.first_day), []
    for change in own:
        is_later = change.later == topic
        other = change.earlier if is_later else change.later
        words = {
            "split": (_("Split off"), _("Split from")),
            "merged": (_("Merged into"), _("Took in")),
            "appeared": ("", _("Appeared")),
            "ended": (_("Ended"), ""),
        }
        line: dict[str, Any] = {"week": change.week, "what": words[change.kind][is_later]}
        if other:
            line["other"] = names[other].label
            line["address"] = week_link(
                "topic", week, flow.nearest_week(other, week.first_day), other
            )
        found.append(line)
    return found


def _shares(week: Scope, around: Scope, topic: TopicLine) -> style.Chart:
    shares = [found for found in history.shares(around, topic.id) if found.total]
    trace = {
        "type": "bar",
        "x": [found.week.isoformat() for found in shares],
        "y": [found.articles / found.total for found in shares],
        "offset": -style.DAY_WIDTH // 4,
        "width": 6.5 * style.DAY_WIDTH,
        "marker": {
            "color": [style.ACCENT if s.week == week.first_day else style.FAINT for s in shares]
        },
        "hovertext": [_hover(found) for found in shares],
        "hoverinfo": "text",
        "meta": {"links": [week_link("articles", week, s.week, topic=topic.id) for s in shares]},
    }
    figure = style.figure(
        [trace],
        height=260,
        xaxis=style.axis_of_days(shares[0].week, sunday_of(shares[-1].week)),
        yaxis=style.axis(_("Share of the week’s articles"), tickformat=".1~%", rangemode="tozero"),
    )
    missing = gaps.uncollected_days(around.first_day, around.last_day, week.sources)
    return style.Chart(
        name="shares",
        title=_("Its share of the news, week by week"),
        figure=style.hatch(figure, missing),
        columns=["week", "articles", "total"],
        rows=[(found.week, found.articles, found.total) for found in shares],
    )


def _hover(found: WeekShare) -> str:
    counted = wording.out_of(found.articles, found.total)
    return f"{wording.period(found.week, sunday_of(found.week))}<br>{counted}"
