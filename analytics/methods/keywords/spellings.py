"""How papers write each keyword."""

from typing import NamedTuple

import numpy as np

from analytics.methods.keywords import codes
from analytics.methods.keywords.lexicon import Rules
from analytics.methods.keywords.mentions import Kind, Mentions
from analytics.methods.keywords.reading import Text
from analytics.methods.keywords.terms import Is
from analytics.text.keyword_keys import keyword_key, letters, syllables
from analytics.text.pieces import Shape

BY_RULE = 1_000_000_000  # the support of a spelling that an admin chose
MID_SENTENCE = 10  # votes; at the start of a sentence, where capitals say less, a mention has one


class Spelling(NamedTuple):
    key: str
    text: str
    is_name: bool
    support: int  # votes for this keyword in the batch that chose the spelling
    form: str  # its folded syllables between spaces, for finding one keyword in another


def _spelling(key: str, text: str, is_name: bool, support: int) -> Spelling:
    return Spelling(key, text, is_name, support, f" {' '.join(syllables(text))} ")


class Spellings:
    """Takes the commonest spelling in a batch, and looks again when one has twice the evidence."""

    def __init__(self, rules: Rules, casing: np.ndarray) -> None:
        self._everyday = casing["code"][casing["plain"] > casing["named"]]
        self._known: dict[int, Spelling] = {}
        for text in [*rules.phrases, *(alias.keyword for alias in rules.aliases)]:
            key = keyword_key(text)
            self._known[codes.code_of(key)] = _spelling(key, text, text != text.lower(), BY_RULE)

    def of(self, wanted: np.ndarray, text: Text, found: Mentions) -> list[Spelling]:
        """`wanted` holds codes that `found` mentions, in order."""
        found = found.where(codes.among(found.code, wanted))
        keyword = wanted.searchsorted(found.code)
        votes = np.where(text.after(Is.OPENER)[found.start], 1, MID_SENTENCE)
        support = np.bincount(keyword, votes, len(wanted)).astype(np.int64)
        known = map(self._known.get, wanted.tolist())
        earlier = np.array([spelling.support if spelling else 0 for spelling in known], np.int64)
        open_ = (support >= 2 * earlier)[keyword]
        found, keyword, votes = found.where(open_), keyword[open_], votes[open_]

        written = np.where(
            found.term < 0, text.spellings(found.start, found.end), found.term.astype(np.uint64)
        )
        _, first, index = np.unique(
            codes.within(keyword, written), return_index=True, return_inverse=True
        )
        ranked = first[np.lexsort((first, -np.bincount(index, votes), keyword[first]))]
        winners = ranked[np.diff(keyword[ranked], prepend=-1) > 0]
        self._note(text, found.where(winners), support[keyword[winners]])
        return [self._known[code] for code in wanted.tolist()]

    def _note(self, text: Text, found: Mentions, support: np.ndarray) -> None:
        texts, flags = text.terms.texts, text.terms.table["flags"]
        last = np.where(found.term < 0, text.term[found.end - 1], found.term)
        single = (found.end - found.start == 1) | (found.term >= 0)
        named = (found.kind == Kind.HEADED) | np.where(
            single,
            flags[last] & Is.NAME.value != 0,
            (text.shape[found.start] >= Shape.TITLED) & (text.shape[found.end - 1] >= Shape.TITLED),
        )
        # One day's "Nobel Hòa bình" must not give "hòa bình" a capital for good.
        lowered = codes.among(found.code, self._everyday) & (flags[last] & Is.PLACE.value == 0)
        lowered &= text.terms.table["shape"][last] != Shape.ACRONYM
        terms = np.where(single, last, -1)
        columns = (found.start, found.end, found.code, terms, named & ~lowered, lowered, support)
        for start, end, code, term, is_name, lower, votes in zip(
            *(column.tolist() for column in columns), strict=True
        ):
            if term >= 0:
                written = texts[term]
                key = keyword_key(written)
            else:
                written = " ".join([texts[each] for each in text.term[start:end].tolist()])
                key = letters(written)
            self._known[code] = _spelling(
                key, written.lower() if lower else written, is_name, votes
            )
