"""The graph of Võ (2021): days hold categories, which hold articles, which hold keywords."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.keywords.queries import article_keywords
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from crawler.models import Article

MOST_DAYS = 14
ARTICLES_SHOWN = 8
KEYWORDS_SHOWN = 5


@dataclass(frozen=True)
class ArticleNode:
    key: str
    title: str
    keywords: list[str]  # none while closed


@dataclass(frozen=True)
class CategoryNode:
    key: str
    id: int
    size: int
    articles: list[ArticleNode]  # none while closed


@dataclass(frozen=True)
class DayNode:
    key: str
    day: date
    size: int
    categories: list[CategoryNode]  # none while closed


def day_nodes(scope: Scope, opened: Collection[str]) -> list[DayNode]:
    """The scope's latest days with articles. A key is its parent's, a dot, and an id."""
    everything = table.load(scope)
    by_day = np.bincount(everything.day)
    days = np.flatnonzero(by_day)
    sizes = by_day[days]
    nodes = []
    for offset, size in list(zip(days.tolist(), sizes.tolist(), strict=True))[::-1][:MOST_DAYS]:
        day = everything.date_of(offset)
        key = day.isoformat()
        categories = _categories(scope, day, key, opened) if key in opened else []
        nodes.append(DayNode(key, day, size, categories))
    return nodes


def first_view(scope: Scope, articles: int = 3) -> list[str]:
    """The keys that open the latest day, its largest named category and its first articles."""
    days = day_nodes(scope, [])
    if not days:
        return []
    opened = [days[0].key]
    opened.append(day_nodes(scope, opened)[0].categories[0].key)
    return opened + [a.key for a in day_nodes(scope, opened)[0].categories[0].articles[:articles]]


def _categories(scope: Scope, day: date, key: str, opened: Collection[str]) -> list[CategoryNode]:
    """A day's category nodes, largest first, with the uncategorised last."""
    articles = table.load(scope.over(day, day))
    articles = articles.where(articles.within(scope))
    ids, sizes = np.unique(articles.category, return_counts=True)
    keys = {category: f"{key}.{category}" for category in ids.tolist()}
    leaders = _leaders(articles, [category for category in keys if keys[category] in opened])
    shown = [article for found in leaders.values() for article in found]
    titles = dict(Article.objects.filter(id__in=shown).values_list("id", "title"))
    keywords = article_keywords(articles.where(np.isin(articles.id, shown)), KEYWORDS_SHOWN)

    nodes = []
    for place in np.lexsort((-sizes, ids == 0)):
        category = int(ids[place])
        children = [
            ArticleNode(child, titles[article], keywords[article] if child in opened else [])
            for article in leaders.get(category, [])
            if article in titles and (child := f"{keys[category]}.{article}")
        ]
        nodes.append(CategoryNode(keys[category], category, int(sizes[place]), children))
    return nodes


def _leaders(articles: ArticleTable, categories: list[int]) -> dict[int, list[int]]:
    """For each category, the most central article of each of the day's largest stories."""
    if not categories:
        return {}
    columns = story_columns(articles)
    stories = np.where(columns.story > 0, columns.story, -articles.id)
    _, which, sizes = np.unique(stories, return_inverse=True, return_counts=True)
    order = np.lexsort((-articles.id, -columns.centrality, -sizes[which], columns.routine))
    leaders = {}
    for category in categories:
        members = order[articles.category[order] == category]
        is_first = np.zeros(len(members), bool)
        is_first[np.unique(stories[members], return_index=True)[1]] = True
        chosen = np.append(members[is_first], members[~is_first])[:ARTICLES_SHOWN]
        leaders[category] = articles.id[chosen].tolist()
    return leaders
