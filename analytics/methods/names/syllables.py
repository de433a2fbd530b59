"""Segmented articles as syllables, since the segmenter often misplaces the edge of a name."""

from array import array
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32

import numpy as np

from analytics.methods.ids import distinct
from analytics.methods.keywords.codes import code_of, shift_of
from analytics.methods.rows import Rows
from analytics.text import pieces
from analytics.text.keyword_keys import letters
from analytics.text.pieces import Shape

Spell = Callable[[np.ndarray], Sequence[str]]  # word ids to their text; id 0 ends a sentence


class Look(IntEnum):
    END = 0  # of a sentence
    MARK = 1
    COMMA = 2
    JOINER = 3  # may stand inside a name
    BRACKET = 4
    QUOTE = 5  # or another mark after which any word may have a capital
    FIGURE = 6
    NUMBER = 7
    LOWER = 8
    FOREIGN_LOWER = 9
    LETTER = 10  # this and those below have a capital
    CAPITAL = 11
    FOREIGN = 12
    ACRONYM = 13
    MIXED = 14  # "VinFast", "TP.HCM"
    MODEL = 15  # "U23"


_MARKS = {
    **dict.fromkeys(",", Look.COMMA),
    **dict.fromkeys("-–&", Look.JOINER),
    **dict.fromkeys("(", Look.BRACKET),
    **dict.fromkeys("\"“'‘:|", Look.QUOTE),
}
_SHAPES = {
    Shape.FIGURE: Look.FIGURE,
    Shape.NUMBER: Look.NUMBER,
    Shape.CAPITAL: Look.CAPITAL,
    Shape.FOREIGN: Look.FOREIGN,
}
SYLLABLE = [
    ("letters", "u8"),  # the code of its letters, for joining
    ("shift", "u8"),
    ("form", "u8"),  # whatever its case
    ("prefix", "u8"),  # these three are 0 for a Vietnamese syllable
    ("suffix", "u8"),
    ("ending", "u8"),
    ("size", "i4"),  # in letters
    ("look", "i4"),
]
_WORD = [("start", "i4"), ("size", "i4"), ("form", "u8")]


class Text(NamedTuple):
    """All the articles end to end, with an entry for each syllable or mark."""

    syllable: np.ndarray  # for `Syllables.texts`
    facts: np.ndarray  # of SYLLABLE
    article: np.ndarray
    word: np.ndarray  # the place of its word among all words
    word_forms: np.ndarray  # by that place; odd if the word is in the dictionary


class Syllables:
    """The table of syllables. It grows as it meets new words, so keep one for a whole run."""

    def __init__(self, spell: Spell) -> None:
        self.texts: list[str] = []
        self._spell = spell
        self._table = np.zeros(1024, SYLLABLE)
        self._ids: dict[str, int] = {}
        self._pool = array("i", [self._add("")])  # the syllables of each word that it has met
        self._words = np.array([(0, 1, 0)], _WORD)  # by word id

    def read(self, words: Rows) -> Text:
        self._learn(words.values)
        known = self._words.take(words.values)
        word = np.repeat(np.arange(len(known)), known["size"])
        skipped = known["start"] - known["size"].cumsum() + known["size"]
        syllable = np.frombuffer(self._pool, np.int32)[np.arange(len(word)) + skipped[word]]
        facts, forms = self._table.take(syllable), known["form"].copy()
        return Text(syllable, facts, words.owners()[word], word, forms)

    def _learn(self, words: np.ndarray) -> None:
        if (highest := words.max(initial=0)) >= len(self._words):
            self._words = np.append(self._words, np.zeros(highest + 1, _WORD))
        new, records = distinct(words[self._words["size"][words] == 0]), []
        for text in self._spell(new):
            form = 2 * crc32(letters(text).encode()) + (" " in text and pieces.in_dictionary(text))
            syllables = list(map(self._add, text.split(" ")))
            records.append((len(self._pool), len(syllables), form))
            self._pool.extend(syllables)
        self._words[new] = records

    def _add(self, text: str) -> int:
        if (syllable := self._ids.get(text)) is not None:
            return syllable
        syllable = self._ids[text] = len(self.texts)
        self.texts.append(text)
        if syllable == len(self._table):
            self._table = np.resize(self._table, 2 * syllable)
        bare, look = letters(text), _look(text)
        parts = (bare[:3], bare[-3:], bare[-2:]) if look >= Look.FOREIGN else ("", "", "")
        forms = (crc32(part.encode()) for part in (bare or text, *parts))
        self._table[syllable] = (code_of(bare), shift_of(bare), *forms, len(bare), look)
        return syllable


def _look(text: str) -> Look:
    shape = pieces.shape(text)
    if shape == Shape.MARK:
        return _MARKS.get(text, Look.MARK) if text else Look.END
    if shape == Shape.LOWER:
        return Look.LOWER if pieces.is_vietnamese(text) else Look.FOREIGN_LOWER
    if text.isupper() and len(text.rstrip(".")) == 1:
        return Look.LETTER
    if shape != Shape.ACRONYM and not (shape == Shape.FIGURE and text[0].isupper()):
        return _SHAPES[shape]
    if any(map(str.isdigit, text)):
        return Look.MODEL
    return Look.ACRONYM if text.isupper() else Look.MIXED
