"""One theme: its share of the news, its stories and its articles."""

from dataclasses import dataclass

import numpy as np

from analytics.findings.articles.listing import NewestFirst
from analytics.findings.stories.main_stories import LEAST_ARTICLES, StoryPart, parts
from analytics.findings.themes.shares import Shares, ThemeLine, shares_of
from analytics.store import intervals, table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from analytics.store.theme_columns import theme_columns

STORIES_SHOWN = 8


@dataclass(frozen=True)
class ThemeDetail:
    line: ThemeLine
    shares: Shares  # what the line's counts are out of
    stories: list[StoryPart]  # the largest first
    article_ids: NewestFirst


def theme_detail(scope: Scope, theme_id: int, step: intervals.Step = "week") -> ThemeDetail | None:
    """A theme's shares, stories and articles, or None if it is blocked or unknown."""
    articles = table.load(scope)
    main = theme_columns(articles).main
    shares = shares_of(articles, main, scope, step, only=[theme_id])
    if not shares.lines:
        return None
    found = articles.where(main == theme_id)
    return ThemeDetail(shares.lines[0], shares, _stories(found), NewestFirst(found))


def _stories(found: ArticleTable) -> list[StoryPart]:
    columns = story_columns(found)
    ids, counts = np.unique(columns.story[~columns.routine], return_counts=True)
    order = np.argsort(-counts, kind="stable")
    largest = ids[order][(counts[order] >= LEAST_ARTICLES) & (ids[order] != 0)][:STORIES_SHOWN]
    return parts(found, columns, largest.tolist())
