"""Many stories at once, each from its first article on."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
from django.db.models import Min

from analytics.findings.stories.first_reports import first_report_ids
from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.stories.main_stories import LEAST_ARTICLES, groups_of
from analytics.models import Story
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable

STORIES_AT_ONCE = 500


@dataclass(frozen=True)
class WholeStory:
    id: int
    headline: Headline
    places: np.ndarray  # in `WholeStories.articles`
    first_day: date
    last_day: date
    outlets: int
    first_reports: list[int]


@dataclass(frozen=True)
class WholeStories:
    ids: list[int]
    articles: ArticleTable
    columns: StoryColumns

    def each(self) -> Iterator[WholeStory]:
        for start in range(0, len(self.ids), STORIES_AT_ONCE):
            ids = self.ids[start : start + STORIES_AT_ONCE]
            groups = groups_of(self.columns, ids)
            titles = headlines(self.articles, self.columns, groups)
            for story, title, group in zip(ids, titles, groups, strict=True):
                own = self.articles.at(group)
                news = own.where(~self.columns.routine[group])
                outlets = len(np.unique(own.source))
                yield WholeStory(story, title, group, *own.span(), outlets, first_report_ids(news))


def whole_stories(chosen: ArticleTable, as_of: date) -> WholeStories:
    """The stories of these articles that had two or more reports by `as_of`, as known then."""
    first = chosen.span()[0]
    running = Story.objects.filter(first_day__lt=first, last_day__gte=first)
    began = running.aggregate(day=Min("first_day", default=first))["day"]
    articles = table.load(Scope.of_days(began, as_of))
    columns = story_columns(articles, as_of)
    reported, counts = np.unique(columns.story[~columns.routine], return_counts=True)
    enough = reported[(counts >= LEAST_ARTICLES) & (reported != 0)]
    ids = np.intersect1d(enough, story_columns(chosen, as_of).story)
    return WholeStories(ids.tolist(), articles, columns)
