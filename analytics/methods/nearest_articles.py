"""For each story, the most similar of some other articles, by the keywords of titles and leads."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from analytics.methods.rows import Rows

REACH = 14  # days
FADING = 0.95  # what is left of a likeness for each day between the two
COMMON_SHARE, NEVER_COMMON = 0.03, 100  # a keyword in more articles than both says nothing
STORIES_AT_ONCE = 200


class Nearest(NamedTuple):
    places: np.ndarray  # -1 where no article shares a keyword
    likeness: np.ndarray


def nearest(
    keywords: Rows, days: np.ndarray, groups: np.ndarray, candidates: np.ndarray
) -> Nearest:
    """Each story's nearest candidate. `days` ascend; `groups` counts stories from 0, else is -1.

    A story counts by what its articles have in common, since that is what names the event.
    """
    vectors, asked = _unit_vectors(keywords), np.flatnonzero(groups >= 0)
    size = groups.max(initial=-1) + 1
    members = sparse.csr_array(
        (np.ones(len(asked)), (groups[asked], asked)), shape=(size, keywords.size)
    )
    centres = (members @ vectors).multiply(members @ vectors.sign()).tocsr()
    lengths = np.sqrt(centres.multiply(centres).sum(axis=1))
    firsts, lasts = np.full(size, days.max(initial=0)), np.zeros(size, days.dtype)
    np.minimum.at(firsts, groups[asked], days[asked])
    np.maximum.at(lasts, groups[asked], days[asked])

    found, by_time = Nearest(np.full(size, -1), np.zeros(size)), np.argsort(firsts)
    for start in range(0, size, STORIES_AT_ONCE):
        some = by_time[start : start + STORIES_AT_ONCE]
        span = [firsts[some].min() - REACH, lasts[some].max() + REACH + 1]
        near = candidates[slice(*np.searchsorted(days[candidates], span))]
        products = (centres[some] @ vectors[near].T).tocoo()
        stories, places = some[products.row], near[products.col]
        apart = np.abs(days[places] - np.clip(days[places], firsts[stories], lasts[stories]))
        likeness = products.data / lengths[stories] * FADING**apart * (apart <= REACH)
        np.maximum.at(found.likeness, stories, likeness)
        best = (likeness == found.likeness[stories]) & (likeness > 0)
        found.places[stories[best]] = places[best]
    return found


def _unit_vectors(keywords: Rows) -> sparse.csr_array:
    holding = np.bincount(keywords.values, minlength=1)
    idf = np.log((keywords.size + 1) / np.maximum(holding, 1))
    idf[holding > max(COMMON_SHARE * keywords.size, NEVER_COMMON)] = 0
    weights, owners = idf[keywords.values], keywords.owners()
    weights /= np.sqrt(np.bincount(owners, weights**2) + 1e-9)[owners]
    rows = (weights, keywords.values, keywords.offsets)
    vectors = sparse.csr_array(rows, shape=(keywords.size, len(idf)), copy=True)
    vectors.eliminate_zeros()
    return vectors
