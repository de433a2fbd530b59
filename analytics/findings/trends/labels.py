"""The keywords by which a reader knows a trend or an event."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analytics.findings.keywords.choice import TELLING_PLACES, contains, overlap, stands_alone
from analytics.findings.keywords.queries import keyword_texts
from analytics.store.table import ArticleTable

KEYWORDS_SHOWN = 8
KEYWORDS_TRIED = 40
STEADY_WEIGHT = 0.4
FULLER_FORM_SHARE = 0.6  # "bão Kalmaegi" stands for "Kalmaegi" if that many articles write it


class Group(NamedTuple):
    articles: np.ndarray  # positions in the table
    keywords: np.ndarray  # ids
    weights: np.ndarray


class _Candidate(NamedTuple):
    text: str
    articles: int
    weight: float


def describing_keywords(table: ArticleTable, groups: Sequence[Group]) -> list[list[str]]:
    weighed = [_weighed(table, group) for group in groups]
    texts = keyword_texts(keyword for row in weighed for keyword, _, _ in row)
    candidates = [[_Candidate(texts[id], n, weight) for id, n, weight in row] for row in weighed]
    return [_distinct(sorted(row, key=lambda one: -one.weight)) for row in candidates]


def _weighed(table: ArticleTable, group: Group) -> list[tuple[int, int, float]]:
    """The group's best keywords, each with its number of articles and its weight."""
    own = table.at(np.sort(group.articles))
    keywords, articles = np.unique(own.head.values, return_counts=True)
    telling = np.minimum(own.tally("top", TELLING_PLACES).of(keywords) / articles, 1)
    # What most of its articles are about describes it too, though it does not rise: "Ukraine".
    share = articles / len(group.articles)
    weights = (share >= 0.5) * telling * share * STEADY_WEIGHT * group.weights.max(initial=0)
    _, here, there = np.intersect1d(keywords, group.keywords, return_indices=True)
    weights[here] = group.weights[there] * (0.1 + telling[here])
    best = np.argsort(-weights, kind="stable")[: min(KEYWORDS_TRIED, np.count_nonzero(weights))]
    columns = (column[best].tolist() for column in (keywords, articles, weights))
    return list(zip(*columns, strict=True))


def _distinct(candidates: list[_Candidate]) -> list[str]:
    """The keywords to show: best first, and none a part of another."""
    shown: list[_Candidate] = []
    for new in candidates:
        if not stands_alone(new.text):
            continue
        alike = [n for n, old in enumerate(shown) if overlap(new.text, old.text)]
        if not alike:
            shown.append(new)
        elif len(alike) == 1:
            old = shown[alike[0]]
            if contains(new.text, old.text) and new.articles >= FULLER_FORM_SHARE * old.articles:
                shown[alike[0]] = new._replace(articles=old.articles)
    return [candidate.text for candidate in shown[:KEYWORDS_SHOWN]]
