"""Cuts text into syllables, numbers, abbreviations and punctuation marks, in linear time."""

import re
from collections.abc import Iterator

from analytics.text.spelling import is_syllable

LONGEST_TOKEN = 200

_LATIN = [chr(code) for code in [*range(0x250), *range(0x1EA0, 0x1F00)]]
_UPPER = f"[{''.join(filter(str.isupper, _LATIN))}]"
_LOWER = f"[{''.join(filter(str.islower, _LATIN))}]"
_ABBREVIATION = "(?:TP|Tp|TX|TT|GS|PGS|TS|ThS|Ths|BS|KTS|LS|Mr|Mrs|Ms|Dr|St)"
# No group is possessive: before Python 3.11.5, one that fails can match for ever.
_TOKEN = re.compile(
    rf"""
    (?:https?://|www\.)\S*[\w/]
    | \w[\w.+-]{{0,63}}+@[\w-]++(?:\.[\w-]++)+
    | (?:{_ABBREVIATION}|{_UPPER})\.(?={_UPPER}{_LOWER})        # TP.Huế, H.Bình Chánh
    | {_ABBREVIATION}\.(?!\w)
    | \w++(?:
        (?: [-'’&]                                              # Covid-19, H'Hen, R&D
          | (?<=\d)[.,/:](?=\d)                                 # 1.200,5 and 2/9
          | (?:(?<={_UPPER})|(?<=Tp))\.(?=\d|{_UPPER}(?!{_LOWER}))   # TP.HCM, U.23
          | \.(?=(?:com|vn|net|org|gov|edu|info|io)\b)
        )\w++
      )*
    | \.{{2,}}
    | \S
    """,
    re.VERBOSE,
)


def tokens(text: str) -> Iterator[str]:
    """The tokens of normalised text. What exceeds LONGEST_TOKEN is no language, and is cut off."""
    for token in _TOKEN.findall(text):
        token = token[:LONGEST_TOKEN]
        left, hyphen, right = token.partition("-")
        if hyphen and _are_two_names(left, right):
            yield from (left, hyphen)
            yield from tokens(right)
        else:
            yield token


def _are_two_names(left: str, right: str) -> bool:
    """Whether a hyphen joins two names, as in `Nga-Ukraine`, and not one, as in `Coca-Cola`."""
    if not (left[:1].isupper() and right[:1].isupper()):
        return False
    return (is_syllable(left) and (len(left) > 1 or not left.isascii())) or (
        is_syllable(right) and not right.isascii()
    )
