"""Texts as word graphs, packed into flat arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

FIGURE = 0  # the kind of mark that is a number; the others are kinds of place


class Bags(NamedTuple):
    """Text i holds the distinct `keys[offsets[i]:offsets[i + 1]]`, each with a count."""

    offsets: np.ndarray  # int64
    keys: np.ndarray  # int64
    counts: np.ndarray  # float32

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    def take(self, indices: np.ndarray) -> "Bags":
        starts, lengths = self.offsets[indices], self.offsets[indices + 1] - self.offsets[indices]
        offsets = np.append(0, np.cumsum(lengths))
        places = np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)
        return Bags(offsets, self.keys[places], self.counts[places])

    def only(self, kept: np.ndarray) -> "Bags":
        """Keeps the keys that are `kept`, and numbers them anew. Keys must be numbers from 0."""
        places = np.flatnonzero(kept[self.keys])
        keys = (np.cumsum(kept) - 1)[self.keys[places]]
        return Bags(np.searchsorted(places, self.offsets), keys, self.counts[places])


class Texts(NamedTuple):
    """Some word graphs. A word's key has 31 bits; an edge's is `smaller << 32 | larger`."""

    words: Bags
    edges: Bags
    names: Bags  # the words that it uses as names, and the edges that lead into them
    marks: Bags  # the figures and places that it states, each as `kind << 32 | key`

    @property
    def size(self) -> int:
        return self.words.size

    def take(self, indices: np.ndarray) -> "Texts":
        return Texts(*(bags.take(indices) for bags in self))


def concatenate(parts: Sequence[Texts]) -> Texts:
    return Texts(*(_stack([part[field] for part in parts]) for field in range(len(Texts._fields))))


def _stack(parts: Sequence[Bags]) -> Bags:
    lengths = [np.zeros(1, np.int64), *(np.diff(part.offsets) for part in parts)]
    return Bags(
        np.cumsum(np.concatenate(lengths)),
        np.concatenate([np.empty(0, np.int64), *(part.keys for part in parts)]),
        np.concatenate([np.empty(0, np.float32), *(part.counts for part in parts)]),
    )
