"""Texts as their syllables and pairs of syllables, hashed so that no vocabulary has to ship."""

import re
from array import array
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.text.spelling import fold

BITS = 17
TERMS = 1 << BITS
LONGEST_TEXT = 400  # characters
MIX = np.uint32(0x9E3779B1)

_TOKEN = re.compile(r"\w+|[?!:,…'‘\"“]")


def terms(texts: Sequence[str]) -> Rows:
    """Each text's distinct terms, ascending. Its start and its end count as syllables."""
    packed = [_codes(text[:LONGEST_TEXT]) for text in texts]
    codes = np.frombuffer(b"".join(packed), np.uint32)
    owners = np.repeat(np.arange(len(texts)), [len(row) // codes.itemsize for row in packed])
    inside = owners[:-1] == owners[1:]
    pairs = (codes[:-1] * MIX + codes[1:])[inside]
    hashed = np.concatenate([codes, pairs]) * MIX >> np.uint32(32 - BITS)
    held = np.sort(np.concatenate([owners, owners[1:][inside]]) << BITS | hashed)
    held = held[np.diff(held, prepend=-1) > 0]
    return rows.from_lengths(np.bincount(held >> BITS, minlength=len(texts)), held & TERMS - 1)


def unit_values(held: Rows, rarity: np.ndarray) -> np.ndarray:
    """Each term's rarity, scaled so that each row is a vector of length 1."""
    values, owners = rarity[held.values].astype(np.float32), held.owners()
    lengths = np.sqrt(np.bincount(owners, values**2, held.size))
    return values / np.maximum(lengths, 1e-6)[owners]


@lru_cache(maxsize=4000)  # a headline's candidates are each read several times
def _codes(text: str) -> bytes:
    return array("I", map(_code, ["^", *_TOKEN.findall(text.lower()), "$"])).tobytes()


@lru_cache(maxsize=50_000)
def _code(token: str) -> int:
    """Numbers of one length are one token."""
    return crc32(("0" * len(token) if token.isdecimal() else fold(token)).encode())
