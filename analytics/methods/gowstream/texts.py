"""Texts as word graphs, packed into flat arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analytics.methods import rows


class Bags(NamedTuple):
    """Text i holds the distinct `keys[offsets[i]:offsets[i + 1]]`, each with a count."""

    offsets: np.ndarray  # int64
    keys: np.ndarray  # int64
    counts: np.ndarray  # float32

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    def take(self, indices: np.ndarray) -> "Bags":
        places = rows.Rows(self.offsets, np.arange(len(self.keys))).take(indices)
        return Bags(places.offsets, self.keys[places.values], self.counts[places.values])

    def where(self, kept: np.ndarray) -> "Bags":
        """The same texts, with only some of their entries."""
        places = np.flatnonzero(kept)
        return Bags(np.searchsorted(places, self.offsets), self.keys[places], self.counts[places])


class Texts(NamedTuple):
    """A word's key is a positive 31-bit number; an edge's is `smaller word << 32 | larger word`."""

    words: Bags
    edges: Bags

    @property
    def size(self) -> int:
        return self.words.size

    def take(self, indices: np.ndarray) -> "Texts":
        return Texts(self.words.take(indices), self.edges.take(indices))


def concatenate(parts: Sequence[Texts]) -> Texts:
    return Texts(_stack([part.words for part in parts]), _stack([part.edges for part in parts]))


def _stack(parts: Sequence[Bags]) -> Bags:
    lengths = [np.zeros(1, np.int64), *(np.diff(part.offsets) for part in parts)]
    return Bags(
        np.cumsum(np.concatenate(lengths)),
        np.concatenate([np.empty(0, np.int64), *(part.keys for part in parts)]),
        np.concatenate([np.empty(0, np.float32), *(part.counts for part in parts)]),
    )
