"""A mention is a stretch of terms that may be a keyword."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from analytics.methods.keywords.reading import Text


class Kind(IntEnum):
    """How a keyword was found. Where it is found in several ways, the last of these counts."""

    REPEATED = 0  # a run of words that is a phrase only in this article, which repeats it
    UNLISTED = 1  # a fragment, or "Trump" for "Donald Trump": it can be found, but is never shown
    PART = 2
    WORD = 3
    PHRASE = 4
    NAME = 5
    HEADED = 6  # "bão Bualoi", "quốc lộ 1", a title in quotes, or a phrase set by an admin


class Mentions(NamedTuple):
    start: np.ndarray
    end: np.ndarray
    code: np.ndarray
    kind: np.ndarray
    term: np.ndarray  # for a part, or a name's standard form; otherwise -1

    def where(self, chosen: np.ndarray) -> "Mentions":
        return Mentions(*(column[chosen] for column in self))


def spanning(text: Text, start: np.ndarray, end: np.ndarray, kind: Kind) -> Mentions:
    size = len(start)
    return Mentions(
        start,
        end,
        text.codes(start, end),
        np.full(size, kind, np.int8),
        np.full(size, -1, np.int32),
    )


def joined(*found: Mentions) -> Mentions:
    return Mentions(*map(np.concatenate, zip(*found, strict=True)))


def inside(found: Mentions, outer: np.ndarray) -> np.ndarray:
    """Which mentions lie within one of the `outer`. They come in order, the longer first."""
    reach = np.maximum.accumulate(np.where(outer, found.end, 0))
    return np.concatenate([[0], reach])[:-1] >= found.end
