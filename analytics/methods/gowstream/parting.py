"""Parts a cluster of news into events.

Articles on one subject are alike without being about one event: two fires, or an airline's fees
and its profits. So each pair gets a probability of reporting the same event, from its words, names,
places, outlets and times. A group stays with a larger one only if its texts' best pairs there are
likely enough on average. One shared word, or one article that mentions both, then joins nothing.
"""

from typing import NamedTuple

import numba
import numpy as np
from scipy import sparse, special
from scipy.sparse.csgraph import connected_components

from analytics.methods.gowstream.texts import FIGURE, Bags

NEIGHBOURS = 100  # a text is compared with this many before it, so a large cluster costs no more
MOST_SHARED = 30  # features: whole articles share more than leads do, whatever their event
MOST_OTHER_NAMES = 8
MOST_FIGURES = 2
# A group's odds are multiplied by its size, and by this power of the size of the one that it joins:
# much reporting is itself a sign of an event, and a large event is told from many angles.
PULL = 0.25
# There is no such backing across this many days, or if this share of pairs differ on a place.
BACKING_GAP, BACKING_CLASHES = 0.5, 1 / 4
# The next round, forecast or step is as like a report as its echo is, but comes later. So log odds
# are taken off for each day after the first, and when an outlet returns to the subject.
# Reports that state the same figures are spared.
ECHO_DAYS, LATENESS_COST, RETURN_COST = 1, 1, 2

# Logistic regression on `evidence`, fitted by `benchmarks.story_pairs`.
INTERCEPT = 0.51
WEIGHTS = {
    "log cosine": 2.86,
    "log shared features": 2.01,
    "no shared name": -0.74,
    "no name at all": -0.69,
    "different names": -0.16,
    "shared figures": 1.43,
    "different places": -3.09,
    "days apart": -0.72,
    "same outlet": -1.83,
}


class Reports(NamedTuple):
    vectors: Bags  # of unit length
    is_name: np.ndarray  # per feature
    marks: Bags  # see `Texts`
    times: np.ndarray  # in days
    outlets: np.ndarray


class Ties(NamedTuple):
    """Pairs of texts, each listed both ways."""

    texts: np.ndarray
    partners: np.ndarray
    chances: np.ndarray
    clashes: np.ndarray  # 1 where they name different places


def part(reports: Reports, clusters: np.ndarray, stories: np.ndarray, least: float) -> np.ndarray:
    """Parts clusters into events. Texts that share a cluster and a story (not 0) stay together."""
    alone = -1 - np.arange(len(stories))
    known = np.where(stories == 0, alone, stories) + len(stories)
    groups = np.unique(clusters << 32 | known, return_inverse=True)[1]
    one, other = _pairs(clusters, groups, reports.times)
    found = evidence(reports, one, other)
    column = dict(zip(WEIGHTS, found.T, strict=True))
    days, clashes = column["days apart"], column["different places"]
    doubt = LATENESS_COST * np.maximum(days - ECHO_DAYS, 0)
    doubt += RETURN_COST * column["same outlet"] * np.minimum(days, 1)
    doubt *= column["shared figures"] < MOST_FIGURES
    chances = special.expit(INTERCEPT + found @ list(WEIGHTS.values()) - doubt)
    ties = Ties(np.append(one, other), np.append(other, one), *np.tile([chances, clashes], 2))
    while (joined := _join(groups, ties, reports.times, least)).max() < groups.max():
        groups = joined
    return groups


