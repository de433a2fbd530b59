"""The keywords that are rising in a period, overall and in each category."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analytics.findings.keywords.choice import TELLING_PLACES, overlap, stands_alone
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.trends.period import Period
from analytics.findings.trends.queries import Rise
from analytics.methods import events
from analytics.methods.rising import Rises

LEAST_TELLING = 0.3  # of its articles must be about a keyword, and not only hold it
LEAST_IN_CATEGORY = 0.3  # of a keyword's articles
TRIED_EACH = 2  # for each place in a list
SHADOWED_WEIGHT = 0.15  # of a keyword whose articles all hold one that rose more


@dataclass(frozen=True)
class RisingKeyword:
    rise: Rise  # in all categories
    articles: int  # of its list's category, that hold it in their title or lead


class RisingKeywords(NamedTuple):
    overall: list[RisingKeyword]
    by_category: dict[int, list[RisingKeyword]]


def rising_keywords(period: Period, n: int) -> RisingKeywords:
    """Up to n rising keywords a list. Each event's best comes before another's fifth."""
    articles, rises = period.articles, period.rises
    if rises is None or not len(places := _candidates(period, rises)):
        return RisingKeywords([], {})
    holds = events.incidence(articles.head, rises.keyword[places]).tocoo()
    holds.sum_duplicates()
    counts = np.bincount(holds.col, minlength=len(places))
    # Each article is claimed by the strongest keyword that it holds.
    claimed = np.bincount(holds.col[np.diff(holds.row, prepend=-1) > 0], minlength=len(places))
    priority = rises.score[places] * (SHADOWED_WEIGHT + claimed / counts)
    category = articles.category[holds.row]
    lists = {
        id: np.bincount(holds.col[category == id], minlength=len(places))
        for id in np.unique(category).tolist()
    }

    def best(held: np.ndarray) -> np.ndarray:
        fit = np.flatnonzero((held > 1) & (held >= LEAST_IN_CATEGORY * counts))
        return fit[np.argsort(-(priority * held / counts)[fit], kind="stable")][: n * TRIED_EACH]

    tried = np.concatenate([best(held) for held in [counts, *lists.values()]])
    texts = keyword_texts(rises.keyword[places[tried]])

    def listed(held: np.ndarray) -> list[RisingKeyword]:
        shown: list[RisingKeyword] = []
        for column in best(held):
            place = places[column]
            text = texts[rises.keyword[place]]
            if len(shown) == n:
                break
            if stands_alone(text) and not any(overlap(text, old.rise.keyword) for old in shown):
                rise = Rise(text, int(rises.articles[place]), float(rises.normal[place]))
                shown.append(RisingKeyword(rise, int(held[column])))
        return shown

    return RisingKeywords(listed(counts), {id: listed(held) for id, held in lists.items()})


def _candidates(period: Period, rises: Rises) -> np.ndarray:
    """Positions among the rises, the strongest first."""
    risen = rises.articles >= events.MIN_TIMES_NORMAL * rises.normal
    places = np.flatnonzero(risen & (rises.score >= events.KEYWORD_SCORE))[: events.MOST_KEYWORDS]
    telling = period.news.tally("top", TELLING_PLACES).of(rises.keyword[places])
    return places[telling >= LEAST_TELLING * rises.articles[places]]
