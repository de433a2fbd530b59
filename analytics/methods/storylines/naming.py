"""A storyline's short name: a whole phrase of its articles that holds what their titles share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import log
from typing import NamedTuple

from analytics.text.event_words import (
    ACTS,
    CONTESTS,
    JOINING_WORDS,
    KINDS,
    NEED_AN_OBJECT,
    PASSING_WORDS,
    STEPS,
)
from analytics.text.stop_words import DEFAULT_STOPS, Stop

MOST_SYLLABLES = 10
LEAD_WORTH = 0.4  # of a mention in a title
RARE_SHARE = 0.06
# A phrase scores the shares of the articles that hold its words, and these.
WORD_COST = 0.16
SYLLABLE_COST = 0.03
EVENT_BONUS = 0.4
OPENING_BONUS = 0.15  # it begins by saying what kind of event it is
EVENT_SHARE = 0.06  # a word for the kind of event earns less if fewer articles use it
NAME_BONUS = 0.45
JOINING_COST = 0.03
OF_COST = 0.08  # "của" can make the one who acted read as the owner
YEAR_BONUS = 0.1
BARE_COST = 0.6  # a person, a place or a kind of event alone does not say what happened
SUPPORT_WORTH = 0.16
WHOLENESS_WORTH = 0.25
YEAR = re.compile(r"(?:19|20)\d\d")

Key = tuple[str, ...]


class Text(NamedTuple):
    """An article's words as written. Punctuation marks are words, and "" ends a sentence."""

    title: list[str]
    lead: list[str]


@dataclass
class _Phrase:
    written: Counter[str] = field(default_factory=Counter)
    support: float = 0
    begins: int = 0  # how often nothing that belongs to it stands before it
    ends: int = 0


def name_of(texts: Sequence[Text]) -> str:
    """Makes a name from the texts. It is empty if they have no word that could be one."""
    shares, proper = _shares(texts), _proper(texts)
    phrases: dict[Key, _Phrase] = defaultdict(_Phrase)
    for text in texts:
        for words, worth in ((text.title, 1), (text.lead, LEAD_WORTH)):
            for key, written, begins, ends in _phrases(words, shares):
                phrase = phrases[key]
                phrase.written[written] += 1
                phrase.support += worth
                phrase.begins += begins
                phrase.ends += ends

    def score(key: Key) -> float:
        phrase, content = phrases[key], sorted(set(key) - JOINING_WORDS)
        times, opens = phrase.written.total(), key[0] in KINDS
        event = max((shares[word] for word in content if _is_event(word)), default=0)
        telling = set(content) - proper - DEFAULT_STOPS.keys()
        is_bare = not (event or telling or key[-1][-1].isdigit()) or KINDS.issuperset(key)
        begins = 1 if opens else (phrase.begins + 0.1) / (times + 0.3)
        return (
            sum(shares[word] - WORD_COST for word in content)
            - SYLLABLE_COST * sum(word.count(" ") + 1 for word in key)
            + (EVENT_BONUS + OPENING_BONUS * opens) * min(event / EVENT_SHARE, 1) ** 0.5
            - JOINING_COST * (len(key) - len(content))
            - OF_COST * ("của" in key)
            + YEAR_BONUS * bool(YEAR.fullmatch(key[-1][-4:]))
            - BARE_COST * is_bare
            + NAME_BONUS * any(word in proper for word in content)
            + SUPPORT_WORTH * log(phrase.support)
            + WHOLENESS_WORTH * log(begins * (phrase.ends + 0.1) / (times + 0.3))
        )

    if not phrases:
        return ""
    name = phrases[max(phrases, key=score)].written.most_common(1)[0][0]
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _shares(texts: Sequence[Text]) -> defaultdict[str, float]:
    """The share of the articles that hold each word. A word that fits any news counts half."""
    shares = defaultdict[str, float](float)
    for text in texts:
        held = {word.lower(): LEAD_WORTH / len(texts) for word in text.lead}
        for word, share in (held | {word.lower(): 1 / len(texts) for word in text.title}).items():
            shares[word] += share
    for word in shares.keys() & DEFAULT_STOPS.keys():
        shares[word] /= 2
    return shares


def _proper(texts: Sequence[Text]) -> set[str]:
    """The words that mostly have a capital, even within a sentence."""
    votes: Counter[str] = Counter()
    for words in (words for text in texts for words in text):
        for before, word in pairwise(words):
            if before[:1].isalnum():
                votes[word.lower()] += 1 if word != word.lower() else -1
    return set(+votes) - DEFAULT_STOPS.keys() - KINDS


def _phrases(words: list[str], shares: dict[str, float]) -> Iterator[tuple[Key, str, bool, bool]]:
    """Each run of words that could be a name, and whether it begins and ends at a pause."""
    words = ["", *(word for word in words if word.lower() not in PASSING_WORDS), ""]
    lower = [word.lower() for word in words]
    pauses = [_is_pause(word) or word.lower() in STEPS for word in words]
    for start in range(1, len(words)):
        if pauses[start] or not lower[start][0].isalpha():
            continue
        syllables = 0
        for end in range(start, len(words)):
            word = lower[end]
            syllables += word.count(" ") + 1
            if syllables > MOST_SYLLABLES:
                break
            if word in JOINING_WORDS:
                continue
            is_rare = shares[word] < RARE_SHARE and word not in KINDS
            if pauses[end] or is_rare or _is_amount(words[end - 1], word):
                break
            is_cut_short = word in NEED_AN_OBJECT and lower[end - 1] != "bị"
            if not is_cut_short and DEFAULT_STOPS.get(words[end]) != Stop.VAGUE:
                run, written = slice(start, end + 1), " ".join(words[start : end + 1])
                is_dash = lower[end + 1] in ("-", "–")
                yield tuple(lower[run]), written, pauses[start - 1], pauses[end + 1] and not is_dash


def _is_pause(word: str) -> bool:
    """Whether it is a mark or a word of grammar. "Anh" is a country, and "anh" a pronoun."""
    return not word[:1].isalnum() or (
        word != "Anh" and DEFAULT_STOPS.get(word.lower()) == Stop.GRAMMAR
    )


def _is_amount(before: str, word: str) -> bool:
    """A toll or a score goes out of date. A year, or the number in a name, does not."""
    is_label = before == "số" or (before != before.lower() and word.isdigit())
    return word[0].isdigit() and not (is_label or YEAR.fullmatch(word))


def _is_event(word: str) -> bool:
    return word in KINDS or word in ACTS or word.rpartition(" ")[2] in CONTESTS
