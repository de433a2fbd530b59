"""Keywords by name, an article's keywords, and those most written about."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from analytics.methods import rows
from analytics.methods.points import points
from analytics.methods.tfidf import top_by_tfidf
from analytics.models import Alias, DayKeywords, Keyword
from analytics.store import bulk, table
from analytics.store.postings import holders
from analytics.store.scope import Scope
from analytics.store.table import ArticleTable
from analytics.store.visible import visible_keywords
from analytics.text.keyword_keys import keyword_key, typed_keys

MAX_KEYWORDS = 50
LONGEST_QUERY = 200
_TEXTS = "SELECT id, text FROM analytics_keyword WHERE id IN ({values})"

# "day" is the ranking of Võ (2021): TF-IDF among the articles of the same category and day.
Idf = Literal["background", "day"]


@dataclass(frozen=True)
class RankedKeyword:
    id: int
    text: str
    points: int
    articles: int  # that hold it anywhere in their text


class Rankings(NamedTuple):
    overall: list[RankedKeyword]
    by_category: dict[int, list[RankedKeyword]]


def find_keyword(text: str) -> Keyword | None:
    """The keyword with this text, or None if there is none or only blocked articles hold it."""
    keyword = stored_keyword(text)
    return keyword if keyword and visible_keywords([keyword.pk]) else None


def stored_keyword(text: str) -> Keyword | None:
    """The keyword with this text, through aliases. A dated alias is only the last resort."""
    if len(text) > LONGEST_QUERY:
        return None
    keys = typed_keys(text)
    aliases = list(Alias.objects.filter(key__in=keys).order_by("-id"))
    lasting = {a.key: keyword_key(a.keyword) for a in aliases if not (a.first or a.last)}
    keys = [lasting.get(key, key) for key in keys] + [keyword_key(a.keyword) for a in aliases]
    found = Keyword.objects.in_bulk(keys, field_name="key")
    return next((found[key] for key in keys if key in found), None)


def keyword_texts(ids: Iterable[int]) -> dict[int, str]:
    wanted = sorted({int(keyword) for keyword in ids})
    return dict(bulk.select(_TEXTS, wanted))


def article_keywords(articles: ArticleTable, n: int = 10) -> dict[int, list[str]]:
    """Each article's n best keywords, by article id."""
    top = articles.top
    texts = keyword_texts(np.unique(top.values[top.places() < n]))
    return {
        article: [texts[keyword] for keyword in top.row(place)[:n].tolist()]
        for place, article in enumerate(articles.id.tolist())
    }


def top_keywords(scope: Scope, n: int, idf: Idf = "background") -> list[RankedKeyword]:
    return top_keywords_of(ranked_table(scope, n, idf), n)


def top_keywords_of(articles: ArticleTable, n: int) -> list[RankedKeyword]:
    return _top_of_groups(articles, [np.ones(len(articles), bool)], n)[0]


def rankings(articles: ArticleTable, n: int) -> Rankings:
    """The top keywords overall and in each category, found together since they share most."""
    categories = np.flatnonzero(np.bincount(articles.category)).tolist()
    groups = [
        np.ones(len(articles), bool),
        *(articles.category == category for category in categories),
    ]
    overall, *each = _top_of_groups(articles, groups, n)
    return Rankings(overall, dict(zip(categories, each, strict=True)))


def _top_of_groups(
    articles: ArticleTable, groups: list[np.ndarray], n: int
) -> list[list[RankedKeyword]]:
    """The top n keywords of each group, which is a mask over the table."""
    if not 1 <= n <= MAX_KEYWORDS:
        raise ValueError(f"n must be from 1 to {MAX_KEYWORDS}, not {n}")
    best = []
    for group in groups:
        ids, totals = points(articles.where(group).tally("top", n), n)
        best.append(dict(zip(ids.tolist(), totals.tolist(), strict=True)))
    texts = keyword_texts(keyword for scored in best for keyword in scored)
    places = holders(articles, texts)
    return [
        [
            RankedKeyword(keyword, texts[keyword], total, int(group[places[keyword]].sum()))
            for keyword, total in scored.items()
        ]
        for group, scored in zip(groups, best, strict=True)
    ]


def ranked_table(scope: Scope, n: int, idf: Idf) -> ArticleTable:
    if idf == "background":
        return table.load(scope)
    # The idf is the whole day's, whatever the reader's filters.
    articles = table.load(Scope.of_days(scope.first_day, scope.last_day))
    stored = DayKeywords.objects.filter(day__range=(scope.first_day, scope.last_day))
    ranked, tops = np.zeros(len(articles), bool), []
    for day in stored.order_by("day").only("articles", "held", "counts").iterator(chunk_size=20):
        start, end, _ = articles.of_day(day.day).indices(len(articles))
        # A day may have been derived again since the table was read.
        _, here, there = np.intersect1d(
            day.articles["id"], articles.id[start:end], return_indices=True
        )
        categories = np.full(len(day.articles), -1)
        categories[here], ranked[start + there] = articles.category[start + there], True
        tops.append(top_by_tfidf(day.held, day.counts, categories, n).take(here))
    articles = articles.where(ranked).with_top(rows.concatenate(tops))
    return articles.where(articles.within(scope))
