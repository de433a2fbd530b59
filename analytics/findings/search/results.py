"""A search's matches, grouped by storyline or by story."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from analytics.findings.search.matching import MOST_REFINED, Search
from analytics.findings.stories.headlines import fit_to_name, headlines, shown_articles
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.events import Grouping
from analytics.findings.storylines.parts import StorylinePart, parts
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from analytics.text.highlights import marked, snippet
from crawler.models import Article

Order = Literal["best", "newest", "oldest"]

IN_TITLE = 4  # mentions in passing that a title is worth
IN_ORDER = 8  # the same, for loose words that stand together as they were typed
ROUTINE = 0.1  # a daily template says the same thing every day
OTHERS_SHOWN = 2
SNIPPET_LENGTH = 200


@dataclass(frozen=True)
class StoryMatches:
    """The matches in one story, or in the several stories of one storyline."""

    story: int  # that of `best`; 0 for an article that has none yet
    name: str  # an editor's for that story, or empty
    storyline: StorylinePart | None  # only where the grouping is by storyline
    stories: int
    best: Article
    others: list[Article]  # a few more; in a storyline, from its other stories
    articles: int  # that match
    outlets: int
    first_day: date
    last_day: date


@dataclass(frozen=True)
class Results:
    found: ArticleTable
    columns: StoryColumns
    storyline: np.ndarray  # each article's; zeros where the grouping is by story
    weight: np.ndarray  # how well each article answers the search
    order: Order
    group: np.ndarray  # each article's
    ranked: np.ndarray  # the groups in order

    def stories(self, groups: Sequence[int] | np.ndarray) -> list[StoryMatches]:
        """Describes some of the `ranked` groups, in a fixed number of queries."""
        members = [np.flatnonzero(self.group == group) for group in groups]
        leading = [self._leading_stories(places) for places in members]
        fittest = [self._fittest(places) for stories in leading for places in stories]
        every_title = iter(headlines(self.found, self.columns, fittest))
        titles = [[next(every_title) for _ in stories] for stories in leading]
        others = [
            [title.central.id for title in rest] or self._others(places, best.central.id)
            for places, (best, *rest) in zip(members, titles, strict=True)
        ]
        articles = shown_articles(id for ids in others for id in ids)
        storylines = parts(self.found, [(int(self.storyline[m[0]]), m) for m in members])
        return [
            StoryMatches(
                story=int(self.columns.story[leading[n][0][0]]),
                name=titles[n][0].name,
                storyline=storylines[n],
                stories=len(np.unique(self.columns.story[places])),
                best=titles[n][0].central,
                others=[articles[id] for id in others[n] if id in articles],
                articles=len(places),
                outlets=len(np.unique(self.found.source[places])),
                first_day=self.found.date_of(self.found.day[places[0]]),
                last_day=self.found.date_of(self.found.day[places[-1]]),
            )
            for n, places in enumerate(members)
        ]

    def main_stories(self, n: int) -> list[StoryMatches]:
        """The first n groups, without digests and daily templates unless there is nothing else."""
        news = self.ranked[np.isin(self.ranked, self.group[~self.columns.routine])]
        return self.stories((news if len(news) else self.ranked)[:n])

    def _leading_stories(self, members: np.ndarray) -> list[np.ndarray]:
        """The matches of a group's first few stories, which are in the same order as groups."""
        _, story = np.unique(self.columns.story[members], return_inverse=True)
        ranked = _ranked(story, self.weight[members], self.found.at(members), self.order)
        return [members[story == one] for one in ranked[: OTHERS_SHOWN + 1]]

    def _fittest(self, members: np.ndarray) -> np.ndarray:
        """The matches that may head a group: the best, or the very first if the order is oldest."""
        if self.order == "oldest":
            return members[[self.found.at(members).moments().argmin()]]
        return members[self.weight[members] == self.weight[members].max()]

    def _others(self, members: np.ndarray, best: int) -> list[int]:
        rest = fit_to_name(self.columns, members[self.found.id[members] != best])
        if self.order == "oldest":
            order = np.argsort(self.found.at(rest).moments(), kind="stable")
        else:
            keys = self.found.second[rest], self.found.day[rest], self.weight[rest]
            order = np.lexsort(keys)[::-1]
        return self.found.id[rest[order[:OTHERS_SHOWN]]].tolist()


def results(
    table: ArticleTable, search: Search, order: Order = "best", grouping: Grouping = "story"
) -> Results:
    found = table.where(search.mask(table))
    columns = story_columns(found)
    weight = np.where(search.in_titles().mask(found), IN_TITLE, 1.0)
    if len(found) <= MOST_REFINED and (phrase := search.as_phrase()):
        weight[phrase.mask(found)] *= IN_ORDER
    weight[columns.routine] *= ROUTINE
    storyline = storyline_column(found) if grouping == "storyline" else np.zeros(len(found), int)
    key = np.where(columns.story, columns.story, -found.id).astype(np.int64)
    key = np.where(storyline, storyline.astype(np.int64) << 32, key)
    _, group = np.unique(key, return_inverse=True)
    ranked = _ranked(group, weight, found, order)
    return Results(found, columns, storyline, weight, order, group, ranked)


def _ranked(group: np.ndarray, weight: np.ndarray, found: ArticleTable, order: Order) -> np.ndarray:
    score = np.bincount(group, weight)
    time = np.full(len(score), np.iinfo(np.int64).min)
    np.maximum.at(time, group, found.moments() * (-1 if order == "oldest" else 1))
    return np.lexsort((time, score) if order == "best" else (score, time))[::-1]


def shows_a_match(article: Article, search: Search) -> bool:
    """Whether the title or lead shows a match, or the search has no words to show."""
    texts, phrases = (article.title, article.description), search.phrases
    return not phrases or any(hit for text in texts for _, hit in marked(text, phrases))


def body_snippets(ids: Sequence[int], search: Search) -> dict[int, str]:
    """The words around each body's first match. Bodies are their publishers': for staff only."""
    bodies = Article.objects.filter(id__in=ids).values_list("id", "body")
    return {id: snippet(body, search.phrases, SNIPPET_LENGTH) for id, body in bodies}
