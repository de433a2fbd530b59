"""The words that set each side of a comparison apart from the others."""

from dataclasses import dataclass

import numpy as np

from analytics.methods.association import association
from analytics.queries.comparison import Comparison, Side
from analytics.queries.keywords import keyword_texts
from analytics.queries.related import LEAST_SHARED, varied
from analytics.queries.search import Search, quoted
from analytics.text.highlights import marked

SPARE_CANDIDATES = 6
LEAST_EVIDENCE = 1.92  # the log likelihood ratio that chance passes one time in twenty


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
    everyone, counts = comparison.matched, comparison.matched_keywords
    if everyone.sum() == side.count:
        everyone, counts = side.inside, comparison.keyword_counts(side.inside)
    article_ids, own = comparison.articles.id[everyone], side.matches[everyone]
    size, rest = side.count, len(own) - side.count
    if not (size and rest):
        return []

    # Articles' best keywords name the candidates. The index then counts them, in the same fields
    # for every side, so that an outlet gains nothing by having bodies.
    inside = comparison.keyword_counts(side.matches)
    ids = np.flatnonzero(inside >= LEAST_SHARED)
    rough = association(inside[ids], counts[ids], size, size + rest)
    best = ids[np.argsort(-rough, kind="stable")[: n + SPARE_CANDIDATES]]
    found = []
    for text in keyword_texts(best).values():
        search = side.search.reworded("=" + quoted(text))
        if search and not (comparison.across == "queries" and _repeats_query(text, side)):
            held = search.mask_of_ids(article_ids)
            mine = int(np.count_nonzero(held & own))
            found.append(Contrast(text, search, mine, int(np.count_nonzero(held)) - mine, rest))
    here = np.array([word.articles for word in found], int)
    overall = here + np.array([word.elsewhere for word in found], int)
    scores = association(here, overall, size, size + rest)
    order = np.argsort(-scores, kind="stable")
    ranked = [
        found[place]
        for place in order
        if scores[place] >= LEAST_EVIDENCE and here[place] >= LEAST_SHARED
    ]
    return varied(ranked, " ".join(term.text for term in side.search.query.sought), n)


def _repeats_query(text: str, side: Side) -> bool:
    """That "bão Bualoi" goes with "Bualoi" says nothing."""
    return any(hit for _, hit in marked(text, side.search.query.phrases))
