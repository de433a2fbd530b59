"""One story, from its first article to its last."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.stories.links import links_of, with_absorbed
from analytics.findings.stories.main_stories import groups_of
from analytics.models import Story, StoryEvent
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from crawler.models import Article

KEY_DAYS = 10
MOST_RELATIVES = 10


@dataclass(frozen=True)
class KeyDay:
    day: date
    articles: int
    article: Article


@dataclass(frozen=True)
class Relative:
    story: Story
    headline: Headline
    articles: int


@dataclass(frozen=True)
class StoryArticles:
    story: Story
    scope: Scope
    articles: ArticleTable
    columns: StoryColumns

    @property
    def news(self) -> ArticleTable:
        """Its articles without digests and templates."""
        return self.articles.where(~self.columns.routine)

    def headline(self) -> Headline:
        return headlines(self.articles, self.columns, [np.arange(len(self.articles))])[0]

    def key_days(self) -> list[KeyDay]:
        """The most central report of its first day, its last and its busiest, in order."""
        day, news = self.articles.day, ~self.columns.routine
        days, counts = np.unique(day[news], return_counts=True)
        urgency = np.where(np.isin(days, [*days[:1], *days[-1:]]), np.inf, counts)
        days = np.sort(days[np.argsort(-urgency, kind="stable")[:KEY_DAYS]])
        groups = [np.flatnonzero(day == chosen) for chosen in days]
        titles = headlines(self.articles, self.columns, groups)
        return [
            KeyDay(self.articles.date_of(chosen), len(group), title.central)
            for chosen, group, title in zip(days, groups, titles, strict=True)
        ]

    def folded(self) -> list[list[int]]:
        """Article ids, newest first, each followed by those of its reprints."""
        return folded(self.articles, self.columns)[::-1]


def folded(articles: ArticleTable, columns: StoryColumns) -> list[list[int]]:
    """Article ids, oldest first, each followed by those of its reprints."""
    copies: dict[int, list[int]] = {}
    original = np.where(columns.reprint_of, columns.reprint_of, articles.id)
    order = np.argsort(articles.moments(), kind="stable")
    for first, id in zip(original[order].tolist(), articles.id[order].tolist(), strict=True):
        copies.setdefault(first, []).append(id)
    return list(copies.values())


def articles_of(story: Story) -> StoryArticles:
    scope = Scope.of_days(story.first_day, story.last_day)
    around = table.load(scope)
    columns = story_columns(around)
    own = columns.story == story.id
    return StoryArticles(story, scope, around.where(own), columns.where(own))


def relatives(story: Story) -> tuple[list[Relative], list[Relative]]:
    """The stories that this one grew out of, and those that grew out of it, in order of time."""
    links = links_of([story.id])[:MOST_RELATIVES]
    others = [link.later if link.earlier == story else link.earlier for link in links]
    found = _described(sorted(others, key=lambda other: other.first_day))
    before = {link.earlier for link in links}
    return [r for r in found if r.story in before], [r for r in found if r.story not in before]


def history(story: Story) -> list[StoryEvent]:
    family = with_absorbed([story.id])
    events = StoryEvent.objects.filter(story__in=family) | StoryEvent.objects.filter(
        other__in=family
    )
    return list(events.select_related("editor").order_by("day", "id"))


def _described(stories: Sequence[Story]) -> list[Relative]:
    if not stories:
        return []
    first, last = min(s.first_day for s in stories), max(s.last_day for s in stories)
    articles = table.load(Scope.of_days(first, last))
    columns = story_columns(articles)
    groups = groups_of(columns, [story.id for story in stories])
    visible = [(story, group) for story, group in zip(stories, groups, strict=True) if len(group)]
    titles = headlines(articles, columns, [group for _, group in visible])
    return [
        Relative(story, title, len(group))
        for (story, group), title in zip(visible, titles, strict=True)
    ]
