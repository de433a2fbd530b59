"""The words that set each side of a comparison apart from the others."""

from dataclasses import dataclass

import numpy as np

from analytics.methods.association import association
from analytics.queries.comparison import Comparison, Side
from analytics.queries.keywords import keyword_texts
from analytics.queries.related import LEAST_SHARED, varied
from analytics.queries.search import QueryError, Search, parse, quoted

CANDIDATES_FOR_EACH = 2


@dataclass(frozen=True)
class Contrast:
    text: str
    search: Search  # for the word, in the comparison's fields
    articles: int  # of this side's matches, with the word
    elsewhere: int  # of the other matches
    others: int  # how many other matches there are


def contrasts(comparison: Comparison, side: Side, n: int = 8) -> list[Contrast]:
    """Those most surely commoner in the side's matches than in the other sides'.

    A side that is alone, or holds all the others' matches, is set against the rest of the news.
    """
    articles = comparison.articles
    others = np.logical_or.reduce([each.matches for each in comparison.sides]) & ~side.matches
    if not others.any():
        others = side.inside & ~side.matches
    size, rest = side.count, int(others.sum())
    if not (size and rest):
        return []

    # Articles' best keywords name the candidates. The index then counts them, in the same fields
    # for every side, so that an outlet gains nothing by having bodies.
    top = articles.keywords["top"]
    ids, inside = np.unique(top.take(np.flatnonzero(side.matches)).values, return_counts=True)
    outside = np.bincount(top.take(np.flatnonzero(others)).values, minlength=ids.max(initial=0) + 1)
    rough = association(inside, inside + outside[ids], size, size + rest)
    best = np.argsort(-rough, kind="stable")[: CANDIDATES_FOR_EACH * n]
    found = []
    for text in keyword_texts(ids[best[inside[best] >= LEAST_SHARED]]).values():
        try:
            search = Search(parse("=" + quoted(text)), comparison.fields)
        except QueryError:
            continue
        held = search.mask(articles)
        found.append(
            Contrast(text, search, int(held[side.matches].sum()), int(held[others].sum()), rest)
        )
    here = np.array([word.articles for word in found], int)
    overall = here + np.array([word.elsewhere for word in found], int)
    scores = association(here, overall, size, size + rest)
    order = np.argsort(-scores, kind="stable")
    ranked = [found[place] for place in order if scores[place] > 0 and here[place] >= LEAST_SHARED]
    return varied(ranked, " ".join(term.text for term in side.search.query.sought), n)
