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


class Spellings:
    """Takes the commonest spelling in a batch, and looks again when one has twice the evidence."""

    def __init__(self, rules: Rules, casing: np.ndarray) -> None:
        self._everyday = casing["code"][casing["plain"] > casing["named"]]
        self._ruled: dict[int, Spelling] = {}
        for text in [*rules.phrases, *(alias.keyword for alias in rules.aliases)]:
            key = keyword_key(text)
            self._ruled[codes.code_of(key)] = Spelling(key, text, text != text.lower(), BY_RULE)
        self._known = dict(self._ruled)
        self._forms: dict[int, str] = {}  # by `_written`

    def of(self, wanted: np.ndarray, text: Text, found: Mentions) -> list[Spelling]:
        """The spelling of each of the `wanted` codes, which `found` mentions and which ascend."""
        found, keyword, votes = _votes(wanted, text, found)
        support = np.bincount(keyword, votes, len(wanted)).astype(np.int64)
        known = map(self._known.get, wanted.tolist())
        earlier = np.array([spelling.support if spelling else 0 for spelling in known], np.int64)
        open_ = (support >= 2 * earlier)[keyword]
        found, keyword, votes = found.where(open_), keyword[open_], votes[open_]
        winners = _commonest(_written(text, found), keyword, votes)
        self._note(text, found.where(winners), support[keyword[winners]])
        return [self._known[code] for code in wanted.tolist()]

    def forms(self, wanted: np.ndarray, text: Text, found: Mentions) -> list[str]:
        """Each keyword's folded syllables between spaces, for finding one keyword in another.

        By this batch alone, so that a day's keywords do not depend on which days came before.
        """
        found, keyword, votes = _votes(wanted, text, found)
        written = _written(text, found)
        winners = _commonest(written, keyword, votes)
        forms = []
        for code, spelling, n in zip(
            wanted.tolist(), written[winners].tolist(), winners.tolist(), strict=True
        ):
            if code in self._ruled:
                forms.append(_form(self._ruled[code].text))
                continue
            if spelling not in self._forms:
                term = found.term[n]
                terms = [term] if term >= 0 else text.term[found.start[n] : found.end[n]].tolist()
                self._forms[spelling] = _form(" ".join([text.terms.texts[t] for t in terms]))
            forms.append(self._forms[spelling])
        return forms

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
            self._known[code] = Spelling(key, written.lower() if lower else written, is_name, votes)


def _form(text: str) -> str:
    return f" {' '.join(syllables(text))} "


def _votes(
    wanted: np.ndarray, text: Text, found: Mentions
) -> tuple[Mentions, np.ndarray, np.ndarray]:
    """The mentions of these codes, with each one's place in `wanted` and its votes."""
    found = found.where(codes.among(found.code, wanted))
    votes = np.where(text.after(Is.OPENER)[found.start], 1, MID_SENTENCE)
    return found, wanted.searchsorted(found.code), votes


def _written(text: Text, found: Mentions) -> np.ndarray:
    """A number for each mention, the same for those that are written alike."""
    several = text.spellings(found.start, found.end)
    return np.where(found.term < 0, several, found.term.astype(np.uint64))


def _commonest(written: np.ndarray, keyword: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """For each keyword in order, the first mention in the spelling with most votes."""
    _, first, index = np.unique(
        codes.within(keyword, written), return_index=True, return_inverse=True
    )
    ranked = first[np.lexsort((first, -np.bincount(index, votes), keyword[first]))]
    return ranked[np.diff(keyword[ranked], prepend=-1) > 0]
