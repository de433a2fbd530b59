"""The names in a batch of segmented articles."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from analytics.methods.keywords.named import as_named
from analytics.methods.keywords.reading import Named
from analytics.methods.names import crf, in_article, mending, tagger
from analytics.methods.names.in_article import Spelling
from analytics.methods.names.syllables import Look, Spell, Syllables, Text
from analytics.methods.rows import Rows

LONGEST_TEXT = 150  # characters

_OPEN_BRACKET = re.compile(r" ?\([^)]*$")
_SPACE_TO_DROP = re.compile(
    r" (?=[,.)])|(?<=\() |(?<=\b[A-ZĐ]\.) |(?<=\bT[PpX]\.) |(?<=\.) (?=[a-z])"
)


class Mentions(NamedTuple):
    """Names in reading order. Article i has those from `offsets[i]` to `offsets[i + 1]`."""

    offsets: np.ndarray
    start: np.ndarray  # in letters and digits since the article began
    end: np.ndarray
    written: list[Spelling]
    fullest: list[Spelling]  # in the same article


class Reader:
    """Finds articles' names. It remembers the words that it has met, so keep one for a run."""

    def __init__(self, spell: Spell, model: crf.Model | None = None) -> None:
        self.syllables = Syllables(spell)
        self._model = model or tagger.shipped()
        self._spellings: dict[tuple[bytes, int], tuple[Spelling, int]] = {}

    def read(self, words: Rows) -> Mentions:
        # The last syllable must end a sentence, also when every article is empty.
        ended = Rows(np.append(words.offsets, len(words.values) + 1), np.append(words.values, 0))
        text = self.syllables.read(ended)
        spans = mending.in_context(text, tagger.spans(text, tagger.label(text, self._model)))
        spelt = self._spelt(text, spans)
        spans = spans._replace(start=spans.start + np.array([head for _, head in spelt], int))
        written, article = [spelling for spelling, _ in spelt], text.article[spans.start]
        offsets = article.searchsorted(np.arange(words.size + 1))
        look = text.facts["look"]
        bracketed = (look[spans.start - 1] == Look.BRACKET) & (look[spans.end] == Look.MARK)
        bracketed &= spans.start == np.roll(spans.end, 1) + 1
        brackets: dict[int, list[int]] = {}
        for place in np.flatnonzero(bracketed).tolist():
            brackets.setdefault(article[place], []).append(place - offsets[article[place]])
        fullest = []
        for number, (first, last) in enumerate(pairwise(offsets.tolist())):
            fullest += in_article.fullest(written[first:last], brackets.get(number, ()))
        letters = np.append(0, text.facts["size"].cumsum())
        origin = letters[text.article.searchsorted(article)]
        start, end = letters[spans.start] - origin, letters[spans.end] - origin
        return Mentions(offsets, start, end, written, fullest)

    def named(self, words: Rows, meant: Callable[[Spelling], Spelling] = lambda own: own) -> Named:
        """The names of articles that are not stored, in the form that their keywords need."""
        read = self.read(words)
        names = list(map(meant, read.fullest))
        article = np.repeat(np.arange(words.size), np.diff(read.offsets))
        return as_named(article, read.start, read.end, np.arange(len(names)), names)

    def _spelt(self, text: Text, spans: tagger.Spans) -> list[tuple[Spelling, int]]:
        """Each span's spelling, and how many of its first syllables that leaves out."""
        packed, size, found = text.syllable.tobytes(), text.syllable.itemsize, []
        for start, end, kind in zip(*(column.tolist() for column in spans), strict=True):
            key = packed[start * size : end * size], kind
            if key not in self._spellings:
                spaced = " ".join([self.syllables.texts[n] for n in text.syllable[start:end]])
                spelt = _OPEN_BRACKET.sub("", _SPACE_TO_DROP.sub("", spaced)[:LONGEST_TEXT])
                head = mending.head_syllables(spelt, kind)
                spelt = spelt.split(" ", head)[-1]
                self._spellings[key] = Spelling(spelt, int(mending.kind_of(spelt, kind))), head
            found.append(self._spellings[key])
        return found
