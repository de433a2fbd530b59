"""The words that set each side of a comparison apart from the others."""

from dataclasses import dataclass

import numpy as np

from analytics.findings.comparisons.comparison import Comparison, Side
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.related.queries import LEAST_SHARED, varied
from analytics.methods.association import association
from analytics.methods.ids import among
from analytics.store import postings
from analytics.text.highlights import marked

SPARE_CANDIDATES = 6
LEAST_EVIDENCE = 1.92  # the log likelihood ratio that chance passes one time in twenty


@dataclass(frozen=True)
class Contrast:
    text: str
    articles: int  # of this side's matches, with the word
    elsewhere: int  # of the other matches
    others: int  # how many other matches there are


def contrasts(comparison: Comparison, side: Side, n: int = 8) -> list[Contrast]:
    """The keywords most surely commoner in the side's matches than in the other sides'.

    A side that is alone, or holds all the others' matches, is set against the rest of the news.
    """
    alone = np.count_nonzero(comparison.matched) == side.count
    everyone = comparison.articles.where(side.inside) if alone else comparison.matches
    own = comparison.articles.where(side.matches)
    size, rest = len(own), len(everyone) - len(own)
    if not (size and rest):
        return []

    # Articles' best keywords name the candidates.
    inside = own.tally("top")
    ids = np.sort(inside.keywords[inside.articles[inside.keywords] >= LEAST_SHARED])
    rough = association(inside.of(ids), everyone.tally("top").of(ids), size, size + rest)
    best = ids[np.argsort(-rough, kind="stable")[: n + SPARE_CANDIDATES]]
    texts = keyword_texts(best)
    if comparison.fields == "all":
        holders = postings.holders(everyone, best).values()
        is_own = among(everyone.id, own.id)
        counts = [(np.count_nonzero(is_own[places]), len(places)) for places in holders]
    else:  # so that an outlet gains nothing by having bodies
        counts = list(zip(own.tally("head").of(best), everyone.tally("head").of(best), strict=True))
    found = [
        Contrast(texts[id], int(mine), int(all_sides - mine), rest)
        for id, (mine, all_sides) in zip(best.tolist(), counts, strict=True)
        if not (comparison.across == "queries" and _repeats_query(texts[id], side))
    ]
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
    """Whether a keyword holds the query's words, as "bão Bualoi" does for "Bualoi"."""
    return any(hit for _, hit in marked(text, side.search.query.phrases))
