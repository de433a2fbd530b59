"""A slice's leaves, continued from those of another slice.

The published tree is grown again from its root, so one changed split reshuffles all below it. Here
the leaves themselves carry over, and a leaf splits only if that gains clearly more than closing
another loses. Both are measured on the sum of the lengths of the leaves' profiles.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analytics.methods.topic_tree import rank_two
from analytics.methods.topic_tree.vectors import WIDTH, length, narrow, sums, unit, widen

NEW = 0  # the id of a leaf that continues none
NOWHERE = -1  # the leaf of an article that is unlike them all
KEPT = 0.5  # of a profile, from one full slice to the next
MARGIN = 1.3
LEAST_LIKENESS = 0.09
STRAYED = 0.2  # the cosine with its past under which a leaf is another topic
PROFILE_KEYWORDS = 1500
RESTRUCTURING_ROUNDS = 13  # a split may be undone and made again without end
SETTLING_ROUNDS = 4
SPLIT_ROUNDS = 6
SPLIT_TRIES = 2
FEWEST_ARTICLES = 5  # on each side of a split


class Leaves(NamedTuple):
    ids: np.ndarray
    profiles: csr_array  # the faded sum of each leaf's articles
    articles: float  # the faded count of them all


NO_LEAVES = Leaves(np.zeros(0, np.int32), csr_array((0, WIDTH), dtype=np.float32), 0)


def grow(articles: csr_array, previous: Leaves, most: int, seed: int = 0) -> Leaves:
    """Fits at most `most` leaves, or as many as there were. A longer row weighs more."""
    count = articles.shape[0]
    # A thin slice, such as a week that has just begun, must not wipe out what is known.
    fullness = min(1, count / max(previous.articles * (1 - KEPT), 1))
    kept = KEPT**fullness
    columns, (own, memory) = narrow(articles, previous.profiles)
    fit = _Fit(own, previous.ids, memory.toarray() * kept, fullness, np.random.default_rng(seed))
    fit.settle()
    for _ in range(RESTRUCTURING_ROUNDS):
        if not fit.restructure(most):
            break
        fit.settle()
    alive = fit.profiles.any(axis=1)
    profiles = widen(fit.profiles[alive], columns, PROFILE_KEYWORDS)
    return Leaves(fit.ids[alive], profiles, previous.articles * kept + count)


def place(leaves: Leaves, articles: csr_array) -> np.ndarray:
    """Each article's leaf, as a position in `leaves`, or NOWHERE."""
    _, (own, profiles) = narrow(articles, leaves.profiles)
    least = LEAST_LIKENESS * np.sqrt((own * own).sum(axis=1))
    return _nearest(own @ unit(profiles.toarray()).T - least[:, None])


def _nearest(likeness: np.ndarray) -> np.ndarray:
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
        rng: np.random.Generator,
    ) -> None:
        self.articles, self.ids, self.memory, self.rng = articles, ids, memory, rng
        self.fullness = fullness
        self.leaf = _nearest(articles @ unit(memory).T)
        self.squares = (articles * articles).sum(axis=1)
        if not len(ids):
            self._add(np.flatnonzero(self.squares))

    def settle(self) -> None:
        """Moves articles to their nearest leaves, which a tree of splits cannot do."""
        self._sum()
        for _ in range(SETTLING_ROUNDS):
            products, lengths = self.articles @ self.profiles.T, length(self.profiles)
            likeness = products / np.maximum(lengths, 1e-6)
            # Its own weight in a profile would hold a short text wherever it first fell.
            rows = np.flatnonzero(self.leaf != NOWHERE)
            leaf, square = self.leaf[rows], self.squares[rows]
            own = products[rows, leaf]
            rest = np.sqrt(np.maximum(lengths[leaf] ** 2 - 2 * own + square, 1e-3))
            likeness[rows, leaf] = np.maximum((own - square) / rest, 1e-6)
            self.leaf = _nearest(likeness)
            # A subject that is wholly new needs a leaf to split from, or to take over.
            self.leaf[(self.leaf == NOWHERE) & (self.squares > 0)] = lengths.argmin()
            self._sum()
        self._forget_the_strayed()

    def restructure(self, most: int) -> bool:
        """Makes the splits that are worth making. Once there is no room, each closes a leaf."""
        # A full slice is judged on its own articles, or the past would outvote any new subject.
        present = np.maximum(self.profiles - self.fullness * self.memory, 0)
        splits = [self._split(leaf, profile) for leaf, profile in enumerate(present)]
        gains = np.array([split.gain for split in splits])
        costs, heirs = _closing_costs(present)
        closed: list[int] = []
        # Half at a time, since the halves of a split may have better splits than the rest.
        for leaf in np.argsort(-gains, kind="stable")[: (len(gains) + 1) // 2]:
            if gains[leaf] <= 0 or leaf in closed:
                continue
            costs[leaf] = np.inf
            if len(self.ids) - len(closed) >= most:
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
        alike = np.einsum("ij,ij->i", unit(present), unit(self.memory))
        strayed = (alike < STRAYED) & (length(present) > length(self.memory) / 2)
        self.ids = np.where(strayed, NEW, self.ids)
        self.profiles[strayed], self.memory[strayed] = present[strayed], 0

    def _sum(self) -> None:
        self.profiles = self.memory + sums(self.articles, self.leaf, len(self.ids))

    def _split(self, leaf: int, profile: np.ndarray) -> _Split:
        members = np.flatnonzero(self.leaf == leaf)
        best = _Split(0, members[:0])
        if len(members) < 2 * FEWEST_ARTICLES:
            return best
        columns, (own,) = narrow(self.articles[members])
        whole, memory = length(profile), self.memory[leaf, columns]
        for _ in range(SPLIT_TRIES):
            factors = rank_two.learn_all(rank_two.start(own, self.rng), own, SPLIT_ROUNDS)
            sides = rank_two.sides(factors, own)
            if np.bincount(sides, minlength=2).min() < FEWEST_ARTICLES:
                continue
            # The half that is more like the leaf's past stays; without a past, the larger.
            halves = sums(own, sides, 2)
            side = np.lexsort((length(halves), unit(halves) @ memory))[0]
            staying = profile.copy()
            staying[columns] -= halves[side]
            gain = length(staying) + length(halves[side]) - whole
            if gain > best.gain:
                best = _Split(float(gain), members[sides == side])
        return best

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
