"""A slice's leaves, continued from those of another slice.

The published tree is grown again from its root, so one changed split reshuffles all below it. Here
the leaves themselves carry over, and a leaf splits only if that gains clearly more than closing
another loses. Both are measured on the sum of the lengths of the leaves' profiles.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analytics.methods.topic_tree import rank_two, vectors
from analytics.methods.topic_tree.vectors import (
    WIDTH,
    keyword_count,
    length,
    narrow,
    sizes,
    sums,
    unit,
    widen,
)

NEW = 0  # the id of a leaf that continues none
NOWHERE = -1  # the leaf of an article that fits none
KEPT = 0.5  # of a profile, from one full slice to the next
MARGIN = 1.3
STRAYED = 0.2  # the cosine with its past under which a leaf is another topic
PROFILE_KEYWORDS = 1500
RESTRUCTURING_ROUNDS = 13  # a split may be undone and made again without end
SETTLING_ROUNDS = 4
SPLIT_ROUNDS = 6
FEWEST_ARTICLES = 5  # on each side of a split
EVENT_SIZE = 3.4  # the length of a row of about ten articles on one event
LEAVES_PER_EVENT = 3  # so events take at most a third of the leaves
LEADS = 0.75  # the cosine of an event with a leaf that is its own


class Leaves(NamedTuple):
    ids: np.ndarray
    profiles: csr_array  # the faded sum of each leaf's articles
    articles: float  # the faded count of them all


NO_LEAVES = Leaves(np.zeros(0, np.int32), csr_array((0, WIDTH), dtype=np.float32), 0)


def grow(articles: csr_array, previous: Leaves, most: int, seed: int = 0) -> Leaves:
    """Fits at most `most` leaves, or as many as there were. A row may be the sum of an event."""
    count = articles.shape[0]
    # A thin slice, such as a week that has just begun, must not wipe out what is known.
    fullness = min(1, count / max(previous.articles * (1 - KEPT), 1))
    kept = KEPT**fullness
    columns, (own, memory) = narrow(articles, previous.profiles)
    past, keywords = memory.toarray() * kept, keyword_count(columns)
    fit = _Fit(_without_echoes(own), previous.ids, past, fullness, most, seed, keywords)
    fit.settle()
    for _ in range(RESTRUCTURING_ROUNDS):
        if not fit.restructure():
            break
        fit.settle()
    alive = fit.profiles.any(axis=1)
    profiles = widen(fit.profiles[alive], columns, PROFILE_KEYWORDS)
    return Leaves(fit.ids[alive], profiles, previous.articles * kept + count)


def _without_echoes(articles: csr_array) -> csr_array:
    """Discounts the rows that many others resemble, or one busy subject would take many leaves."""
    if not len(crowding := vectors.crowding(articles)):
        return articles
    weights = np.minimum(np.median(crowding) / crowding, 1)
    return vectors.scaled(articles, np.where(sizes(articles) >= EVENT_SIZE, 1, weights))


def nearest(likeness: np.ndarray) -> np.ndarray:
    """Each row's best column, or NOWHERE if none is above zero."""
    return np.column_stack([np.zeros(len(likeness)), likeness]).argmax(axis=1) - 1


@dataclass(frozen=True)
class _Split:
    gain: float
    leaving: np.ndarray  # the articles of the new leaf


