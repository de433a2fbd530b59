"""One record for each keyword of each article, and the counts that a corpus of them gives."""

from typing import NamedTuple

import numpy as np

from analytics.methods.keywords import codes
from analytics.methods.keywords.lexicon import BACKGROUND, Rules
from analytics.methods.keywords.mentions import Kind, Mentions, inside
from analytics.methods.keywords.reading import LEAD, TITLE, Text
from analytics.methods.keywords.terms import Is

NESTED_SHARE = 0.7


class Candidates(NamedTuple):
    """Each article's candidate keywords, in order of article and then of first mention."""

    article: np.ndarray
    code: np.ndarray
    kind: np.ndarray
    first: np.ndarray  # the index of its first mention
    uses: np.ndarray
    in_title: np.ndarray
    in_lead: np.ndarray
    nested: np.ndarray  # mentions inside a longer keyword
    headed: np.ndarray  # mentions inside a longer name
    verbal: np.ndarray
    nominal: np.ndarray
    bounded: np.ndarray  # sides of its mentions that touch no other keyword

    def where(self, chosen: np.ndarray) -> "Candidates":
        return Candidates(*(column[chosen] for column in self))


def gather(text: Text, found: Mentions) -> Candidates:
    article = text.article[found.start]
    _, first, index = np.unique(
        codes.within(article, found.code), return_index=True, return_inverse=True
    )
    index = np.argsort(np.argsort(first))[index]
    first.sort()

    def total(amounts: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(index, amounts, len(first)).astype(np.float32)

    kind = np.zeros(len(first), np.int8)
    np.maximum.at(kind, index, found.kind)
    zone, keyword = text.zone[found.start], text.has(Is.KEYWORD)
    return Candidates(
        article=article[first],
        code=found.code[first],
        kind=kind,
        first=first,
        uses=total(),
        in_title=total(zone == TITLE) > 0,
        in_lead=total(zone == LEAD) > 0,
        nested=total(inside(found, found.kind > Kind.PART) | (found.kind == Kind.PART)),
        headed=total(inside(found, found.kind == Kind.HEADED)),
        verbal=total(text.after(Is.VERB_CUE)[found.start]),
        nominal=total(text.after(Is.NOUN_CUE)[found.start]),
        bounded=total(2.0 - keyword[found.start - 1] - keyword[found.end]),
    )


def may_rank(found: Candidates, rules: Rules) -> np.ndarray:
    """Which may be top keywords: no generic word, nor "Khánh Lê" seen only in "đèo Khánh Lê"."""
    shown = (found.headed < found.uses) & (found.kind != Kind.UNLISTED)
    return shown & ~codes.among(found.code, rules.unranked)


def mere_syllables(
    text: Text, mentioned: Mentions, found: Candidates, background: np.ndarray
) -> np.ndarray:
    """Which are syllables that here, and usually, stand in a longer keyword: "rốn" in "rốn lũ"."""
    doubtful = np.flatnonzero((found.kind == Kind.WORD) & (found.nested == found.uses))
    term = text.terms.table[text.term[mentioned.start[found.first[doubtful]]]]
    known = codes.look_up(background, found.code[doubtful])
    mask = np.zeros(len(found.code), bool)
    mask[doubtful] = (
        (term["syllables"] == 1)
        & (term["flags"] & Is.NAME_HEAD.value == 0)
        & is_mostly_nested(known)
    )
    return mask


def is_mostly_nested(background: np.ndarray) -> np.ndarray:
    return background["nested"] > NESTED_SHARE * background["count"]


def learn_background(found: Candidates, taggable: np.ndarray, tagged: np.ndarray) -> np.ndarray:
    table = codes.tally(
        BACKGROUND,
        found.code,
        articles=np.ones(len(found.code)),
        repeated=found.uses > 1,
        titles=found.in_title,
        taggable=taggable,
        tagged=tagged,
        count=found.uses,
        nested=found.nested,
        verbal=found.verbal,
        nominal=found.nominal,
    )
    return table[(table["articles"] > 1) | (table["tagged"] > 0)]
