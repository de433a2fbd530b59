"""The runs of words in a title or a lead that could name a storyline."""

from collections.abc import Iterator

from analytics.methods.storylines.whole_phrases import (
    YEAR,
    is_pause,
)
from analytics.text.event_words import (
    JOINING_WORDS,
    KINDS,
    NEED_AN_OBJECT,
    PASSING_WORDS,
    STEPS,
)
from analytics.text.stop_words import DEFAULT_STOPS, Stop

MOST_SYLLABLES = 10
RARE_SHARE = 0.06

Key = tuple[str, ...]


def lasting(words: list[str]) -> list[str]:
    """The words that hold before the event and after it, between two pauses."""
    return ["", *(word for word in words if word.lower() not in PASSING_WORDS), ""]


def runs_of(words: list[str], shares: dict[str, float]) -> Iterator[tuple[Key, Key, bool, bool]]:
    """Each run of words that could be a name, and whether it begins and ends at a pause."""
    words = lasting(words)
    lower = [word.lower() for word in words]
    pauses = [is_pause(word) or word.lower() in STEPS for word in words]
    for start in range(1, len(words)):
        if pauses[start] or not lower[start][0].isalpha():
            continue
        syllables = 0
        for end in range(start, len(words)):
            word = lower[end]
            syllables += word.count(" ") + 1
            if syllables > MOST_SYLLABLES:
                break
            # In "bắt tổng thống của Mỹ", the one who acted reads as the owner.
            if word == "của" and lower[start + (lower[start] == "vụ")] in NEED_AN_OBJECT:
                break
            if word in JOINING_WORDS:
                continue
            is_rare = shares[word] < RARE_SHARE and word not in KINDS
            if pauses[end] or is_rare or _is_amount(words[end - 1], word):
                break
            is_cut_short = word in NEED_AN_OBJECT and lower[end - 1] != "bị"
            if not is_cut_short and DEFAULT_STOPS.get(words[end]) != Stop.VAGUE:
                run, written = slice(start, end + 1), tuple(words[start : end + 1])
                is_dash = lower[end + 1] in ("-", "–")
                yield tuple(lower[run]), written, pauses[start - 1], pauses[end + 1] and not is_dash


def _is_amount(before: str, word: str) -> bool:
    """A toll or a score goes out of date. A year, or the number in a name, does not."""
    is_label = before == "số" or (before != before.lower() and word.isdigit())
    return word[0].isdigit() and not (is_label or YEAR.fullmatch(word))
