"""The keywords and the headline by which a reader knows a trend."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from analytics.findings.keywords.choice import TELLING_PLACES, contains, name_weight, overlap
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.stories.headlines import Headline, headlines
from analytics.store.story_columns import StoryColumns
from analytics.store.table import ArticleTable
from crawler.models import Article

KEYWORDS_SHOWN = 8
KEYWORDS_TRIED = 40
TITLES_TRIED = 12
STEADY_WEIGHT = 0.4
FULLER_FORM_SHARE = 0.6  # "bão Kalmaegi" stands for "Kalmaegi" if that many articles write it


class Group(NamedTuple):
    articles: np.ndarray  # positions in the table
    typicality: np.ndarray  # of each, from 0 to 1
    keywords: np.ndarray  # ids
    weights: np.ndarray


class Label(NamedTuple):
    keywords: list[str]
    headline: Headline


class _Candidate(NamedTuple):
    text: str
    articles: int
    weight: float


def labels(table: ArticleTable, stories: StoryColumns, groups: Sequence[Group]) -> list[Label]:
    weighed = [_weighed(table, group) for group in groups]
    texts = keyword_texts(keyword for row in weighed for keyword, _, _ in row)
    candidates = [
        sorted((_candidate(texts[id], n, weight) for id, n, weight in row), key=lambda c: -c.weight)
        for row in weighed
    ]
    tried = [np.argsort(-group.typicality, kind="stable")[:TITLES_TRIED] for group in groups]
    ids = [
        table.id[group.articles[best]].tolist() for group, best in zip(groups, tried, strict=True)
    ]
    stored = Article.objects.filter(id__in=[id for row in ids for id in row])
    titles = dict(stored.values_list("id", "title"))

    centrality = np.zeros(len(table))
    for group, best, row, keywords in zip(groups, tried, ids, candidates, strict=True):
        clarity = [_clarity(titles.get(id, ""), keywords) for id in row]
        centrality[group.articles[best]] = group.typicality[best] * clarity
    typical = [g.articles[g.typicality >= np.median(g.typicality)] for g in groups]
    found = headlines(table, replace(stories, centrality=centrality), typical)
    return [Label(_distinct(row), title) for row, title in zip(candidates, found, strict=True)]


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


def _candidate(text: str, articles: int, weight: float) -> _Candidate:
    return _Candidate(text, articles, weight * name_weight(text))


def _distinct(candidates: list[_Candidate]) -> list[str]:
    """Best first, and none a part of another."""
    shown: list[_Candidate] = []
    for new in candidates:
        # A lone syllable is seldom clear, unless it is a name or the event's chief word.
        if shown and new.text.islower() and " " not in new.text:
            continue
        alike = [n for n, old in enumerate(shown) if overlap(new.text, old.text)]
        if not alike:
            shown.append(new)
        elif len(alike) == 1:
            old = shown[alike[0]]
            if contains(new.text, old.text) and new.articles >= FULLER_FORM_SHARE * old.articles:
                shown[alike[0]] = new._replace(articles=old.articles)
    return [candidate.text for candidate in shown[:KEYWORDS_SHOWN]]


def _clarity(title: str, keywords: list[_Candidate]) -> float:
    """A title should name the event itself, and tell rather than ask."""
    total = sum(keyword.weight for keyword in keywords)
    named = sum(keyword.weight for keyword in keywords if contains(title, keyword.text))
    return (0.1 + named / (total or 1)) * (0.5 if "?" in title else 1)
