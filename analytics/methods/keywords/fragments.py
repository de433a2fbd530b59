"""Learns which phrases are pieces of something longer, as "bán kết lượt" is of "bán kết lượt về".

A whole phrase has all sorts of neighbours, and often stands at the edge of a clause. A fragment has
the same one or two on one side, or always needs a word there, as "bầu giữ chức" needs an office.
"""

import numpy as np

from analytics.methods.keywords import codes
from analytics.methods.keywords.mentions import Kind, Mentions
from analytics.methods.keywords.reading import Text
from analytics.methods.keywords.terms import Is
from analytics.text.pieces import Shape

MIN_USES = 4
NUMBERED_SHARE = 0.2
# The chance that two of its uses have the same neighbour.
SAME_AFTER, SAME_BEFORE = 0.45, 0.6
SAME_STOP_WORD_BEFORE = 0.9  # "vụ" or "bị" can come before a whole phrase nearly always
SAME_AFTER_CAPITAL = 0.9  # "Trung tâm Pháp" always goes on with "y"
# The share of its uses in which a whole phrase ends a clause, and begins one. More is asked of a
# long one, since its words are keywords anyway.
LONG_SYLLABLES = 4
ENDS, LONG_ENDS = 0.15, 0.3
BEGINS, LONG_BEGINS = 0.08, 0.25


def learn(text: Text, found: Mentions, words: np.ndarray) -> np.ndarray:
    """The codes of the fragments. `words` are whole whatever their neighbours."""
    several = (found.end - found.start > 1) | (text.column("syllables")[found.start] > 1)
    found = found.where(several & _is_doubtful(found) & ~codes.among(found.code, words))
    found = found.where((found.end - found.start > 1) | ~text.has(Is.IN_DICTIONARY)[found.start])
    distinct, index, uses = np.unique(found.code, return_inverse=True, return_counts=True)
    numbers = (text.shape == Shape.NUMBER) | (text.shape == Shape.FIGURE)
    neighbour = np.where(numbers, 1, text.letters)

    def sameness(at: np.ndarray, counted: np.ndarray) -> np.ndarray:
        pairs = codes.within(index, neighbour[at])[counted]
        _, first, count = np.unique(pairs, return_index=True, return_counts=True)
        same = np.bincount(index[counted][first], count * (count - 1), len(distinct))
        return same / np.maximum(uses * (uses - 1), 1)

    before, after = found.start - 1, found.end
    wordlike, stops = text.shape > Shape.MARK, text.has(Is.GRAMMAR | Is.VAGUE | Is.GENERIC)
    closed = (text.shape[after - 1] >= Shape.CAPITAL) | text.has(Is.NAME)[after - 1]
    closed |= numbers[after - 1]  # "bão Bualoi" and "quốc lộ 1" end where they should
    # A number completes "nhiệm kỳ", but only dates "Quả bóng vàng".
    numbered = np.bincount(text.term, np.roll(numbers, -1)) / np.bincount(text.term).clip(1)
    closed |= numbers[after] & (numbered[text.term[after - 1]] < NUMBERED_SHARE)
    unsure = ~text.has(Is.NUMBERED)[found.start]  # "khóa XVI" is whole after "Quốc hội" too
    is_fragment = sameness(after, wordlike[after] & ~closed) >= SAME_AFTER
    is_fragment |= sameness(before, (wordlike & ~stops & ~numbers)[before] & unsure) >= SAME_BEFORE
    is_fragment |= sameness(before, stops[before] & unsure) >= SAME_STOP_WORD_BEFORE
    cut = (text.shape[after - 1] == Shape.CAPITAL) & (text.shape[after] == Shape.LOWER)
    is_fragment |= sameness(
        after, cut & (text.column("syllables")[after] == 1) & ~stops[after]
    ) >= (SAME_AFTER_CAPITAL)
    for at_edge, needed in _edges(text, found, closed):
        is_fragment |= np.bincount(index, at_edge - needed, len(distinct)) < 0
    return distinct[is_fragment & (uses >= MIN_USES)]


def demoted(found: Mentions, fragments: np.ndarray) -> Mentions:
    piece = _is_doubtful(found) & codes.among(found.code, fragments)
    return found._replace(kind=np.where(piece, Kind.UNLISTED, found.kind).astype(np.int8))


def _edges(text: Text, found: Mentions, closed: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each side: which mentions need no word there, and how often a whole phrase does not."""
    before, last, after = found.start - 1, found.end - 1, found.end
    syllables = text.column("syllables").cumsum()
    is_long = syllables[last] - syllables[before] >= LONG_SYLLABLES
    pause, name = (text.shape == Shape.MARK) | text.has(Is.GRAMMAR), text.has(Is.NAME)
    # A name may follow a whole noun, as in "tay vợt Thùy Linh".
    ends = closed | pause[after] | (name[after] & ~is_long)
    begins = ((text.shape < Shape.LOWER) | pause | text.has(Is.VAGUE | Is.GENERIC))[before]
    begins |= (text.shape[found.start] > Shape.LOWER) | (name & (text.shape != Shape.ACRONYM))[last]
    return [
        (ends, np.where(is_long, LONG_ENDS, ENDS)),
        (begins, np.where(is_long, LONG_BEGINS, BEGINS)),
    ]


def _is_doubtful(found: Mentions) -> np.ndarray:
    """Which mentions may be fragments. Names get their edges from capitals or the tagger."""
    return np.isin(found.kind, (Kind.WORD, Kind.PHRASE, Kind.HEADED)) & (found.term < 0)
