"""Whether two events of one page are the same running event, which may have only one row."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analytics.methods.news.headline import cosines
from analytics.methods.news.reports import Evidence, shipped_weights, weigh
from analytics.text.statements import capitalised

LEAST_COSINE, SURE_COSINE = 0.085, 0.2  # of their keywords; between them the model decides
MOST_READ = 5  # articles of each
# In log odds. It is under even, since a repeated row costs more than the next event in its place.
SAME = -1.5
FLOOR = 0.02


class Told(NamedTuple):
    """An event's size, and the titles of its weightiest articles."""

    articles: int
    titles: Sequence[str]


def are_one(first: Told, second: Told, cosine: float) -> bool:
    """`cosine` is that of their keywords."""
    if not LEAST_COSINE <= cosine < SURE_COSINE:
        return cosine >= SURE_COSINE
    return bool(weigh(evidence(first, second, cosine), shipped_weights("same_event")) > SAME)


def evidence(first: Told, second: Told, cosine: float) -> Evidence:
    names = [[" ".join(capitalised(title)) for title in told.titles] for told in (first, second)]
    measures = {
        "keywords": np.log(cosine + FLOOR),
        "titles": np.log(_cosine(first.titles, second.titles) + FLOOR),
        "names": _cosine(*names),
        "smaller": np.log(min(first.articles, second.articles)),
        "larger": np.log(max(first.articles, second.articles)),
        "constant": 1,
    }
    return {name: np.array(value, float) for name, value in measures.items()}


def _cosine(first: Sequence[str], second: Sequence[str]) -> float:
    """Of the sums of their vectors."""
    alike, n = cosines([*first, *second]), len(first)
    return alike[:n, n:].sum() / max(np.sqrt(alike[:n, :n].sum() * alike[n:, n:].sum()), 1e-6)
