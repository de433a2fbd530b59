"""One theme: its share of the news, its stories and its articles."""

from dataclasses import dataclass

import numpy as np

from analytics.findings.articles.listing import NewestFirst
from analytics.findings.stories.main_stories import LEAST_ARTICLES, StoryPart, parts
from analytics.findings.themes.shares import Shares, ThemeLine, shares_of
from analytics.models import Theme
from analytics.store import intervals, table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from analytics.store.theme_columns import theme_columns

STORIES_SHOWN = 8
CLEAR_PART, CLEAR_KEYWORDS = 0.5, 2  # of an article that clearly belongs
LEADING = 3  # keywords of the theme, of which it must also have one


@dataclass(frozen=True)
class ClearestFirst:
    """A theme's article ids: those that clearly belong and then the others, each newest first."""

    clear: NewestFirst
    others: NewestFirst

    def __len__(self) -> int:
        return len(self.clear) + len(self.others)

    def __getitem__(self, wanted: slice) -> list[int]:
        start, stop, _ = wanted.indices(len(self))
        before = len(self.clear)
        return self.clear[start:stop] + self.others[max(start - before, 0) : max(stop - before, 0)]


@dataclass(frozen=True)
class ThemeDetail:
    line: ThemeLine
    shares: Shares  # what the line's counts are out of
    stories: list[StoryPart]  # the largest first
    article_ids: ClearestFirst


def theme_detail(scope: Scope, theme_id: int, step: intervals.Step = "week") -> ThemeDetail | None:
    """A theme's shares, stories and articles, or None if it is blocked or unknown."""
    articles = table.load(scope)
    main = theme_columns(articles).main
    shares = shares_of(articles, main, scope, step, only=[theme_id])
    if not shares.lines:
        return None
    found = articles.where(main == theme_id)
    return ThemeDetail(shares.lines[0], shares, _stories(found), _in_order(found, theme_id))


def _in_order(found: ArticleTable, theme_id: int) -> ClearestFirst:
    """A large part is not enough: one stray word can give a short text all its mixture."""
    keywords = Theme.objects.get(id=theme_id).keywords

    def held(wanted: np.ndarray) -> np.ndarray:
        return np.bincount(found.head.owners(), np.isin(found.head.values, wanted), len(found))

    clear = (held(keywords) >= CLEAR_KEYWORDS) & (held(keywords[:LEADING]) > 0)
    clear &= theme_columns(found).weights[:, 0] >= CLEAR_PART
    # A digest touches many themes. But horoscopes, which are daily templates, are a theme.
    news = clear & ~story_columns(found).routine
    clear = news if 2 * news.sum() > clear.sum() else clear
    return ClearestFirst(NewestFirst(found.where(clear)), NewestFirst(found.where(~clear)))


def _stories(found: ArticleTable) -> list[StoryPart]:
    columns = story_columns(found)
    ids, counts = np.unique(columns.story[~columns.routine], return_counts=True)
    order = np.argsort(-counts, kind="stable")
    largest = ids[order][(counts[order] >= LEAST_ARTICLES) & (ids[order] != 0)][:STORIES_SHOWN]
    return parts(found, columns, largest.tolist())
