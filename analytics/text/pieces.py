"""Cuts a segmenter's word into pieces that are each of one shape.

The segmenter glues a name to its neighbour one time and not the next ("bão Bualoi"), so names
are put together again from single capitalised syllables.
"""

import re
from enum import IntEnum
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from analytics.text.keyword_keys import letters, listed_keys
from analytics.text.spelling import is_syllable, place_tone


class Shape(IntEnum):
    MARK = 0  # punctuation
    FIGURE = 1  # a date, score, quantity or address; someone's initials
    NUMBER = 2  # a short whole number, which may end a name
    LOWER = 3  # "thủ tướng"
    TITLED = 4  # "Thủ tướng"
    CAPITAL = 5  # one Vietnamese syllable: "Nội"
    FOREIGN = 6  # "Kirk"
    ACRONYM = 7  # "AI", "iPhone", "U23": a name wherever it stands


class Belief(IntEnum):
    """What it takes for a part of a word or name to be a keyword of its own."""

    SURE = 0  # "Việt Nam" in "U23 Việt Nam"
    LIKELY = 1  # unless the corpus never has it alone: "Kirk", but not "League"
    POSSIBLE = 2  # if the corpus often has it alone
    IN_ARTICLE = 3  # if this article has it alone


LONGEST_WORD = 6
CLASSIFIERS = listed_keys("cơn, chiếc, trận, vụ, đợt, cuộc, ngôi, căn, siêu")

# Unaccented spellings that have the form of a syllable but are not Vietnamese: Pep, Lyon, Aeon.
_FOREIGN_LOOK = re.compile(r"(?:[ckpt]|ch)$|[iy]o|ae|e[aei]|oo|(?:eo|ie|a[iou]|ou)[a-z]")
_INITIALS = re.compile(r"(?:\w{1,2}\.)+\w{0,2}|\w\.\w\.\w+")
_ADDRESS = re.compile(r"[@/]|\.(?:vn|com|net|org)\b", re.IGNORECASE)
_CITY_PREFIX = re.compile(r"\b(TP|Tp|TX|TS|BS|GS|[HPQ](?=\.\w[^\W\dA-Z]))\.(?=\w)")
_AGE_GROUP = re.compile(r"\bU\. ?(?=\d\d\b)")  # U.23
_MODEL = re.compile(r"[A-Za-zĐ0-9.+-]+")
_GENERATION = re.compile(r"[3-6]G|[2-4]D|[48]K")


def respaced(word: str) -> str:
    """The word as its pieces spell it: "TP HCM" for "TP.HCM", and "U23" for "U. 23"."""
    return _CITY_PREFIX.sub(r"\1 ", _AGE_GROUP.sub("U", word)) if "." in word else word


def cut(word: str) -> list[str]:
    pieces: list[str] = []
    plain: list[str] = []  # lower-case syllables, perhaps after a capitalised one
    for syllable in respaced(word).split():
        kind = shape(syllable)
        if kind != Shape.LOWER:
            pieces += _plain_words(plain, after_name=bool(pieces))
            plain = []
        if kind in (Shape.LOWER, Shape.CAPITAL):
            plain.append(syllable)
        else:
            pieces.append(syllable)
    return pieces + _plain_words(plain, after_name=bool(pieces))


def _plain_words(syllables: list[str], after_name: bool) -> list[str]:
    text = " ".join(syllables)
    if len(syllables) < 2:
        return syllables
    loose = after_name and text[0].isupper()  # the "Nội mưa" of "Hà Nội mưa"
    if len(syllables) > LONGEST_WORD:
        return syllables
    if in_dictionary(text):
        return [text]
    if loose or letters(syllables[0]) in CLASSIFIERS:
        return [syllables[0], *_plain_words(syllables[1:], after_name=False)]
    # The glue of "học trí tuệ" would hide "trí tuệ nhân tạo". Real compounds return as phrases.
    for size in range(len(syllables) - 1, 1, -1):
        if in_dictionary(last := " ".join(syllables[-size:])):
            return [*_plain_words(syllables[:-size], after_name=False), last]
        if in_dictionary(first := " ".join(syllables[:size])):
            return [first, *_plain_words(syllables[size:], after_name=False)]
    return [text]


def parts(word: str) -> list[tuple[str, Belief]]:
    """The syllables that the segmenter may have glued into this word, if no dictionary has it."""
    syllables = word.lower().split()
    if len(syllables) < 2 or in_dictionary(word):
        return []
    return [(syllable, Belief.POSSIBLE) for syllable in syllables]


@lru_cache(maxsize=50_000)
def shape(piece: str) -> Shape:
    if not any(map(str.isalnum, piece)):
        return Shape.MARK
    if " " in piece:
        return Shape.TITLED if piece[0].isupper() else Shape.LOWER
    if piece[0].isdigit():
        if _GENERATION.fullmatch(piece):
            return Shape.ACRONYM
        whole = piece.isdigit() and len(piece) <= 4 and piece[0] != "0"
        return Shape.NUMBER if whole else Shape.FIGURE
    if len(piece) > 30 or not piece[0].isalpha() or _ADDRESS.search(piece):
        return Shape.FIGURE
    if any(map(str.isdigit, piece)):
        return Shape.ACRONYM if _MODEL.fullmatch(piece) else Shape.FIGURE
    if piece == piece.lower():
        return Shape.LOWER
    if _INITIALS.fullmatch(piece) and piece not in ("TP.", "Tp."):
        return Shape.FIGURE
    if piece[1:] == piece[1:].lower():
        return Shape.CAPITAL if is_vietnamese(piece) else Shape.FOREIGN
    shouted = not piece.isascii() and is_vietnamese(piece)
    return Shape.CAPITAL if shouted else Shape.ACRONYM


def is_vietnamese(syllable: str) -> bool:
    return is_syllable(syllable) and not (
        syllable.isascii() and _FOREIGN_LOOK.search(syllable.lower())
    )


def in_dictionary(text: str) -> bool:
    text = text.lower()
    return text in _dictionary() or " ".join(map(_respelt, text.split())) in _dictionary()


@lru_cache(maxsize=50_000)
def _respelt(syllable: str) -> str:
    return place_tone(syllable, on_glide=False)


def set_phrases() -> list[str]:
    """The dictionary's long entries, which the segmenter mostly cuts: "trí tuệ nhân tạo"."""
    return [entry for entry in _dictionary() if entry.count(" ") in (2, 3)]


@cache
def _dictionary() -> frozenset[str]:
    """The common words of underthesea's word list, read without the cost of importing it."""
    path = distribution("underthesea").locate_file("underthesea/corpus/data/Viet74K.txt")
    entries = Path(str(path)).read_text(encoding="utf-8").splitlines()
    return frozenset(entry for entry in entries if entry.islower())
