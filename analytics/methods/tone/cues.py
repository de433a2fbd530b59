"""A title and a lead as cues: their words, and their syllables alone and in pairs.

The title's cues count a second time, apart, since it says most about the tone. Unlike a category,
a tone also lies in common words and in punctuation, so no cue is weighed by its rarity.
"""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from analytics.methods import rows
from analytics.methods.categories.features import Texts
from analytics.text.spelling import fold

MIX = np.uint32(0x9E3779B1)
AS_WRITTEN, IN_TITLE = np.uint32(1), np.uint32(2)  # added to a code, to keep the kinds apart
TITLE_LENGTH, WHOLE_LENGTH = 0.6, 0.8  # of the two parts of a text's vector
FEWEST_CUES = 16  # a part with fewer stays shorter, since a word or two say little


class Cues(NamedTuple):
    """An entry for each distinct cue of each text."""

    size: int
    text: np.ndarray
    code: np.ndarray
    value: np.ndarray
    words: np.ndarray  # the numbers of the words in which the cue starts and ends

    def vectors(self, known: np.ndarray) -> csr_array:
        """A row a text, and a column for each of the ascending `known` codes."""
        columns, found = self.places_in(known)
        cells = self.text[found], columns[found]
        return csr_array((self.value[found], cells), shape=(self.size, len(known)))

    def places_in(self, known: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where each cue stands among the ascending `known` codes, and whether it is there."""
        order = self.code.argsort()  # a search for ascending codes is several times faster
        columns = np.empty_like(order)
        columns[order] = known[:-1].searchsorted(self.code[order])
        return columns, known[columns] == self.code


def read(texts: Texts, title_lengths: np.ndarray) -> Cues:
    """`title_lengths` counts the words, and ends of sentences, of each text's title."""
    numbers, owners = texts.numbers.values, texts.numbers.owners()
    in_title = texts.numbers.places() < title_lengths[owners]
    spellings = ["", *texts.words]
    syllables = rows.from_lists([_syllables(word) for word in spellings]).take(numbers)
    alone, ends = syllables.values.astype(np.uint32), syllables.owners()
    # Every text closes with a sentence's end, so the one before a text marks its start.
    pairs, starts = (np.roll(alone, 1) + 1) * MIX * MIX + alone * MIX, np.roll(ends, 1)
    written = np.array([crc32(word.encode()) for word in spellings], np.uint32) + AS_WRITTEN

    def part(code: np.ndarray, spans: np.ndarray, length: float) -> tuple[np.ndarray, ...]:
        text = owners[spans[:, 1]]
        _, firsts = np.unique(text.astype(np.int64) << 32 | code, return_index=True)
        text = text[firsts]
        value = (length / np.sqrt(np.bincount(text).clip(min=FEWEST_CUES)[text])).astype(np.float32)
        return text, code[firsts], value, numbers[spans[firsts]]

    codes, spans = np.r_[alone, pairs], np.r_[np.c_[ends, ends], np.c_[starts, ends]]
    titled, each = in_title[spans[:, 1]], np.arange(len(numbers))
    title = part(codes[titled] + IN_TITLE, spans[titled], TITLE_LENGTH)
    whole = part(np.r_[codes, written[numbers]], np.r_[spans, np.c_[each, each]], WHOLE_LENGTH)
    return Cues(texts.numbers.size, *map(np.concatenate, zip(title, whole, strict=True)))


@lru_cache(maxsize=100_000)
def _syllables(word: str) -> tuple[int, ...]:
    """Hashes each syllable. Numbers of one length are alike."""
    parts = ("0" * len(part) if part.isdecimal() else part for part in fold(word).split())
    return tuple(crc32(part.encode()) >> 1 for part in parts) or (0,)
