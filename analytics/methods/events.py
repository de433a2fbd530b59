"""Turns rising keywords into events, so that a storm is one row and not twelve.

The strongest keyword takes its articles, and with them every story that is mostly theirs; the next
takes what is left, and so on. Groups whose articles share the same rising keywords are then joined.
"""

from collections.abc import Container
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analytics.methods import rows
from analytics.methods.rising import Rises
from analytics.methods.rows import Rows

THRESHOLD = 7.5  # the score that an event's best keyword needs
LONE_OUTLET_FACTOR = 3
OWN_SHARE = 0.75  # of its articles in the event, for a keyword's whole score to count
SEED_SCORE = 5.0  # to gather a group, which may still join an event
KEYWORD_SCORE = 2.0  # to describe an event
MOST_KEYWORDS = 1500
MIN_TIMES_NORMAL = 2.0
SPECIFIC_TIMES_NORMAL = 10.0
MIN_ARTICLES = 4
MIN_COVERAGE = 0.06  # of an event's articles, for a keyword to describe it
SAME_EVENT_COSINE = 0.3
MIN_MOMENTUM = 0.6
# A group is one event if this share of it is one story, or shares keywords beyond the first.
MIN_COHESION = 0.5
OCCASION_ARTICLES = 8  # so many with one specific keyword ("Halloween") need share nothing else


class Window(NamedTuple):
    """The articles of the period, with one entry for each."""

    keywords: Rows
    story: np.ndarray  # 0 for none
    source: np.ndarray


class Event(NamedTuple):
    lead: int  # the keyword that rose most, as a position in the `Rises`
    keywords: np.ndarray  # such positions, of the keywords that are mostly this event's
    articles: np.ndarray  # positions in the window
    typicality: np.ndarray  # of each article, from 0 to 1
    strength: float  # its articles above normal, counting for less as it fades
    fading: bool  # still above normal, but well below its last days


def events(rises: Rises, window: Window, event_names: Container[int] = ()) -> list[Event]:
    """Groups the rising keywords and their articles into events, strongest first.

    The articles of one of `event_names`, such as "bão Koto", need share nothing else.
    """
    usable = (rises.score >= KEYWORD_SCORE) & (rises.articles >= MIN_TIMES_NORMAL * rises.normal)
    places = np.flatnonzero(usable)[:MOST_KEYWORDS]
    score = rises.score[places]
    holds = incidence(window.keywords, rises.keyword[places])
    surprise = np.log(rises.articles[places] / rises.normal[places])

    found = []
    everywhere = holds.sum(0)
    # A keyword that is common anyway ("lễ") spans several events, so it chooses last.
    seeds = np.argsort(-score * np.minimum(surprise / np.log(SPECIFIC_TIMES_NORMAL), 1) ** 2)
    groups = _seeded(holds, seeds[score[seeds] >= SEED_SCORE], window.story)
    for articles in _joined(groups, holds, surprise):
        inside = _counts(holds, articles)
        share = inside / everywhere
        needed = THRESHOLD * (LONE_OUTLET_FACTOR if lone_outlet(window.source, articles) else 1)
        own = np.flatnonzero((share >= 0.5) & (inside >= max(2, MIN_COVERAGE * len(articles))))
        earned = score[own] * np.minimum(share[own] / OWN_SHARE, 1) * (inside[own] >= MIN_ARTICLES)
        if earned.max(initial=0) < needed:
            continue
        held, lead = holds[articles], own[earned.argmax()]
        is_rare = surprise[lead] >= np.log(SPECIFIC_TIMES_NORMAL)
        is_occasion = is_rare and inside[lead] >= OCCASION_ARTICLES
        is_named = is_occasion or rises.keyword[places[lead]] in event_names
        if not is_named and _cohesion(held[:, own], window.story[articles]) < MIN_COHESION:
            continue
        typicality = held @ (inside * surprise)
        momentum = np.average(rises.momentum[places[own]], weights=score[own])
        found.append(
            Event(
                lead=places[lead],
                keywords=places[own],
                articles=articles,
                typicality=typicality / typicality.max(),
                strength=len(articles) * -np.expm1(-surprise[lead]) * momentum**2,
                fading=momentum < MIN_MOMENTUM,
            )
        )
    return sorted(found, key=lambda event: -event.strength)


