"""The main stories of a period, and how they rose and faded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from analytics.findings.stories.headlines import Headline, headlines
from analytics.methods.corroboration import outlets_of
from analytics.methods.ids import among
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from common import clock

LEAST_ARTICLES = 2
# Even a single day's stories are shown with the days that led up to it.
LEAST_DAYS = 14


@dataclass(frozen=True)
class StorySummary:
    id: int
    headline: Headline
    articles: int
    outlets: int
    reprints: int
    first_day: date
    last_day: date
    daily: list[int]  # for each day of the period's `background`


@dataclass(frozen=True)
class StoryPart:
    """A story, counting only its articles in some table, such as a theme's or a storyline's."""

    id: int
    headline: Headline
    articles: int
    first_day: date
    last_day: date


@dataclass(frozen=True)
class Period:
    background: Scope  # the scope, begun earlier if it is short
    articles: ArticleTable  # of the background
    columns: StoryColumns
    chosen: np.ndarray  # which of them the scope itself holds
    ranked: np.ndarray  # its stories' ids, the most covered first

    @property
    def waiting(self) -> int:
        """How many of the scope's articles have no story yet."""
        return int((self.columns.story[self.chosen] == 0).sum())

    def lines(self, stories: Sequence[int]) -> list[StorySummary]:
        members = groups_of(self.columns, stories)
        own = [group[self.chosen[group]] for group in members]
        titles = headlines(self.articles, self.columns, own)
        days = len(self.background.days)
        return [
            StorySummary(
                id=int(story),
                headline=title,
                articles=len(group),
                outlets=len(np.unique(self.articles.source[group])),
                reprints=int(np.count_nonzero(self.columns.reprint_of[group])),
                first_day=self.articles.date_of(self.articles.day[group[0]]),
                last_day=self.articles.date_of(self.articles.day[group[-1]]),
                daily=np.bincount(self.articles.day[everything], minlength=days).tolist(),
            )
            for story, title, group, everything in zip(stories, titles, own, members, strict=True)
        ]


def period(scope: Scope) -> Period:
    """Stories as they were known when the scope ended, ranked by their coverage in it."""
    earliest = clock.start_of(scope.last_day - timedelta(days=LEAST_DAYS - 1))
    background = replace(scope, start=min(scope.start, earliest))
    articles = table.load(background)
    columns = story_columns(articles, as_of=scope.last_day)
    chosen = articles.within(scope)
    news = chosen & ~columns.routine & (columns.story != 0)
    ranked = most_covered(columns.story[news], articles.source[news], columns.reprint_of[news])
    return Period(background, articles, columns, chosen, ranked)


def most_covered(story: np.ndarray, source: np.ndarray, reprint_of: np.ndarray) -> np.ndarray:
    """The stories that enough of these articles are in, the most covered first."""
    stories, counts, outlets = covered(story, source)
    reprints = np.bincount(story[reprint_of != 0], minlength=stories.max(initial=0) + 1)
    # One outlet's long series is not as big a story as the same number of reports from several.
    return stories[np.lexsort((-counts, -(counts - reprints[stories]) * np.sqrt(outlets)))]


def covered(story: np.ndarray, source: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The stories that enough of these articles are in, with their articles and outlets."""
    counts = np.bincount(story)
    enough = counts >= LEAST_ARTICLES
    stories, theirs = np.flatnonzero(enough), enough[story]
    return stories, counts[stories], outlets_of(story[theirs], source[theirs])[stories]


def parts(articles: ArticleTable, columns: StoryColumns, stories: Sequence[int]) -> list[StoryPart]:
    """Describes these stories' parts of the table, in a fixed number of queries."""
    groups = groups_of(columns, stories)
    titles = headlines(articles, columns, groups)
    return [
        StoryPart(story, title, len(group), *articles.at(group).span())
        for story, title, group in zip(stories, titles, groups, strict=True)
    ]


def groups_of(columns: StoryColumns, stories: Sequence[int]) -> list[np.ndarray]:
    """The positions of each story's articles."""
    places = np.flatnonzero(among(columns.story, np.array(stories, int)))
    return [places[columns.story[places] == story] for story in stories]
