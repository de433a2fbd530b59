"""The words that name a topic. Much of the topic has each of them, so they belong together."""

from typing import NamedTuple

import numpy as np

from analytics.findings.keywords.choice import contains, stands_alone
from analytics.methods import ids
from analytics.methods.rows import Rows
from analytics.text.keyword_keys import keyword_key
from analytics.text.places import HOME_PLACES

MOST = 3
SHARED = 0.3  # of a leaf's articles have the word
IN_ONE_STORY = 0.5  # the same, if only one of its stories has it
AS_SYLLABLE = 0.6  # the same, for a lone syllable, which says little
DISTINCT = 0.1  # of the week's uses of the word are in the topic
IN_PHRASE = 0.55  # of a word's articles, for a phrase to stand for it: "tay vợt" for "vợt"


class Use(NamedTuple):
    share: float  # of the topic's articles
    score: float


def find(
    head: Rows, votes: np.ndarray, story: np.ndarray, leaf: np.ndarray, everywhere: np.ndarray
) -> dict[int, Use]:
    """The shared words of a topic's titles and leads. A branch's are in most of its leaves.

    `everywhere` has the week's votes for each word.
    """
    words, word = np.unique(head.values, return_inverse=True)
    if not len(words):
        return {}
    owners, leaf = head.owners(), np.unique(leaf, return_inverse=True)[1]
    by_leaf = np.zeros((leaf.max() + 1, len(words)))
    np.add.at(by_leaf, (leaf[owners], word), votes[owners])
    share = np.quantile(by_leaf / np.bincount(leaf, votes)[:, None], 0.5, axis=0, method="lower")
    stories = np.bincount(ids.distinct(word.astype(np.int64) << 32 | story[owners]) >> 32)
    distinct = by_leaf.sum(axis=0) / everywhere[words]
    fits = (share >= np.where(stories > 1, SHARED, IN_ONE_STORY)) & (distinct >= DISTINCT)
    uses = map(Use, share[fits].tolist(), (share * np.sqrt(distinct))[fits].tolist())
    return dict(zip(words[fits].tolist(), uses, strict=True))


def name(uses: dict[str, Use], field: str, is_branch: bool, has_heading: bool) -> str:
    """Joins the best words. Where they say little, the name of the `field` goes before them.

    A leaf that stands under a branch has that as its heading, and needs no other.

    >>> tennis = {"vợt": Use(0.9, 0.9), "tay vợt": Use(0.8, 0.8), "thắng": Use(0.7, 0.6)}
    >>> name(tennis | {"Sinner": Use(0.4, 0.4)}, "Thể thao", False, False)
    'Tay vợt, Sinner'
    >>> name({"giàu": Use(0.5, 0.5), "ăn": Use(0.9, 0.4)}, "Sức khỏe", False, False)
    'Sức khỏe: ăn'
    >>> name({"Việt Nam": Use(0.9, 0.5)}, "Thể thao", True, False)
    'Thể thao'
    """
    words: list[str] = []
    for word in _best_first(uses):
        may_lead = not (words or is_branch) and uses[word].share >= AS_SYLLABLE
        is_new = set(word.lower().split()).isdisjoint(" ".join(words).lower().split())
        if is_new and (stands_alone(word) or may_lead):
            words.append(word)
    text = ", ".join(words[:MOST])
    if text.lower() in ("", field.lower()):
        return field
    if field and (is_branch or not (has_heading or any(map(stands_alone, words)))):
        return f"{field}: {text}"
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _best_first(uses: dict[str, Use]) -> list[str]:
    """Leaves out Vietnam's places, which name no subject, and words that a phrase stands for."""

    def has_phrase(word: str) -> bool:
        return any(
            len(other) > len(word) and contains(other, word)
            for other, use in uses.items()
            if use.share >= IN_PHRASE * uses[word].share
        )

    ranked = sorted(uses, key=lambda word: -uses[word].score)
    return [w for w in ranked if keyword_key(w) not in HOME_PLACES and not has_phrase(w)]
