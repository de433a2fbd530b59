"""Finds where a phrase really begins and ends, from the words that stand beside it."""

import re
from collections import Counter
from collections.abc import Sequence

from analytics.text.event_words import KINDS
from analytics.text.stop_words import DEFAULT_STOPS, Stop

BOUND_SHARE = 0.6  # a word that so often stands beside a phrase is a part of it
LEAST_TIMES = 3
MOST_ADDED = 6  # words on each side; more would be a sentence that several outlets copied
QUOTED = re.compile(r"""['"‘“] (\w[\w ]{2,40}) ['"’”]""")
WORK_SHARE = 0.4
YEAR = re.compile(r"(?:19|20)\d\d")


def quoted_title(titles: Sequence[list[str]]) -> str:
    """The name of a film or a show that many of the titles quote, in quotes. Empty if none."""
    quoted = Counter(name for title in titles for name in QUOTED.findall(" ".join(title)))
    for name, times in quoted.most_common(1):
        if name[0].isupper() and times >= max(LEAST_TIMES, WORK_SHARE * len(titles)):
            return f"‘{name}’"
    return ""


def whole(phrase: Sequence[str], passages: Sequence[list[str]]) -> list[str]:
    """The phrase with the words that nearly always come before and after it."""
    key = [word.lower() for word in phrase]
    places = _places(key, passages)
    after = _bound([words[start + len(key) :] for words, start in places], backwards=False)
    if key[0] in KINDS:
        return [*phrase, *after]
    if len(places) < LEAST_TIMES:
        places = _places(key[:1], passages)
    before = _bound([words[:start][::-1] for words, start in places], backwards=True)
    return [*before[::-1], *phrase, *after]


def with_whole_kinds(words: list[str]) -> list[str]:
    """Joins the halves of a kind of event that was segmented as two words, such as "kỳ thi"."""
    joined: list[str] = []
    for word in words:
        if joined and f"{joined[-1]} {word}".lower() in KINDS:
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def is_pause(word: str) -> bool:
    """Whether it is a mark or a word of grammar. "Anh" is a country, and "anh" a pronoun."""
    return not word[:1].isalnum() or (
        word != "Anh" and DEFAULT_STOPS.get(word.lower()) == Stop.GRAMMAR
    )


def _places(key: list[str], passages: Sequence[list[str]]) -> list[tuple[list[str], int]]:
    return [
        (words, start)
        for words in passages
        for start, word in enumerate(words)
        if word.lower() == key[0]
        and [word.lower() for word in words[start : start + len(key)]] == key
    ]


def _bound(neighbours: list[list[str]], backwards: bool) -> list[str]:
    """The words that most of these begin with, up to the last at which a name could stop.

    Each list ends in "". A comma may stand inside the first part of a name, but ends the last.
    """
    least = max(LEAST_TIMES, BOUND_SHARE * len(neighbours))
    shared: list[str] = []
    kept = 0
    for place in range(MOST_ADDED):
        word, times = Counter(words[place].lower() for words in neighbours).most_common(1)[0]
        if times < least or not (word[:1].isalnum() or word == "-" or (backwards and word == ",")):
            break
        neighbours = [words for words in neighbours if words[place].lower() == word]
        shared.append(Counter(words[place] for words in neighbours).most_common(1)[0][0])
        if backwards and word in KINDS:
            return shared
        pauses = sum(is_pause(words[place + 1]) for words in neighbours)
        is_amount = word[0].isdigit() and not YEAR.fullmatch(word)
        opens = backwards and any(words[place].istitle() for words in neighbours)
        dangles = is_amount or (is_pause(word) and not opens)
        has_capital = backwards and shared[-1][0].isupper()
        if (has_capital or 2 * pauses > len(neighbours)) and not dangles:
            kept = len(shared)
    return shared[:kept]