def evidence(reports: Reports, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """A row for each pair of texts, in the order of `WEIGHTS`."""
    cosine, shared, names = _shared_features(reports.vectors, reports.is_name, one, other).T
    offsets, keys, _ = reports.vectors
    names_held = np.diff(np.append(0, np.cumsum(reports.is_name[keys]))[offsets])
    fewer_names = np.minimum(names_held[one], names_held[other])
    figures, clashes = _compare_marks(reports.marks, one, other).T
    # An outlet often returns to a subject. With only one, the silence of others says nothing.
    several_outlets = np.ptp(reports.outlets) > 0
    return np.column_stack(
        [
            np.log(cosine + 1e-9),
            np.log(np.clip(shared, 1, MOST_SHARED)),
            names == 0,
            fewer_names == 0,
            np.log1p(np.minimum(fewer_names - names, MOST_OTHER_NAMES)),
            np.minimum(figures, MOST_FIGURES),
            clashes > 0,
            np.abs(reports.times[one] - reports.times[other]),
            (reports.outlets[one] == reports.outlets[other]) & several_outlets,
        ]
    )


def _pairs(
    clusters: np.ndarray, groups: np.ndarray, times: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each text with those just before it in its cluster, but in another group."""
    mixed = np.flatnonzero(np.bincount(groups)[groups] < np.bincount(clusters)[clusters])
    order = mixed[np.lexsort((times[mixed], clusters[mixed]))]
    places = np.arange(len(order))
    earlier = np.minimum(places - np.searchsorted(clusters[order], clusters[order]), NEIGHBOURS)
    later = np.repeat(places, earlier)
    steps = np.repeat(np.cumsum(earlier), earlier) - np.arange(len(later))
    one, other = order[later], order[later - steps]
    apart = groups[one] != groups[other]
    return one[apart], other[apart]


def _join(groups: np.ndarray, ties: Ties, times: np.ndarray, least: float) -> np.ndarray:
    """One round: each group joins the likeliest of those that are at least as large."""
    sizes = np.bincount(groups)
    own, theirs = groups[ties.texts], groups[ties.partners]
    upward = (own != theirs) & (sizes[own] <= sizes[theirs])
    texts, _, chances, clashes = (column[upward] for column in ties)
    pairs, pair = np.unique(own[upward] << 32 | theirs[upward], return_inverse=True)
    own, theirs = pairs >> 32, pairs & 0xFFFFFFFF
    best = _likeliest(texts << 32 | pair, chances)
    mean = np.bincount(pair[best], chances[best], len(pairs)) / sizes[own]

    first, last = np.full(len(sizes), np.inf), np.full(len(sizes), -np.inf)
    np.minimum.at(first, groups, times)
    np.maximum.at(last, groups, times)
    gap = np.maximum(first[own] - last[theirs], first[theirs] - last[own])
    agree = np.bincount(pair, clashes - BACKING_CLASHES, len(pairs)) < 0
    backing = np.where(agree & (gap < BACKING_GAP), sizes[own] * sizes[theirs] ** PULL, 1)

    chosen = _likeliest(own, mean)
    chosen = chosen[(mean * backing * (1 - least) >= least * (1 - mean))[chosen]]
    joins = sparse.coo_array((mean[chosen], (own[chosen], theirs[chosen])), (len(sizes),) * 2)
    return connected_components(joins, directed=False)[1].astype(np.int64)[groups]


def _likeliest(keys: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """For each key, the position of its highest chance."""
    order = np.lexsort((-chances, keys))
    return order[np.diff(keys[order], prepend=-1) != 0]


@numba.njit(cache=True, nogil=True)
def _shared_features(
    vectors: Bags, is_name: np.ndarray, ones: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """Per pair: the cosine, the number of shared features, and how many of those are names."""
    offsets, keys, weights = vectors
    found, own = np.zeros((len(ones), 3)), np.zeros(len(is_name), np.float32)
    for pair, one in enumerate(ones):
        for entry in range(offsets[one], offsets[one + 1]):
            own[keys[entry]] = weights[entry]
        for entry in range(offsets[others[pair]], offsets[others[pair] + 1]):
            if own[keys[entry]]:
                found[pair, 0] += own[keys[entry]] * weights[entry]
                found[pair, 1] += 1
                found[pair, 2] += is_name[keys[entry]]
        for entry in range(offsets[one], offsets[one + 1]):
            own[keys[entry]] = 0
    return found


@numba.njit(cache=True, nogil=True)
def _compare_marks(marks: Bags, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Per pair: the shared figures, and a bit for each kind of place on which they differ."""
    offsets, keys, _ = marks
    found = np.zeros((len(ones), 2), np.int64)
    for pair, one in enumerate(ones):
        both_name = agree = 0
        for mark in keys[offsets[one] : offsets[one + 1]]:
            kind = mark >> 32
            for other in keys[offsets[others[pair]] : offsets[others[pair] + 1]]:
                if kind == FIGURE:
                    found[pair, 0] += mark == other
                elif kind == other >> 32:
                    both_name |= 1 << kind
                    agree |= (mark == other) << kind
        found[pair, 1] = both_name & ~agree
    return found
