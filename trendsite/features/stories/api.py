"""Serves a period's stories, and one story's course."""

from datetime import date, timedelta
from typing import Any

import numpy as np
from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.stories import keywords as story_keywords
from analytics.findings.stories import one_story as story_queries
from analytics.findings.stories.first_reports import first_reports
from analytics.findings.stories.main_stories import period
from analytics.findings.stories.one_story import StoryArticles
from analytics.findings.storylines.parts import storyline_of
from trendsite.features.stories.feature import StoriesParameters, feature, find_story
from trendsite.web.api.shapes import (
    About,
    BriefStory,
    BriefStoryline,
    Counted,
    Edge,
    Mention,
    Paged,
    PathId,
    Shape,
    StoryPaging,
    edges,
    taken_from,
)
from trendsite.web.provenance import Provenance

MINUTE = timedelta(minutes=1)


class Story(BriefStory):
    outlets: int
    reprints: int
    first_day: date
    last_day: date
    daily: list[int]


class Stories(Paged[Story], Counted):
    """Lists stories, whose `daily` counts begin on `daily_from`. `waiting` articles have none."""

    daily_from: date
    out_of: int
    waiting: int


@feature.route("/stories", _("Stories, the most covered first. By default of the latest 4 weeks."))
def stories(request: HttpRequest, asked: StoriesParameters, paging: StoryPaging) -> Stories:
    found = period(asked.scope)
    return Stories.of(
        paging.part(request, found.ranked, found.lines),
        daily_from=found.background.first_day,
        out_of=int(found.chosen.sum()),
        waiting=found.waiting,
        about=asked.scope,
    )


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


class Relative(BriefStory):
    id: int = taken_from("story", "id")


class KeywordDays(Shape):
    keyword: str
    daily: list[int]


class StoryDetail(BriefStory):
    """Describes a story, with `daily` counts for `days`. An undated story has no course."""

    outlets: int
    storyline: BriefStoryline | None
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


@feature.route(
    "/stories/{story_id}",
    _("One story, or the one that it was merged into. Each article’s id leads its reprints’."),
)
def story(request: HttpRequest, story_id: PathId) -> StoryDetail:
    found = story_queries.articles_of(find_story(story_id))
    if not len(found.articles):
        raise Http404
    return StoryDetail.of(
        _course(found) if found.story.is_dated else {},
        id=found.story.id,
        headline=found.headline(),
        articles=len(found.articles),
        outlets=len(np.unique(found.articles.source)),
        storyline=storyline_of(found.articles),
        article_ids=found.folded(),
    )


def _course(found: StoryArticles) -> dict[str, Any]:
    before, after = story_queries.relatives(found.story)
    return {
        **keyword_days(story_keywords.shift(found.articles)),
        "edges": edges(story_keywords.word_graph(found.articles), "articles"),
        "key_days": found.key_days(),
        "first_reports": timed_reports(first_reports(found.news)),
        "before": before,
        "after": after,
        "about": Provenance(found.scope, [(_("Story"), str(found.story.id))]),
    }


def keyword_days(shift: story_keywords.Shift) -> dict[str, Any]:
    rows = zip(shift.keywords, shift.counts.tolist(), strict=True)
    keywords = [{"keyword": keyword, "daily": daily} for keyword, daily in rows]
    return {"days": shift.days, "daily": shift.articles, "keywords": keywords}


def timed_reports(reports: list[Any]) -> list[dict[str, Any]]:
    return [
        vars(report) | {"minutes_behind": None if report.delay is None else report.delay // MINUTE}
        for report in reports
    ]
