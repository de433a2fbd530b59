"""Tells which articles on one subject only repeat an earlier one, and which have something new.

Stories cannot tell, since a busy name draws several events into one story. Titles and leads are
compared instead, with little weight on what is always said of the subject ("the billionaire").
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analytics.methods.news import appraiser
from analytics.methods.news.terms import TERMS, terms, unit_values
from analytics.methods.rows import Rows
from analytics.text import statements

NEW = -1
REPEAT_COSINE = 0.16
# These are added to the cosine that a repeat needs.
EACH_DAY_APART, MOST_DAYS_APART = 0.04, 3
SAME_OUTLET = 0.08  # an outlet seldom tells the same thing twice
SAME_STORY = -0.05
SAME_TOLL, TELLING_TOLL = -0.15, 10  # smaller tolls are often equal by chance
USUAL_AFTER_DAYS = 2  # older articles show what is always said
PRIOR_ARTICLES = 10
USES_OF_ONE_EVENT = 2  # by one outlet; a term in more of its articles names a running subject


class Telling(NamedTuple):
    """One article."""

    title: str
    lead: str
    day: int
    source: int
    story: int
    tone: int  # below 0 if bad, above 0 if good


def repeated(
    earlier: Sequence[Telling], told: np.ndarray, arrivals: Sequence[Telling]
) -> list[int]:
    """For each arrival, the place in `[*earlier, *arrivals]` of what it repeats, or NEW.

    It can repeat the earlier articles that `told` marks, and the arrivals before it. A higher
    death toll is new however it is worded, and so is bad news after good or good after bad.
    """
    every = [*earlier, *arrivals]
    titles, leads, *numbers = zip(*every, strict=True)
    day, source, story, tone = map(np.array, numbers)
    toll = np.array([statements.toll(title) for title in titles])
    first = len(earlier)
    vectors = _vectors(titles, leads, source, day < day[first:].min() - USUAL_AFTER_DAYS)
    open_to = np.append(told, np.zeros(len(arrivals), bool))
    found = []
    for place, cosines in enumerate((vectors[first:] @ vectors.T).toarray(), start=first):
        needed = REPEAT_COSINE + EACH_DAY_APART * np.minimum(abs(day - day[place]), MOST_DAYS_APART)
        needed += SAME_OUTLET * (source == source[place]) + SAME_STORY * (story == story[place])
        needed += SAME_TOLL * ((toll == toll[place]) & (toll >= TELLING_TOLL))
        alike = open_to & (cosines >= needed) & (tone * tone[place] >= 0)
        is_new = not alike.any() or toll[place] > toll[alike].max()
        found.append(NEW if is_new else int(np.where(alike, cosines - needed, -1).argmax()))
        open_to[place] = True
    return found


def _vectors(
    titles: Sequence[str], leads: Sequence[str], source: np.ndarray, is_old: np.ndarray
) -> csr_array:
    """Unit vectors. A term is usual if old articles hold it, or one outlet keeps using it."""
    both = _held(terms(titles)) + _held(terms(leads))
    held = Rows(both.indptr, both.indices)
    owners = held.owners()
    of_old = is_old[owners]
    usual = np.bincount(held.values[of_old], minlength=TERMS) / (is_old.sum() + PRIOR_ARTICLES)
    by_outlet = source[owners].astype(np.int64) * TERMS + held.values
    used, times = np.unique(by_outlet[~of_old], return_counts=True)
    again = np.bincount(used % TERMS, np.maximum(times - USES_OF_ONE_EVENT, 0), TERMS)
    damping = 1 + PRIOR_ARTICLES * (usual + again / ((~is_old).sum() + PRIOR_ARTICLES))
    values = unit_values(held, appraiser.shipped().rarity / damping)
    return csr_array((values, both.indices, both.indptr), both.shape)


def _held(rows: Rows) -> csr_array:
    return csr_array((np.ones(len(rows.values)), rows.values, rows.offsets), (rows.size, TERMS))
