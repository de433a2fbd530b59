"""A storyline's articles as words, and which words they share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from analytics.text.event_words import (
    KINDS,
)
from analytics.text.stop_words import DEFAULT_STOPS

LEAD_WORTH = 0.4  # of a mention in a title
COMMON_SHARE = 0.1


class Text(NamedTuple):
    """An article's words as written. Punctuation marks are words, and "" ends a sentence."""

    title: list[str]
    lead: list[str]


def word_shares(texts: Sequence[Text]) -> defaultdict[str, float]:
    """The share of the articles that hold each word. A word that fits any news counts half."""
    shares = defaultdict[str, float](float)
    for text in texts:
        held = {word.lower(): LEAD_WORTH / len(texts) for word in text.lead}
        for word, share in (held | {word.lower(): 1 / len(texts) for word in text.title}).items():
            shares[word] += share
    for word in shares.keys() & DEFAULT_STOPS.keys():
        shares[word] /= 2
    return shares


def proper_words(texts: Sequence[Text]) -> set[str]:
    """The words that mostly have a capital, even within a sentence."""
    votes: Counter[str] = Counter()
    for words in (words for text in texts for words in text):
        for before, word in pairwise(words):
            if before[:1].isalnum():
                votes[word.lower()] += 1 if word != word.lower() else -1
    return set(+votes) - DEFAULT_STOPS.keys() - KINDS
