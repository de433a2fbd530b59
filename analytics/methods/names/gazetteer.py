"""Where a text has an entry of the lists of names, places and telling words."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from analytics.methods.keywords import codes
from analytics.methods.names.syllables import Look, Text
from analytics.text import known_names, places, provinces
from analytics.text.keyword_keys import letters

LONGEST = 10  # syllables
OPENING_CUES = 7  # the first lists of cues, whose words open a longer name or title


class Gazetteer(NamedTuple):
    codes: np.ndarray  # of the entries' letters, ascending
    groups: np.ndarray  # of each, from 1
    prefixes: np.ndarray  # the codes of every beginning of an entry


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
    return _of([listed["people"], listed["organisations"], sure, listed["things"]])


@cache
def towns() -> Gazetteer:
    return _of([provinces.landmarks(), *provinces.register()])


@cache
def cues() -> Gazetteer:
    return _of([map(letters, words) for words in known_names.cues().values()])


def _of(groups: Sequence[Iterable[str]]) -> Gazetteer:
    found: dict[int, int] = {}
    prefixes = set()
    for group, keys in enumerate(groups, start=1):
        for key in keys:
            code = 0
            for character in key:
                prefixes.add(code := (code * codes.BASE + ord(character)) % codes.MODULUS)
            found.setdefault(code, group)
    ordered = sorted(found)
    return Gazetteer(
        np.array(ordered, np.uint64),
        np.array([found[code] for code in ordered], np.uint64),
        np.array(sorted(prefixes), np.uint64),
    )


def matches(text: Text, gazetteer: Gazetteer, *, with_capital: bool) -> Matches:
    letters, shift, look = (text.facts[name] for name in ("letters", "shift", "look"))
    group, tag = np.zeros((2, len(look)), np.uint64)
    start = np.flatnonzero((look >= Look.LOWER) & codes.among(letters, gazetteer.prefixes))
    code, capital = letters[start], look[start] >= Look.LETTER
    for length in range(1, LONGEST + 1):
        last = start + length - 1
        hit = codes.among(code, gazetteer.codes) & (look[last] >= Look.FIGURE)
        if with_capital:
            hit &= capital
        first, groups = start[hit], gazetteer.groups[gazetteer.codes.searchsorted(code[hit])]
        for step in range(length):
            group[first + step] = groups
            tag[first + step] = 4 * groups + 2 * (step == 0) + (step == length - 1)
        # A sentence's end stops every entry, so this never passes the last syllable.
        following = last + 1
        code = code * shift[following] + letters[following]
        going = (look[following] >= Look.FIGURE) | (look[following] == Look.JOINER)
        going &= codes.among(code, gazetteer.prefixes)
        start, code = start[going], code[going]
        capital = capital[going] | (look[following[going]] >= Look.LETTER)
        if not len(start):
            break
    return Matches(group, tag)
