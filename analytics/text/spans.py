"""Finds the pieces, sentences and words of a batch of text as spans of arrays, free of the GIL."""

import numpy as np
from numba import njit

from analytics.text.crf import table_size

MOST_SYLLABLES = 12

# What a token means for the limits of words and sentences.
ALONE = 1  # never part of a longer word
STOP = 2  # may end a sentence
CLOSER = 4  # a quote or bracket that belongs to the token before it
PAUSE = 8  # a comma or conjunction, which cannot begin a sentence
LOWER_CASE = 16
CAPITALISED = 32
FOREIGN = 64  # not a Vietnamese syllable
NUMBER = 128


@njit(cache=True, nogil=True)
def pieces(text: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Start and end of each run of bytes between spaces, and whether it begins a line."""
    most = len(text) // 2 + 1
    starts, ends = np.empty(most, np.int64), np.empty(most, np.int64)
    opens_line = np.empty(most, np.bool_)
    found, start, new_line = 0, 0, True
    for at in range(len(text) + 1):
        byte = text[at] if at < len(text) else 10
        if byte == 32 or 9 <= byte <= 13:
            if start < at:
                starts[found], ends[found], opens_line[found] = start, at, new_line
                found, new_line = found + 1, False
            start = at + 1
            new_line = new_line or 10 <= byte <= 13
    return starts[:found], ends[:found], opens_line[:found]


@njit(cache=True, nogil=True)
def distinct(
    values: np.ndarray, starts: np.ndarray, ends: np.ndarray, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Numbers equal spans alike. Returns each span's number, and each number's first span."""
    table = np.full(table_size(len(starts)), -1, np.int32)
    numbers, firsts = np.empty(len(starts), np.int32), np.empty(len(starts), np.int64)
    found, mask = 0, len(table) - 1
    for span in range(len(starts)):
        start, end, code = starts[span], ends[span], seed
        for at in range(start, end):
            code = (code ^ code >> 29 ^ values[at]) * 0x2545F4914F6CDD1D
        slot = code >> 32 & mask
        while table[slot] >= 0:
            first = firsts[table[slot]]
            if _equal(values, start, end, starts[first], ends[first]):
                break
            slot = (slot + 1) & mask
        if table[slot] < 0:
            table[slot], firsts[found] = found, span
            found += 1
        numbers[span] = table[slot]
    return numbers, firsts[:found]


@njit(cache=True, nogil=True)
def sentence_openings(roles: np.ndarray, opens_line: np.ndarray) -> np.ndarray:
    opens, stopped = opens_line.copy(), False
    for at, role in enumerate(roles):
        if stopped and not role & (STOP | CLOSER | PAUSE | LOWER_CASE):
            opens[at] = True
        stopped = bool(role & STOP) or (stopped and bool(role & CLOSER))
    return opens


@njit(cache=True, nogil=True)
def seams(roles: np.ndarray) -> np.ndarray:
    """The tokens that are unlike the one before: `dự World`, `Trump dọa`, `thua 1-2`."""
    unlike = np.zeros(len(roles), np.bool_)
    for at in range(1, len(roles)):
        left, right = roles[at - 1], roles[at]
        unlike[at] = (
            (left | right) & NUMBER != 0
            or (left & LOWER_CASE != 0 and right & CAPITALISED != 0)
            or (left & CAPITALISED != 0 and left & FOREIGN != 0 and right & LOWER_CASE != 0)
        )
    return np.flatnonzero(unlike)


@njit(cache=True, nogil=True)
def word_limits(continues: np.ndarray) -> np.ndarray:
    """The first token of each word, then the number of tokens."""
    limits, found = np.empty(len(continues) + 1, np.int64), 0
    for at in range(len(continues)):
        if not continues[at] or at - limits[found - 1] == MOST_SYLLABLES:
            limits[found] = at
            found += 1
    limits[found] = len(continues)
    return limits[: found + 1]


@njit(cache=True, nogil=True, inline="always")
def _equal(values: np.ndarray, start: int, end: int, other: int, other_end: int) -> bool:
    if end - start != other_end - other:
        return False
    at = 0
    while start + at < end and values[start + at] == values[other + at]:
        at += 1
    return start + at == end
