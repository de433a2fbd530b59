"""A search's matches, grouped by story."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from analytics.findings.search.matching import MOST_REFINED, Search
from analytics.findings.stories.headlines import fit_to_name, headlines, shown_articles
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from analytics.text.highlights import marked, snippet
from crawler.models import Article

Order = Literal["best", "newest"]

IN_TITLE = 4  # mentions in passing that a title is worth
IN_ORDER = 8  # the same, for loose words that stand together as they were typed
ROUTINE = 0.1  # a daily template says the same thing every day
OTHERS_SHOWN = 2
SNIPPET_LENGTH = 200


@dataclass(frozen=True)
class StoryMatches:
    story: int  # 0 for an article that has none yet
    name: str  # an editor's, or empty
    best: Article
    others: list[Article]  # a few more, newest first
    articles: int  # that match
    outlets: int
    first_day: date
    last_day: date


@dataclass(frozen=True)
class Results:
    found: ArticleTable
    columns: StoryColumns
    weight: np.ndarray  # how well each article answers the search
    group: np.ndarray  # each article's
    ranked: np.ndarray  # the groups in order

    def stories(self, groups: Sequence[int] | np.ndarray) -> list[StoryMatches]:
        """Some of `ranked`, in a fixed number of queries."""
        members = [np.flatnonzero(self.group == group) for group in groups]
        fittest = [m[self.weight[m] == self.weight[m].max()] for m in members]
        titles = headlines(self.found, self.columns, fittest)
        others = [self._others(m, t.central.id) for m, t in zip(members, titles, strict=True)]
        articles = shown_articles(id for ids in others for id in ids)
        return [
            StoryMatches(
                story=int(self.columns.story[places[0]]),
                name=title.name,
                best=title.central,
                others=[articles[id] for id in ids if id in articles],
                articles=len(places),
                outlets=len(np.unique(self.found.source[places])),
                first_day=self.found.date_of(self.found.day[places[0]]),
                last_day=self.found.date_of(self.found.day[places[-1]]),
            )
            for places, title, ids in zip(members, titles, others, strict=True)
        ]

    def main_stories(self, n: int) -> list[StoryMatches]:
        """The first n, without digests and daily templates unless there is nothing else."""
        news = self.ranked[np.isin(self.ranked, self.group[~self.columns.routine])]
        return self.stories((news if len(news) else self.ranked)[:n])

    def _others(self, members: np.ndarray, best: int) -> list[int]:
        rest = fit_to_name(self.columns, members[self.found.id[members] != best])
        order = np.lexsort((self.found.second[rest], self.found.day[rest], self.weight[rest]))
        return self.found.id[rest[order[::-1][:OTHERS_SHOWN]]].tolist()


def results(table: ArticleTable, search: Search, order: Order = "best") -> Results:
    found = table.where(search.mask(table))
    columns = story_columns(found)
    weight = np.where(search.in_titles().mask(found), IN_TITLE, 1.0)
    if len(found) <= MOST_REFINED and (phrase := search.as_phrase()):
        weight[phrase.mask(found)] *= IN_ORDER
    weight[columns.routine] *= ROUTINE
    _, group = np.unique(np.where(columns.story, columns.story, -found.id), return_inverse=True)
    score = np.bincount(group, weight)
    latest = np.zeros(len(score), np.int64)
    np.maximum.at(latest, group, found.moments())
    keys = (latest, score) if order == "best" else (score, latest)
    return Results(found, columns, weight, group, np.lexsort(keys)[::-1])


def shows_a_match(article: Article, search: Search) -> bool:
    """Whether its title or lead does."""
    texts = article.title, article.description
    return any(hit for text in texts for _, hit in marked(text, search.query.phrases))


def body_snippets(ids: Sequence[int], search: Search) -> dict[int, str]:
    """The words around each body's first match. Bodies are their publishers': for staff only."""
    bodies = Article.objects.filter(id__in=ids).values_list("id", "body")
    return {id: snippet(body, search.query.phrases, SNIPPET_LENGTH) for id, body in bodies}
