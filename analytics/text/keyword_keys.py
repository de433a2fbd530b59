"""What makes two pieces of text the same keyword."""

import re
from functools import lru_cache

from analytics.text.spelling import fold, normalise

# Names that only their capitals tell from an everyday word.
HOMOGRAPHS = ("AI", "Anh", "Áo", "Đức", "Hàn", "Nhật", "Pháp", "Ý", "Hòa Bình", "Thái Bình")

_SEPARATORS = re.compile(r"[^\w+#]+|_")


def syllables(text: str) -> list[str]:
    return " ".join(map(_spaced, text.split())).split()


@lru_cache(maxsize=100_000)
def _spaced(piece: str) -> str:
    folded = fold(piece)
    return folded if folded.isalpha() else _SEPARATORS.sub(" ", folded)


def letters(text: str) -> str:
    """The folded text without spaces and marks, on which outlets disagree: TP.HCM, ô tô."""
    return "".join(map(_spaced, text.split())).replace(" ", "")


_HOMOGRAPH_KEYS = {letters(name): name for name in HOMOGRAPHS}


def keyword_key(text: str) -> str:
    """The key of normalised text; empty if it has no letter or digit."""
    key = letters(text)
    name = _HOMOGRAPH_KEYS.get(key)
    if name and sum(map(str.isupper, text)) >= sum(map(str.isupper, name)):
        return name
    return key


def typed_keys(text: str) -> list[str]:
    """The keys that a reader may mean, likeliest first: few type the capitals of "AI"."""
    text = normalise(text)
    key = keyword_key(text)
    return list(dict.fromkeys([key, _HOMOGRAPH_KEYS.get(key, key), letters(text)]))


def listed(text: str) -> list[str]:
    """The entries of a comma-separated list."""
    return [" ".join(entry.split()) for entry in text.split(",") if entry.strip()]


def listed_keys(text: str) -> frozenset[str]:
    return frozenset(map(keyword_key, listed(text)))