class _Fit:
    def __init__(
        self,
        articles: csr_array,
        ids: np.ndarray,
        memory: np.ndarray,
        fullness: float,
        most: int,
        seed: int,
        keywords: int,
    ) -> None:
        self.articles, self.ids, self.memory, self.keywords = articles, ids, memory, keywords
        self.fullness, self.most, self.rng = fullness, most, np.random.default_rng(seed)
        self.leaf = nearest(articles @ unit(memory).T)
        self.sizes = sizes(articles)
        largest = np.argsort(-self.sizes, kind="stable")[: most // LEAVES_PER_EVENT]
        self.events = largest[self.sizes[largest] >= EVENT_SIZE]
        if not len(ids):
            self._add(np.flatnonzero(self.sizes))

    def settle(self) -> None:
        """Moves articles to their nearest leaves, which a tree of splits cannot do."""
        self._sum()
        for _ in range(SETTLING_ROUNDS):
            products, lengths = self.articles @ self.profiles.T, length(self.profiles)
            likeness = products / np.maximum(lengths, 1e-6)
            # Its own weight in a profile would hold a short text wherever it first fell.
            rows = np.flatnonzero(self.leaf != NOWHERE)
            leaf, size = self.leaf[rows], self.sizes[rows]
            own = products[rows, leaf]
            # Only one article's worth is taken out, so that a storyline can hold a leaf alone.
            part = 1 / np.maximum(size, 1)
            rest = lengths[leaf] ** 2 - 2 * part * own + (part * size) ** 2
            alike = (own - part * size**2) / np.sqrt(np.maximum(rest, 1e-3))
            likeness[rows, leaf] = np.maximum(alike, 1e-6)
            self.leaf = nearest(likeness)
            # A subject that is wholly new needs a leaf to split from, or to take over.
            self.leaf[(self.leaf == NOWHERE) & (self.sizes > 0)] = lengths.argmin()
            self._sum()
        self._forget_the_strayed()

    def restructure(self) -> bool:
        """Makes the splits that are worth making. Once there is no room, each closes a leaf."""
        # A full slice is judged on its own articles, or the past would outvote any new subject.
        present = np.maximum(self.profiles - self.fullness * self.memory, 0)
        splits = [self._split(leaf, profile) for leaf, profile in enumerate(present)]
        gains = np.array([split.gain for split in splits])
        costs, heirs = _closing_costs(present)
        costs[self.leaf[self.events]] = np.inf  # an event's leaf is never closed
        closed: list[int] = []
        # Half at a time, since the halves of a split may have better splits than the rest.
        for leaf in np.argsort(-gains, kind="stable")[: (len(gains) + 1) // 2]:
            if gains[leaf] <= 0 or leaf in closed:
                continue
            costs[leaf] = np.inf
            if len(self.ids) - len(closed) >= self.most:
                cheapest = int(costs.argmin())
                if gains[leaf] <= MARGIN * costs[cheapest]:
                    break
                closed.append(cheapest)
                costs[[cheapest, heirs[cheapest]]] = np.inf
            self._add(splits[leaf].leaving)
        changed = len(self.ids) > len(splits)
        self._close(closed)
        return changed

    def _forget_the_strayed(self) -> None:
        """Makes a new leaf of each one that another subject has taken over."""
        present = self.profiles - self.memory
        alike = np.einsum(
            "ij,ij->i", *(unit(p[:, : self.keywords]) for p in (present, self.memory))
        )
        strayed = (alike < STRAYED) & (length(present) > length(self.memory) / 2)
        self.ids = np.where(strayed, NEW, self.ids)
        self.profiles[strayed], self.memory[strayed] = present[strayed], 0

    def _sum(self) -> None:
        self.profiles = self.memory + sums(self.articles, self.leaf, len(self.ids))

    def _split(self, leaf: int, profile: np.ndarray) -> _Split:
        members = np.flatnonzero(self.leaf == leaf)
        weights, refused = np.maximum(self.sizes[members], 1), _Split(0, members[:0])
        events = np.flatnonzero(np.isin(members, self.events))
        if len(members) < 2 or (weights.sum() < 2 * FEWEST_ARTICLES and not len(events)):
            return refused
        columns, (own,) = narrow(self.articles[members])

        def parted(sides: np.ndarray) -> _Split:
            # The half that is more like the leaf's past stays; without a past, the larger.
            halves = (own.T @ np.eye(2, dtype=own.dtype)[sides]).T
            side = np.lexsort((length(halves), unit(halves) @ self.memory[leaf, columns]))[0]
            staying = profile.copy()
            staying[columns] -= halves[side]
            gain = length(staying) + length(halves[side]) - length(profile)
            return _Split(float(gain), members[sides == side])

        # An event that does not lead its leaf is set apart, whatever that gains.
        if len(events):
            leading = (own @ unit(own.sum(axis=0)))[events] / weights[events]
            if leading.min() < LEADS:
                alone = np.arange(len(members)) == events[leading.argmin()]
                return _Split(np.inf, parted(alone.astype(int)).leaving)
        factors = rank_two.learn_all(rank_two.start(own, self.rng), own, SPLIT_ROUNDS)
        sides = rank_two.sides(factors, own)
        return parted(sides) if np.bincount(sides, weights, 2).min() >= FEWEST_ARTICLES else refused

    def _add(self, members: np.ndarray) -> None:
        self.leaf[members] = len(self.ids)
        self.ids = np.append(self.ids, NEW)
        self.memory = np.pad(self.memory, ((0, 1), (0, 0)))

    def _close(self, leaves: list[int]) -> None:
        """Closes leaves, scattering their articles. Merged whole, tennis could live on in a war."""
        kept = np.delete(np.arange(len(self.ids)), leaves)
        self.leaf = np.where(np.isin(self.leaf, kept), np.searchsorted(kept, self.leaf), NOWHERE)
        self.ids, self.memory = self.ids[kept], self.memory[kept]


def _closing_costs(profiles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each leaf, the least that joining a larger leaf would lose, and which one that is."""
    products = profiles @ profiles.T
    squares = products.diagonal()
    lengths = np.sqrt(squares)
    costs = lengths[:, None] + lengths - np.sqrt(squares[:, None] + squares + 2 * products)
    rank = np.argsort(np.argsort(lengths))
    costs[rank[:, None] >= rank] = np.inf
    return costs.min(axis=1), costs.argmin(axis=1)
