"""Rows of integers of unequal length, in two flat arrays that NumPy and numba can walk."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np


class Rows(NamedTuple):
    """Row i is `values[offsets[i]:offsets[i + 1]]`."""

    offsets: np.ndarray  # int64
    values: np.ndarray  # int32

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    def lengths(self) -> np.ndarray:
        return self.offsets[1:] - self.offsets[:-1]

    def row(self, index: int) -> np.ndarray:
        return self.values[self.offsets[index] : self.offsets[index + 1]]

    def owners(self) -> np.ndarray:
        """The row of each value."""
        return np.repeat(np.arange(self.size, dtype=np.int32), self.lengths())

    def places(self) -> np.ndarray:
        """Each value's position within its row."""
        return np.arange(len(self.values)) - np.repeat(self.offsets[:-1], self.lengths())

    def holding(self, value: int) -> np.ndarray:
        """The row of each occurrence of the value."""
        return self.offsets.searchsorted(np.flatnonzero(self.values == value), "right") - 1

    def between(self, span: slice) -> "Rows":
        """Consecutive rows, sharing their values with these."""
        offsets = self.offsets[span.start : span.stop + 1]
        return Rows(offsets - offsets[0], self.values[offsets[0] : offsets[-1]])

    def take(self, indices: np.ndarray) -> "Rows":
        starts = self.offsets[indices]
        lengths = self.offsets[indices + 1] - starts
        offsets = _offsets(lengths)
        positions = np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)
        return Rows(offsets, self.values[positions])

    def where(self, mask: np.ndarray) -> "Rows":
        """The rows that a mask keeps. It walks every value, which is quicker, if many are kept."""
        kept = np.count_nonzero(mask)
        if kept == self.size:
            return self
        if kept < self.size / 4:
            return self.take(np.flatnonzero(mask))
        lengths = self.lengths()
        return from_lengths(lengths[mask], self.values[np.repeat(mask, lengths)])


def from_lengths(lengths: Sequence[int] | np.ndarray, values: np.ndarray) -> Rows:
    return Rows(_offsets(lengths), values.astype(np.int32, copy=False))


def from_lists(lists: Sequence[Sequence[int]]) -> Rows:
    values = np.fromiter(chain.from_iterable(lists), np.int32)
    return from_lengths([len(row) for row in lists], values)


def concatenate(parts: Sequence[Rows]) -> Rows:
    if not parts:
        return from_lists([])
    return from_lengths(
        np.concatenate([part.lengths() for part in parts]),
        np.concatenate([part.values for part in parts]),
    )


def _offsets(lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    offsets[1:] = lengths
    return offsets.cumsum(out=offsets)
