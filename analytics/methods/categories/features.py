"""Texts as TF-IDF vectors of words, of pairs of syllables and of opening words.

A feature is known by a hash of its text, so a model needs no installation's word ids.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numba import njit
from scipy.sparse import csr_array, vstack

from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.text.spelling import fold

HEAD_WORDS = 45  # about a title and a lead
MOST_WORDS = 1000  # the rest of a text is not read
MOST_FEATURES = 300_000
AT_ONCE = 1000  # texts; weighing needs about 30 KB for a long one

# Slots come in runs of 2**20: one for words as written, one for opening words, four for pairs.
RUN = 1 << 20
FIRST_PAIR, SLOTS = 2 * RUN, 6 * RUN
KIND_WEIGHTS = np.array([0.75, 0.26, 0.6], np.float32)
IDF_POWER = 1.2


class Texts(NamedTuple):
    """Each row is a text: n for `words[n - 1]`, and 0 after a sentence."""

    words: Sequence[str]
    numbers: Rows

    def take(self, places: np.ndarray) -> "Texts":
        return Texts(self.words, self.numbers.take(places))


class Counts(NamedTuple):
    slots: Rows  # each text's distinct features
    times: np.ndarray
    word: np.ndarray  # the number of the word at which the feature first ends
    lengths: np.ndarray  # the words read of each text

    def between(self, texts: slice) -> "Counts":
        own = slice(*self.slots.offsets[[texts.start, texts.stop]])
        return Counts(
            self.slots.between(texts), self.times[own], self.word[own], self.lengths[texts]
        )


class Space(NamedTuple):
    """The features that a model knows."""

    slots: np.ndarray
    idf: np.ndarray  # one more at the end, for every unknown feature

    @classmethod
    def of(cls, counts: Counts, below: int = SLOTS) -> "Space":
        """The space of the features that are found in two texts or more."""
        df = np.bincount(counts.slots.values)[:below]
        slots = np.flatnonzero(df >= 2)
        slots = np.sort(slots[np.argsort(-df[slots], kind="stable")[:MOST_FEATURES]])
        idf = (1 + np.log(counts.slots.size / np.append(df[slots], 1))) ** IDF_POWER
        return cls(slots.astype(np.int32), idf.astype(np.float32))

    def vectors(self, counts: Counts) -> csr_array:
        size = counts.slots.size
        if size > AT_ONCE:
            parts = (slice(n, min(n + AT_ONCE, size)) for n in range(0, size, AT_ONCE))
            return vstack([self.vectors(counts.between(part)) for part in parts], format="csr")
        columns, values = self._weigh(counts)
        known = np.flatnonzero(columns >= 0)
        offsets = known.searchsorted(counts.slots.offsets).astype(np.int32)
        return csr_array((values[known], columns[known], offsets), shape=(size, len(self.slots)))

    def deciding_words(self, text: Texts, weights: np.ndarray, n: int = 8) -> list[str]:
        """The words of one text that add most to its product with `weights`."""
        counts = count(text)
        columns, values = self._weigh(counts)
        known = columns >= 0
        credits = np.bincount(counts.word[known], values[known] * weights[columns[known]])
        totals: Counter[str] = Counter()
        spellings: dict[str, str] = {}
        for number in np.flatnonzero(credits).tolist():
            if any(map(str.isalpha, word := text.words[number - 1])):
                totals[spellings.setdefault(fold(word), word)] += credits[number]
        best = totals.most_common(n)
        return [word for word, credit in best if credit > max(0, best[0][1] / 10)]

    def _weigh(self, counts: Counts) -> tuple[np.ndarray, np.ndarray]:
        column_of = np.full(SLOTS, -1, np.int32)
        column_of[self.slots] = np.arange(len(self.slots))
        columns = column_of[counts.slots.values]
        values = (1 + np.log(counts.times, dtype=np.float32)) * self.idf[columns]
        # Unknown features count towards the length, so that a strange text stays near zero.
        kinds = np.minimum(counts.slots.values // RUN, 2)
        parts = 3 * counts.slots.owners() + kinds
        lengths = np.sqrt(np.bincount(parts, values * values)).astype(np.float32)
        return columns, values * KIND_WEIGHTS[kinds] / lengths[parts]


def segmented(articles: Sequence[tuple[str, str, str]]) -> Texts:
    """Segments articles, each given as its title, lead and body."""
    from analytics.text.segmentation import segment_packed

    numbering: dict[str, int] = {}
    parts = []
    for start in range(0, len(articles), 1000):
        texts = [text[: 20 * MOST_WORDS] for a in articles[start : start + 1000] for text in a]
        words, offsets, numbers = segment_packed(texts)
        renumbered = np.array([0, *(numbering.setdefault(w, len(numbering) + 1) for w in words)])
        parts.append(rows.from_lengths(np.diff(offsets[::3]), renumbered[numbers]))
    return Texts(list(numbering), rows.concatenate(parts))


def count(texts: Texts, most_words: int = MOST_WORDS) -> Counts:
    is_used = np.bincount(texts.numbers.values, minlength=len(texts.words) + 1)[1:].tolist()
    spelt = (_hashes(word) if used else () for word, used in zip(texts.words, is_used, strict=True))
    hashes = rows.from_lists([(0, 0, 0), *spelt])
    lengths = np.minimum(texts.numbers.lengths(), most_words)
    room = int(hashes.lengths()[texts.numbers.values].sum())
    offsets = np.zeros(len(lengths) + 1, np.int64)
    slots, times, word = (np.empty(room, np.int32) for _ in range(3))
    scratch = np.zeros(SLOTS, np.int32)
    _count(texts.numbers.offsets, texts.numbers.values.copy(), lengths, *hashes, scratch,
           offsets, slots, times, word)  # fmt: skip
    end = offsets[-1]
    return Counts(Rows(offsets, slots[:end]), times[:end], word[:end], lengths)


@lru_cache(maxsize=100_000)
def _hashes(word: str) -> tuple[int, ...]:
    """Hashes the word as written, its folded form, and each syllable. Punctuation has 0."""
    folded = fold(word) if word.isalnum() or any(map(str.isalnum, word)) else ""
    return tuple([crc32(part.encode()) >> 1 for part in (word, folded, *(folded.split() or [""]))])


@njit(cache=True, nogil=True)
def _count(
    starts: np.ndarray,
    numbers: np.ndarray,
    lengths: np.ndarray,
    hash_starts: np.ndarray,
    hashes: np.ndarray,
    after_place_of: np.ndarray,
    offsets: np.ndarray,
    slots: np.ndarray,
    times: np.ndarray,
    word: np.ndarray,
) -> None:
    size = 0
    for text in range(len(lengths)):
        syllable = np.int64(0)
        for position in range(lengths[text]):
            number = numbers[starts[text] + position]
            for kind in range(hash_starts[number + 1] - hash_starts[number]):
                code = np.int64(hashes[hash_starts[number] + kind])
                slot = kind * RUN + code % RUN
                if kind >= 2:
                    previous, syllable = syllable, code
                    if previous == 0:
                        continue
                    slot = FIRST_PAIR + (previous * 1_000_003 + code) % (SLOTS - FIRST_PAIR)
                if code == 0 or (kind == 1 and position >= HEAD_WORDS):
                    continue
                if after_place_of[slot] <= offsets[text]:
                    slots[size], times[size], word[size] = slot, 0, number
                    size += 1
                    after_place_of[slot] = size
                times[after_place_of[slot] - 1] += 1
        offsets[text + 1] = size