def incidence(keywords: Rows, wanted: np.ndarray) -> csr_array:
    """Which row holds which of the wanted keywords."""
    column_of = np.full(max(keywords.values.max(initial=0), wanted.max(initial=0)) + 1, -1)
    column_of[wanted] = np.arange(len(wanted))
    columns = column_of[keywords.values]
    kept = columns >= 0
    entries = np.ones(kept.sum()), (keywords.owners()[kept], columns[kept])
    return csr_array(entries, shape=(keywords.size, len(wanted)))


def _seeded(holds: csr_array, seeds: np.ndarray, story: np.ndarray) -> list[np.ndarray]:
    alone = -1 - np.arange(len(story))
    _, story = np.unique(np.where(story > 0, story, alone), return_inverse=True)
    story_size = np.bincount(story)
    members = rows.from_lengths(story_size, np.argsort(story, kind="stable"))
    free = np.ones(len(story), bool)
    by_keyword = holds.tocsc()
    groups = []
    for keyword in seeds:
        held = by_keyword.indices[by_keyword.indptr[keyword] : by_keyword.indptr[keyword + 1]]
        if free[held].mean() <= 1 / 3:
            continue
        stories, inside = np.unique(story[held], return_counts=True)
        articles = np.sort(members.take(stories[2 * inside >= story_size[stories]]).values)
        articles = articles[free[articles]]
        if len(articles) > 1:
            free[articles] = False
            groups.append(articles)
    return groups


def _joined(groups: list[np.ndarray], holds: csr_array, surprise: np.ndarray) -> list[np.ndarray]:
    joined: list[np.ndarray] = []
    profiles = np.zeros((len(groups), len(surprise)))
    totals = np.zeros(len(groups))
    for articles in groups:
        profile = _counts(holds, articles) * surprise
        cosines = _cosines(profile, profiles[: len(joined)], totals[: len(joined)])
        if cosines.max(initial=0) >= SAME_EVENT_COSINE:
            place = int(cosines.argmax())
            joined[place] = np.union1d(joined[place], articles)
        else:
            place = len(joined)
            joined.append(articles)
        profiles[place] += profile
        totals[place] += profile.sum()
    return joined


def _counts(holds: csr_array, articles: np.ndarray) -> np.ndarray:
    """`holds[articles].sum(0)`, without building a matrix for each of hundreds of groups."""
    held = Rows(holds.indptr, holds.indices).take(articles)
    return np.bincount(held.values, minlength=holds.shape[1])


def _cosines(profile: np.ndarray, others: np.ndarray, totals: np.ndarray) -> np.ndarray:
    present = np.flatnonzero(profile)
    shared = others[:, present] * profile[present]
    # Square roots, or the keyword that gathered each group would be all that counts.
    above, below = np.sqrt(shared).sum(1), np.sqrt(totals * profile.sum())
    # One keyword in common is a coincidence.
    return np.divide(above, below, out=np.zeros(len(others)), where=(shared > 0).sum(1) > 1)


def lone_outlet(source: np.ndarray, articles: np.ndarray) -> bool:
    """Whether one outlet of several wrote them all. Such a series is less often news."""
    return np.ptp(source[articles]) == 0 and np.ptp(source) > 0


def _cohesion(held: csr_array, story: np.ndarray) -> float:
    _, story_sizes = np.unique(story[story > 0], return_counts=True)
    return max(story_sizes.max(initial=0), (held.sum(1) > 1).sum()) / len(story)
