"""Which of several keywords for one event to show."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from analytics.text.event_words import KINDS
from analytics.text.pieces import is_vietnamese
from analytics.text.spelling import fold

TELLING_PLACES = 6  # a keyword among an article's first few says what the article is about


def name_weight(keyword: str) -> int:
    """2 for a name, else 1. Names say who and where, which "tấn công" does not."""
    return 1 if keyword.islower() else 2


def stands_alone(keyword: str) -> bool:
    """Whether it tells a reader something by itself.

    A lone syllable seldom does, unless it is a name or a kind of event. Words that lead up to an
    institution are the middle of a sentence.

    >>> [stands_alone(text) for text in ("quốc", "bão", "Nga", "futsal", "quốc tang")]
    [False, True, True, True, True]
    >>> [stands_alone(text) for text in ("trình Hội nghị Trung ương", "sân bay Long Thành")]
    [False, True]
    """
    words = keyword.split()
    if len(words) > 1:
        has_institution = any(a.istitle() and b.islower() for a, b in pairwise(words))
        return not (words[0].islower() and has_institution)
    return keyword in KINDS or not (keyword.islower() and is_vietnamese(keyword))


def names_an_event(keyword: str) -> bool:
    """Whether it is a kind of event and its name or number.

    >>> [names_an_event(text) for text in ("bão số 10", "Đại hội XIV", "Đại hội", "vụ cháy")]
    [True, True, False, False]
    """
    words = keyword.split()
    has_kind = any(" ".join(words[:n]).lower() in KINDS for n in range(1, len(words)))
    return has_kind and not words[-1].islower()


def contains(text: str, keyword: str) -> bool:
    return _syllables(keyword) in _syllables(text)


def overlap(first: str, second: str) -> bool:
    return contains(first, second) or contains(second, first)


def without_overlaps(keywords: Iterable[str], n: int) -> list[str]:
    """The first n that repeat no earlier one, as "Trump" would after "Donald Trump"."""
    kept: list[str] = []
    for keyword in keywords:
        if len(kept) < n and not any(overlap(keyword, other) for other in kept):
            kept.append(keyword)
    return kept


@lru_cache(maxsize=4096)
def _syllables(text: str) -> str:
    words = "".join(letter if letter.isalnum() else " " for letter in fold(text)).split()
    return f" {' '.join(words)} "
