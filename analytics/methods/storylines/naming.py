"""A storyline's short name: the phrase of its articles that holds most of what its titles share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analytics.text.event_words import EVENT_WORDS, JOINING_WORDS
from analytics.text.stop_words import DEFAULT_STOPS, Stop

MOST_SYLLABLES = 9
MOST_WORDS = 7
LEAD_WORTH = 0.4
WORD_COST = 0.2
SYLLABLE_COST = 0.03
EVENT_BONUS = 0.45
NAME_BONUS = 0.3
SUPPORT_WORTH = 0.1


class Text(NamedTuple):
    """An article's words as written. Punctuation marks are words, and "" ends a sentence."""

    title: list[str]
    lead: list[str]


def name_of(texts: Sequence[Text]) -> str:
    """Empty if the texts have no words."""
    from math import log

    shares = _shares(texts)
    proper = _proper(texts)
    support: Counter[tuple[str, ...]] = Counter()
    written: dict[tuple[str, ...], Counter[str]] = {}
    for text in texts:
        found = {}
        for words, worth in ((text.lead, LEAD_WORTH), (text.title, 1)):
            for key, phrase in _phrases(words, shares):
                found[key] = worth
                written.setdefault(key, Counter())[phrase] += 1
        support.update(found)

    def score(key: tuple[str, ...]) -> float:
        content = {word for word in key if word not in JOINING_WORDS}
        syllables = sum(word.count(" ") + 1 for word in key)
        return (
            sum(shares[word] - WORD_COST for word in content)
            - SYLLABLE_COST * syllables
            + EVENT_BONUS * any(word in EVENT_WORDS for word in key)
            + NAME_BONUS * any(word in proper for word in key)
            + SUPPORT_WORTH * log(support[key])
        )

    if not support:
        return ""
    name = written[max(support, key=score)].most_common(1)[0][0]
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _shares(texts: Sequence[Text]) -> Counter[str]:
    shares: Counter[str] = Counter()
    for text in texts:
        held = {word.lower(): LEAD_WORTH / len(texts) for word in text.lead}
        shares.update(held | {word.lower(): 1 / len(texts) for word in text.title})
    return shares


def _proper(texts: Sequence[Text]) -> set[str]:
    return {
        word.lower()
        for text in texts
        for word in text.title[1:]
        if not word.islower() and not word.isdigit()
    }


def _phrases(words: list[str], shares: Counter[str]) -> Iterator[tuple[tuple[str, ...], str]]:
    lower = [word.lower() for word in words]
    for start, first in enumerate(lower):
        if not _may_end(first) or first.isdigit():
            continue
        syllables = 0
        for end in range(start, min(start + MOST_WORDS, len(words))):
            word = lower[end]
            syllables += word.count(" ") + 1
            is_rare = shares[word] < 0.08 and word not in EVENT_WORDS
            if syllables > MOST_SYLLABLES or (
                word not in JOINING_WORDS and (is_rare or not word[:1].isalnum())
            ):
                break
            if _may_end(word):
                yield tuple(lower[start : end + 1]), " ".join(words[start : end + 1])


def _may_end(word: str) -> bool:
    return word[:1].isalnum() and DEFAULT_STOPS.get(word) != Stop.GRAMMAR
