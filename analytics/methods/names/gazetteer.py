"""Where a text has an entry of the lists of names, places and telling words."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numba import njit

from analytics.methods.keywords import codes
from analytics.methods.names.syllables import Look, Text
from analytics.text import known_names, places, provinces
from analytics.text.keyword_keys import letters

LONGEST = 10  # syllables
# Groups are numbered from 1, in the order of their lists.
PLACES, THINGS = 3, 4  # of `names`
LANDMARKS = 1  # of `towns`
TITLE_CUES = 2  # the first lists of cues, which hold people's titles
OPENING_CUES = 7  # the first lists of cues, whose words open a longer name or title

_SCATTER = np.uint64(codes.BASE)


class Gazetteer(NamedTuple):
    """A hash table of every beginning of every entry."""

    codes: np.ndarray  # of its letters; 0 in an empty slot
    groups: np.ndarray  # 0 unless it is a whole entry


class Matches(NamedTuple):
    """For each syllable, the longest entry that covers it."""

    group: np.ndarray  # 0 for none
    tag: np.ndarray  # the group, and whether the entry begins here and ends here


@cache
def names() -> Gazetteer:
    listed = {
        group: [letters(name) for name in known_names.names(group)]
        for group in ("people", "organisations", "regions", "abroad", "things")
    }
    sure = [*map(letters, places.PLACES), *listed["regions"], *listed["abroad"]]
    return of([listed["people"], listed["organisations"], sure, listed["things"]])


@cache
def towns() -> Gazetteer:
    return of([provinces.landmarks(), *provinces.register()])


@cache
def cues() -> Gazetteer:
    return of([map(letters, words) for words in known_names.cues().values()])


def of(groups: Sequence[Iterable[str]]) -> Gazetteer:
    found: dict[int, int] = {}
    for group, keys in enumerate(groups, start=1):
        for key in keys:
            code = 0
            for character in key:
                found.setdefault(code := (code * codes.BASE + ord(character)) % codes.MODULUS, 0)
            found[code] = found[code] or group
    size = 4 << len(found).bit_length()
    table = Gazetteer(np.zeros(size, np.uint64), np.zeros(size, np.uint8))
    _fill(table, np.array(list(found), np.uint64), np.array(list(found.values())))
    return table


def matches(text: Text, gazetteer: Gazetteer, *, with_capital: bool) -> Matches:
    group, tag = _match(text.facts, gazetteer, with_capital)
    return Matches(group, tag)


@njit(cache=True, nogil=True)
def _slot(table: Gazetteer, code: np.uint64) -> int:
    """Where the code is, or else where it would go."""
    mask = len(table.codes) - 1
    slot = np.int64(code * _SCATTER >> np.uint64(40)) & mask
    while table.codes[slot] and table.codes[slot] != code:
        slot = (slot + 1) & mask
    return int(slot)


@njit(cache=True, nogil=True)
def _fill(table: Gazetteer, prefixes: np.ndarray, groups: np.ndarray) -> None:
    for n in range(len(prefixes)):
        slot = _slot(table, prefixes[n])
        table.codes[slot], table.groups[slot] = prefixes[n], groups[n]


@njit(cache=True, nogil=True)
def _match(facts: np.ndarray, table: Gazetteer, with_capital: bool) -> np.ndarray:
    found, longest = np.zeros((2, len(facts)), np.uint64), np.zeros(len(facts), np.int64)
    for start in range(len(facts)):
        code, wanted = np.uint64(0), not with_capital
        # A sentence's end stops every entry, so this never passes the last syllable.
        for last in range(start, start + LONGEST):
            look = facts[last].look
            if look == Look.JOINER and last > start:
                continue
            code = code * facts[last].shift + facts[last].letters
            slot = _slot(table, code)
            if look < (Look.LOWER if last == start else Look.FIGURE) or not table.codes[slot]:
                break
            wanted |= look >= Look.LETTER
            group = table.groups[slot] * wanted
            for at in range(start, last + 1 if group else 0):
                if last - start >= longest[at]:
                    longest[at], found[0, at] = last - start, group
                    found[1, at] = 4 * group + 2 * (at == start) + (at == last)
    return found
