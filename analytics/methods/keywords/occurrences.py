"""Finds the articles in which some run of syllables has one of the given codes.

It reads words as they are stored, which is far quicker than choosing keywords.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from analytics.methods import rows
from analytics.methods.ids import distinct
from analytics.methods.keywords.codes import code_of, shift_of
from analytics.methods.keywords.terms import Spell
from analytics.methods.rows import Rows
from analytics.text import pieces
from analytics.text.keyword_keys import syllables

LONGEST = 12  # syllables; a run that opens a clause may be as long as boilerplate is
LONGEST_CLAUSE = 200
END, MARK = range(2)  # the numbers of what is no syllable
SIEVE_BITS = 21  # an eighth as many bytes, which fit the processor's cache
BATCH = 1000  # articles


class Occurrences(NamedTuple):
    """One entry for each article and code in it."""

    article: np.ndarray
    wanted: np.ndarray  # the code's place among those asked for


class Finder:
    """It remembers the words that it has met, so keep one for a whole run."""

    def __init__(self, spell: Spell) -> None:
        self._spell = spell
        self._numbers = {"": END, " ": MARK}
        self._codes, self._shifts = np.zeros(2, np.uint64), np.ones(2, np.uint64)
        self._syllables = rows.from_lists([[END]])
        self._row = np.zeros(1, np.int32)  # by word id; -1 until it is met

    @property
    def syllables(self) -> np.ndarray:
        """The codes of all that it has met."""
        return np.unique(self._codes)

    def find(self, words: Rows, wanted: np.ndarray) -> Occurrences:
        """`wanted` must ascend."""
        self.meet(words)
        leading = np.zeros(1 << SIEVE_BITS, bool)
        leading[wanted >> np.uint64(64 - SIEVE_BITS)] = True
        sieve = np.packbits(leading, bitorder="little")
        found = [np.zeros(0, np.int64)]
        for first in range(0, words.size if len(wanted) else 0, BATCH):
            some = words.between(slice(first, min(first + BATCH, words.size)))
            text = self._syllables.take(self._row[some.values])
            offsets = text.offsets[some.offsets].astype(np.int64)
            numbers = text.values.astype(np.int32)
            hits = _scan(numbers, offsets, self._codes, self._shifts, wanted.copy(), sieve)
            found.append(distinct(hits) + (first << 32))
        return Occurrences(*np.divmod(np.concatenate(found), 1 << 32))

    def meet(self, words: Rows) -> None:
        lacking = max(words.values.max(initial=0) + 1 - len(self._row), 0)
        self._row = np.append(self._row, np.full(lacking, -1, np.int32))
        new = distinct(words.values[self._row[words.values] < 0])
        numbers = self._numbers
        spelt = [
            [numbers.setdefault(one, len(numbers)) for one in _cut(word)] or [MARK]
            for word in self._spell(new)
        ]
        self._row[new] = self._syllables.size + np.arange(len(new))
        self._syllables = rows.concatenate([self._syllables, rows.from_lists(spelt)])
        added = list(numbers)[len(self._codes) :]
        self._codes = np.append(self._codes, np.fromiter(map(code_of, added), np.uint64))
        self._shifts = np.append(self._shifts, np.fromiter(map(shift_of, added), np.uint64))


def _cut(word: str) -> list[str]:
    return syllables(pieces.respaced(word))


@njit(cache=True, nogil=True)
def _scan(
    text: np.ndarray,
    offsets: np.ndarray,
    codes: np.ndarray,
    shifts: np.ndarray,
    wanted: np.ndarray,
    sieve: np.ndarray,
) -> np.ndarray:
    """Each hit, as the article's number above the code's. `sieve` has the codes' leading bits."""
    hits = []
    for article in range(len(offsets) - 1):
        first, last = offsets[article], offsets[article + 1]
        for start in range(first, last):
            if text[start] <= MARK:
                continue
            opens = start == first or text[start - 1] <= MARK
            code = np.uint64(0)
            for at in range(start, min(start + (LONGEST_CLAUSE if opens else LONGEST), last)):
                if text[at] == END:
                    break
                code = code * shifts[text[at]] + codes[text[at]]
                bit = np.int64(code >> np.uint64(64 - SIEVE_BITS))
                if sieve[bit >> 3] >> (bit & 7) & 1:
                    place = np.searchsorted(wanted, code)
                    if place < len(wanted) and wanted[place] == code:
                        hits.append(article << 32 | place)
    return np.array(hits, np.int64)
