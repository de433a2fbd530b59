"""Chooses the titles that tell a storyline's steps.

A step is what several titles of about one day say, and what none said before. The titles are chosen
one by one, each to stand for as many others as possible that no earlier choice stands for.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.methods.storylines.steps import states_a_step
from analytics.text.statements import toll

MOST = 15
NEAR_DAYS = 2  # titles so many days apart no longer say the same thing
LEAST_COSINE = 0.1
SAME_STEP = 0.3  # a title as near as this to a chosen one is never chosen
OWN_OUTLET = 0.5  # an outlet that repeats itself confirms less than another does
EARLIER = 0.3  # so does a title of an earlier day, for which this one is no news
ALONE = 0.1  # the echo of a title that nothing confirms
BUSY_DAY = 0.3  # the large steps fall on the days of most titles
LARGE_STORY = 0.15  # and are told in large stories
TOLL_WORTH = 1.35
TOLD = 1.5  # a title counts as told somewhat more than its cosine with a chosen one says
SAME_DAY = 0.8  # each choice leaves this much to the other titles of its day
PRIOR_TITLES = 20  # imagined before the first day, so that its words have a rarity
LEAST_GAIN = 0.008


def choose(
    titles: Sequence[str],
    times: np.ndarray,
    sources: np.ndarray,
    stories: np.ndarray,
    appraisal: np.ndarray,
) -> np.ndarray:
    """Places among the titles, best first. `times` are in days. A chosen toll never falls."""
    held, days = _terms(titles), times.astype(int)
    if not len(held.values):
        return np.zeros(0, int)
    vectors = _vectors(held, days)
    alike = (vectors @ vectors.T).tocoo()
    kept = (alike.data > LEAST_COSINE) & (alike.row != alike.col)
    title, other, cosine = alike.row[kept], alike.col[kept], alike.data[kept]
    weight = np.where(sources[title] == sources[other], OWN_OUTLET, 1)
    weight *= np.where(days[other] < days[title], EARLIER, 1)
    volume = np.bincount(days)[days]
    merit = states_a_step(titles) ** 2 * _typicality(held) * (volume / volume.max()) ** BUSY_DAY
    merit *= _company(stories, days) ** LARGE_STORY
    worth = np.exp(appraisal["weight"] + appraisal["plain"].clip(-1, 1))
    merit *= worth / worth.mean()
    tolls = np.array([toll(title) for title in titles])
    merit[tolls > 0] *= TOLL_WORTH
    # An outlet that is slow repeats a count which another has already raised.
    is_lower = (tolls[title] > 0) & (tolls[title] < tolls[other])
    merit[title[is_lower & (times[title] >= times[other])]] = 0
    told = np.zeros(len(titles))
    chosen: list[int] = []
    while len(chosen) < MOST:
        echoes = np.bincount(title, weight * np.maximum(cosine - told[other], 0), len(titles))
        gains = (echoes + ALONE) * merit
        best = int(gains.argmax())
        if gains[best] < LEAST_GAIN:
            break
        chosen.append(best)
        near, how_near = other[title == best], cosine[title == best]
        told[near] = np.maximum(told[near], TOLD * how_near)
        told[best] = 1
        merit[days == days[best]] *= SAME_DAY
        merit[[best, *near[how_near > SAME_STEP]]] = 0
        if tolls[best]:
            is_out_of_order = (tolls - tolls[best]) * (times - times[best]) <= 0
            merit[(tolls > 0) & (tolls != tolls[best]) & is_out_of_order] = 0
    return np.array(chosen, int)


def _company(stories: np.ndarray, days: np.ndarray) -> np.ndarray:
    """How many titles each one's story has within a day of it."""
    dated = stories.astype(np.int64) << 32 | days + 1
    ordered = np.sort(dated)
    return ordered.searchsorted(dated + 1, "right") - ordered.searchsorted(dated - 1)


def _terms(titles: Sequence[str]) -> Rows:
    """Each title's distinct syllables and pairs of syllables, as numbers."""
    numbers: dict[str, int] = {}
    held = []
    for title in titles:
        syllables = re.findall(r"\w+", title.lower())
        terms = dict.fromkeys([*syllables, *map(" ".join, pairwise(syllables))])
        held.append([numbers.setdefault(term, len(numbers)) for term in terms])
    return rows.from_lists(held)


def _typicality(held: Rows) -> np.ndarray:
    """How much of a title is what the storyline's titles commonly say, up to 1."""
    common = np.bincount(held.values)[held.values]
    sums = np.bincount(held.owners(), common, held.size) / (held.lengths() + 10)
    return sums / sums.max()


def _novelty(held: Rows, days: np.ndarray) -> np.ndarray:
    """For each term of each title, how rare it was among the titles of earlier days."""
    dated = held.values.astype(np.int64) << 32 | days[held.owners()]
    ordered = np.sort(dated)
    before = ordered.searchsorted(dated) - ordered.searchsorted(dated >> 32 << 32)
    earlier = np.sort(days).searchsorted(days)[held.owners()]
    return np.log((earlier + PRIOR_TITLES) / (before + 1))


def _vectors(held: Rows, days: np.ndarray) -> sparse.csr_array:
    """Unit vectors in which a term counts only on the days near its title's."""
    owners, counts = held.owners(), np.bincount(held.values)[held.values]
    # A term that one title alone holds makes no title like another, and so counts less.
    weights = _novelty(held, days) * np.where(counts > 1, 1, 0.5)
    weights /= np.sqrt(np.bincount(owners, weights**2) * NEAR_DAYS)[owners]
    dated = (days[owners, None].astype(np.int64) + np.arange(NEAR_DAYS)) << 32
    terms, columns = np.unique((dated | held.values[:, None]).ravel(), return_inverse=True)
    entries = np.repeat(weights, NEAR_DAYS), columns, held.offsets * NEAR_DAYS
    return sparse.csr_array(entries, (held.size, len(terms)))
