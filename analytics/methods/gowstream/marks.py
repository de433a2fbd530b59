"""The places and figures that an article states. They tell one event from another like it."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from analytics.methods.gowstream.graphs import bags, word_key
from analytics.methods.gowstream.texts import FIGURE, Bags
from analytics.methods.rows import Rows
from analytics.text.keyword_keys import keyword_key, letters, listed
from analytics.text.places import HOME_PLACES, PLACES, SPELLINGS

NONE = -1
PROVINCE, COUNTRY = FIGURE + 1, FIGURE + 2
# The name after each of these nouns is a kind of its own: two passes differ, a pass and a ward not.
HEADS = listed("đèo, cầu, sông, núi, đảo, chợ, xã, phường, quốc lộ, sân bay, bão")
_KIND_AFTER = {letters(head): kind for kind, head in enumerate(HEADS, COUNTRY + 1)}
_STANDARD = {keyword_key(other): name for name, others in SPELLINGS.items() for other in others}
_EVERYWHERE = keyword_key("Việt Nam")
_CITY = re.compile(r"^TP[. ]+(?!HCM)")
_FIGURE = re.compile(r"(?!20\d\d$)\d[\d.,]+")  # not a year, a date or a single digit


def standard(word: str) -> str:
    """One spelling for a place that outlets write in several, such as Hồng Kông and Hong Kong."""
    return _STANDARD.get(keyword_key(word), word) if word[:1].isupper() else word


def marks_of(words: Rows, spellings: Sequence[str]) -> Bags:
    """The places and figures in each row of `words`, which holds positions in `spellings`."""
    read = np.array([_read(word) for word in spellings], np.int64).reshape(-1, 3)
    own_kind, kind_after, value = read[words.values].T
    by_head = np.where(words.places() == 0, NONE, np.roll(kind_after, 1))
    kinds = np.where((by_head != NONE) & (value != 0), by_head, own_kind)
    marked = np.flatnonzero(kinds != NONE)
    keys = kinds[marked] << 32 | value[marked]
    return bags(words.size, words.owners()[marked], keys, np.ones(len(keys)))


@lru_cache(maxsize=100_000)
def _read(word: str) -> tuple[int, int, int]:
    """The word's own kind, the kind that it gives a name after it, and its key if it is a name."""
    key = keyword_key(standard(_CITY.sub("", word)))
    if key in _KIND_AFTER:
        return NONE, _KIND_AFTER[key], 0
    if not (word[:1].isupper() or word[:1].isdigit()) or key == _EVERYWHERE:
        return NONE, NONE, 0
    if key in PLACES:
        return PROVINCE if key in HOME_PLACES else COUNTRY, NONE, word_key(key)
    return FIGURE if _FIGURE.fullmatch(word) else NONE, NONE, word_key(key)
