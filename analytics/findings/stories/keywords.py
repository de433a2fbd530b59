"""A story's keywords: how they shifted from day to day, and which go together."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

import numpy as np

from analytics.findings.keywords.queries import keyword_texts
from analytics.methods.points import points
from analytics.store.table import ArticleTable

if TYPE_CHECKING:
    import networkx as nx

VOTES = 10  # the keywords of an article that count
SHIFT_KEYWORDS = 16
GRAPH_KEYWORDS = 24
NEIGHBOURS = 2


@dataclass(frozen=True)
class Shift:
    keywords: list[str]  # in order of when they were used
    days: list[date]  # those with articles
    articles: list[int]  # for each day
    counts: np.ndarray  # keyword by day: the articles that hold it


def shift(articles: ArticleTable) -> Shift:
    """Counts a story's leading keywords on each of its days."""
    days, day_of, totals = np.unique(articles.day, return_inverse=True, return_counts=True)
    # Half are the story's own keywords. The others led on one of its days, the busiest first.
    chosen = _best(articles, SHIFT_KEYWORDS // 2)
    busiest = np.argsort(-totals, kind="stable")[:SHIFT_KEYWORDS]
    leaders = [_best(articles.where(day_of == day), VOTES) for day in busiest]
    for ranking in leaders * SHIFT_KEYWORDS:
        if len(chosen) < SHIFT_KEYWORDS:
            chosen += [keyword for keyword in ranking if keyword not in chosen][:1]
    counts = _holding(articles, chosen).T @ (day_of[:, None] == np.arange(len(days)))
    order = np.argsort(counts @ days / np.maximum(counts.sum(axis=1), 1), kind="stable")
    texts = keyword_texts(chosen)
    return Shift(
        [texts[chosen[place]] for place in order],
        [articles.date_of(day) for day in days],
        totals.tolist(),
        counts[order].astype(np.int64),
    )


def word_graph(articles: ArticleTable) -> "nx.Graph":
    """Keywords with their `articles`, each joined to those it most often shares an article with."""
    import networkx as nx

    ranked = _best(articles, GRAPH_KEYWORDS)
    holding = _holding(articles, ranked)
    together = holding.T @ holding
    counts = together.diagonal().copy()
    np.fill_diagonal(together, 0)
    overlap = together / np.maximum(counts[:, None] + counts - together, 1)
    texts = keyword_texts(ranked)
    graph = nx.Graph()
    for place in np.flatnonzero(counts >= 2).tolist():
        graph.add_node(texts[ranked[place]], articles=int(counts[place]))
    for place, row in enumerate(np.where(together >= 2, overlap, 0)):
        for other in np.argsort(-row, kind="stable")[:NEIGHBOURS]:
            if row[other]:
                ends = texts[ranked[place]], texts[ranked[other]]
                graph.add_edge(
                    *ends, weight=float(row[other]), articles=int(together[place, other])
                )
    return graph


def _best(articles: ArticleTable, n: int) -> list[int]:
    return points(articles.tally("top", VOTES), n)[0].tolist()


def _holding(articles: ArticleTable, keywords: list[int]) -> np.ndarray:
    """Article by keyword: 1 where the article holds it."""
    held = articles.held
    owners, holding = held.owners(), np.zeros((len(articles), len(keywords)))
    for column, keyword in enumerate(keywords):
        holding[owners[held.values == keyword], column] = 1
    return holding
