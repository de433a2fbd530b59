"""What a story, or a group of stories, is about and when."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from analytics.methods.rows import Rows
from analytics.methods.storylines import TITLE_KEYWORDS, WINDOW_DAYS
from analytics.methods.storylines.weights import Weights
from analytics.text.senses import Sense

FADING_DAYS = 3
# A group's commonest keyword is of no use as its key if the keyword is no rarer than usual.
LEAST_BURST = 0.1
# A leader is named in so many of the window's articles, and with an office in this share of them.
LEADER_ARTICLES, LEADER_SHARE = 25, 0.8


class Vocabulary(NamedTuple):
    """Arrays over the window's keywords, which are numbered from 0."""

    burst: np.ndarray
    rarity: np.ndarray
    is_name: np.ndarray
    sense: np.ndarray  # flags of `Sense`
    holders: np.ndarray  # in the whole window
    recent: np.ndarray  # the same, with each article fading by its age


@dataclass(frozen=True)
class Profiles:
    """One row for each set of articles. The keyword matrices have their entries in one order."""

    holders: sparse.csr_array  # how many of its articles hold each keyword
    recent: sparse.csr_array  # the same, with each article fading by its age
    early: sparse.csr_array  # the same, counting little what is not in the title
    days: np.ndarray  # articles by age
    routine: np.ndarray  # how many are daily templates
    sport: np.ndarray  # how many are sport

    @cached_property
    def size(self) -> np.ndarray:
        return self.days.sum(axis=1)

    @cached_property
    def owners(self) -> np.ndarray:
        """The row of each entry."""
        return np.repeat(np.arange(len(self.days)), np.diff(self.holders.indptr))

    def total(self, entries: np.ndarray) -> np.ndarray:
        return np.bincount(self.owners, entries, len(self.days))

    def rate(self, words: Vocabulary, sense: Sense) -> np.ndarray:
        """How many keywords of this sense each row holds for an article, up to 1."""
        return np.minimum(self.holders @ (words.sense & sense > 0) / self.size, 1)

    def keys(self, words: Vocabulary) -> tuple[np.ndarray, np.ndarray]:
        """Each row's most telling keyword, and its share of the articles times its burst."""
        held = self.holders
        strength = (held.data - 0.5) * (words.burst[held.indices] + LEAST_BURST)
        best = np.maximum.reduceat(strength, held.indptr[:-1])
        keys = np.zeros(len(best), int)
        is_best = strength == best[self.owners]
        keys[self.owners[is_best]] = held.indices[is_best]
        return keys, best / self.size

    def grouped(self, groups: np.ndarray, count: int) -> "Profiles":
        """The sums of the rows in each group. A row of group -1 is left out."""
        rows = np.flatnonzero(groups >= 0)
        ones = np.ones(len(rows), np.float32)
        members = sparse.csr_array((ones, (groups[rows], rows)), (count, len(groups)))
        values = self.holders.data, self.recent.data, self.early.data
        width = self.holders.shape[1]
        places, sums = _sums(places_of(members), places_of(self.holders), values, width)
        offsets = places.offsets.astype(np.int32)  # or SciPy would widen the columns
        holders, recent, early = (
            sparse.csr_array((row, places.values, offsets), (count, width)) for row in sums
        )
        return Profiles(
            holders,
            recent,
            early,
            members @ self.days,
            members @ self.routine,
            members @ self.sport,
        )


def places_of(matrix: sparse.csr_array) -> Rows:
    """Each row's columns, in types that do not vary, so that numba compiles a kernel once."""
    return Rows(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32))


@njit(cache=True, nogil=True)
def _sums(
    members: Rows, keywords: Rows, values: tuple[np.ndarray, ...], width: int
) -> tuple[Rows, np.ndarray]:
    """Adds up each group's rows in several matrices that have the same entries, in one walk."""
    offsets, columns = np.zeros_like(members.offsets), np.empty_like(keywords.values)
    sums = np.zeros((len(values), len(columns)), np.float32)
    is_met, totals = np.zeros(width, np.bool_), np.zeros((width, len(values)), np.float32)
    met, size = np.empty(width, np.int32), 0
    for group in range(len(offsets) - 1):
        count = 0
        for row in members.values[members.offsets[group] : members.offsets[group + 1]]:
            for entry in range(keywords.offsets[row], keywords.offsets[row + 1]):
                word = keywords.values[entry]
                if not is_met[word]:
                    is_met[word], met[count] = True, word
                    count += 1
                for n in range(len(values)):
                    totals[word, n] += values[n][entry]
        for word in met[:count][::-1]:
            columns[size], is_met[word] = word, False
            for n in range(len(values)):
                sums[n, size], totals[word, n] = totals[word, n], 0
            size += 1
        offsets[group + 1] = size
    return Rows(offsets, columns[:size]), sums[:, :size]


def fading(ages: np.ndarray) -> np.ndarray:
    return np.exp(-ages / FADING_DAYS)


def of_articles(
    keywords: Rows, ages: np.ndarray, routine: np.ndarray, sport: np.ndarray, width: int
) -> Profiles:
    def matrix(values: np.ndarray) -> sparse.csr_array:
        entries = values.astype(np.float32), keywords.values, keywords.offsets
        return sparse.csr_array(entries, (keywords.size, width))

    return Profiles(
        matrix(np.ones(len(keywords.values))),
        matrix(np.repeat(fading(ages), keywords.lengths())),
        matrix(np.where(keywords.places() < TITLE_KEYWORDS, 1, 0.1)),
        np.eye(WINDOW_DAYS, dtype=np.float32)[ages],
        routine.astype(np.float32),
        sport.astype(np.float32),
    )


def vocabulary(
    articles: Profiles, weights: Weights, is_name: np.ndarray, sense: np.ndarray
) -> Vocabulary:
    """A leader's name gets no weight, or all his engagements of a busy month would be one event.

    Nor does a pair of keywords that goes with an office, such as his long title.
    """
    holders = articles.holders.sum(axis=0)
    in_office = (articles.holders @ (sense & Sense.OFFICE > 0) > 0) @ articles.holders
    is_leader = (sense & (Sense.PERSON | Sense.PAIR) > 0) & (holders >= LEADER_ARTICLES)
    counts = ~(is_leader & (in_office >= LEADER_SHARE * holders) | (sense & Sense.OFFICE > 0))
    burst, rarity = weights.burst * counts, weights.rarity * counts
    return Vocabulary(burst, rarity, is_name, sense, holders, articles.recent.sum(axis=0))
