"""Serves a period's storylines, and one storyline's course."""

from datetime import date

import numpy as np
from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.names.cast import cast_of
from analytics.findings.stories.one_story import folded
from analytics.findings.storylines import queries
from analytics.findings.storylines.events import events
from trendsite.features.stories.api import FirstReport, KeywordDays, keyword_days, timed_reports
from trendsite.features.stories.feature import StoriesParameters
from trendsite.features.storylines.feature import feature
from trendsite.web.api.shapes import (
    BriefStory,
    BriefStoryline,
    Counted,
    Mention,
    Paged,
    PathId,
    Shape,
    StoryPaging,
    taken_from,
)
from trendsite.web.parameters import Parameters, parameter
from trendsite.web.provenance import Provenance


class Storyline(BriefStoryline):
    id: int = taken_from("storyline")
    outlets: int
    stories: int
    main_stories: list[BriefStory]
    daily: list[int]


class Storylines(Paged[Storyline], Counted):
    """Lists storylines, whose `daily` counts begin on `daily_from`."""

    daily_from: date
    out_of: int


@feature.route(
    "/storylines", _("Storylines, the most covered first. By default of the latest 4 weeks.")
)
def storylines(request: HttpRequest, asked: StoriesParameters, paging: StoryPaging) -> Storylines:
    found = events(asked.scope)
    return Storylines.of(
        paging.part(request, found.ranked[found.ranked < 0], found.described),
        daily_from=found.period.background.first_day,
        out_of=int(found.period.chosen.sum()),
        about=asked.scope,
    )


class AsOf(Parameters):
    as_of: date | None = parameter(_("The story or storyline as it was known on this day."))


class Development(Shape):
    """Describes one step. `rank` is 1 for the step that most titles tell."""

    day: date
    article: Mention
    story: int
    story_articles: int
    rank: int


class NameCount(Shape):
    name: str = taken_from("text")
    articles: int


class StorylineDetail(BriefStoryline, Counted):
    """Describes a whole storyline, with `daily` counts for `days`. Ids are oldest first."""

    outlets: int
    days: list[date]
    daily: list[int]
    developments: list[Development]
    first_reports: list[FirstReport]
    people: list[NameCount]
    organisations: list[NameCount]
    provinces: list[NameCount]
    keywords: list[KeywordDays]
    story_ids: list[int]
    article_ids: list[list[int]]


@feature.route(
    "/storylines/{storyline_id}",
    _("One storyline, or the one that it was merged into. Each article’s id leads its reprints’."),
)
def storyline(request: HttpRequest, storyline_id: PathId, asked: AsOf) -> StorylineDetail:
    if not (found := queries.one_storyline(storyline_id, asked.as_of)):
        raise Http404
    cast = cast_of(found.articles)
    return StorylineDetail.of(
        cast,
        keyword_days(found.shift()),
        id=found.id,
        name=found.name,
        articles=len(found.articles),
        first_day=found.first_day,
        last_day=found.last_day,
        outlets=len(np.unique(found.articles.source)),
        developments=found.developments(),
        first_reports=timed_reports(found.first_reports()),
        provinces=[{"name": name, "articles": count} for name, count in cast.provinces],
        story_ids=[story for story in found.stories() if story],
        article_ids=folded(found.articles, found.columns),
        about=Provenance(found.scope, [(_("Storyline"), str(found.id))]),
    )
