"""Keywords as 64-bit codes, so that NumPy can join, count and look them up without strings.

A code is a polynomial hash of a key's characters. The code of a phrase therefore follows from
those of its words, wherever the segmenter drew their boundaries.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

BASE = 0x9E3779B97F4A7C15
MODULUS = 1 << 64
_MASK = MODULUS - 1
_SCATTER = np.uint64(0xD6E8FEB86659FD93)


def code_of(key: str) -> int:
    code = 0
    for character in key:
        code = (code * BASE + ord(character)) & _MASK
    return code


def shift_of(key: str) -> int:
    """The factor in `code_of(a + key) == code_of(a) * shift_of(key) + code_of(key)`."""
    return _power(len(key))


@cache
def _power(exponent: int) -> int:
    return pow(BASE, exponent, MODULUS)


def code_set(keys: Iterable[str]) -> np.ndarray:
    return np.unique(np.fromiter(map(code_of, keys), np.uint64))


def within(groups: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Codes that are equal only within one article, source or other group."""
    return codes + groups.astype(np.uint64) * _SCATTER


def among(codes: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """Which codes are in `ordered`. A table of leading bits turns most away before any search."""
    bits = len(ordered).bit_length() + 4
    drop = np.uint64(64 - bits)
    sieve = np.zeros(1 << bits, bool)
    sieve[(ordered >> drop).view(np.int64)] = True
    found = sieve[(codes >> drop).view(np.int64)]
    maybe = codes[found]
    found[found] = ordered.take(ordered.searchsorted(maybe), mode="clip") == maybe
    return found


def look_up(table: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """The records of a table ordered by its "code" field; zeros for a code that it lacks."""
    found = np.zeros(len(codes), table.dtype)
    if len(table):
        order = np.argsort(codes)  # searching in order stays in the processor's cache
        found[order] = table.take(table["code"].searchsorted(codes[order]), mode="clip")
        found[found["code"] != codes] = 0
    return found


def distinct(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique` with its inverse, for small numbers such as words' ids. It sorts nothing."""
    present = np.bincount(ids) > 0
    return np.flatnonzero(present), (present.cumsum() - 1)[ids]


def tally(dtype: Any, codes: np.ndarray, **amounts: np.ndarray) -> np.ndarray:
    """A table for `look_up`, with each field's amounts summed by code."""
    distinct, index = np.unique(codes, return_inverse=True)
    table = np.zeros(len(distinct), dtype)
    table["code"] = distinct
    for field, amount in amounts.items():
        table[field] = np.bincount(index, amount, len(distinct))
    return table


def of_spans(code: np.ndarray, shift: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """The code of each stretch of a sequence, given its items' codes and shifts."""
    joined = code[start]
    longer, step = np.flatnonzero(end - start > 1), 1
    while len(longer):
        at = start[longer] + step
        joined[longer] = joined[longer] * shift[at] + code[at]
        longer, step = longer[at + 1 < end[longer]], step + 1
    return joined


def stretches(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each run of True starts and ends."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return edges[::2], edges[1::2]
