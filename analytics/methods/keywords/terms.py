"""Numbers each distinct word, mark and name, and notes once what kind of thing it is."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntFlag, auto

import numpy as np

from analytics.methods import rows
from analytics.methods.keywords import codes
from analytics.methods.keywords.codes import code_of, shift_of
from analytics.methods.rows import Rows
from analytics.text import names, pieces
from analytics.text.keyword_keys import keyword_key, letters, listed_keys
from analytics.text.pieces import Belief, Shape
from analytics.text.places import PLACES
from analytics.text.stop_words import Stop

Spell = Callable[[np.ndarray], Sequence[str]]  # word ids to their text; id 0 ends a sentence

END = 0  # the term that ends a sentence
BLANK = 1  # stands for what must not be read: boilerplate, a lone given name


class Is(IntFlag):
    KEYWORD = auto()
    NAME = auto()
    PLACE = auto()
    PERSON = auto()
    GRAMMAR = auto()
    VAGUE = auto()
    GENERIC = auto()
    IN_DICTIONARY = auto()
    HONORIFIC = auto()
    SURNAME = auto()
    NAME_HEAD = auto()
    OFFICE = auto()
    ROLE = auto()
    AND = auto()
    WORK = auto()
    NUMBERED = auto()
    NUMBER_SIGN = auto()
    COUNTED = auto()
    VERB_CUE = auto()
    NOUN_CUE = auto()
    CREDIT = auto()
    OPENER = auto()  # a mark after which any word may have a capital
    DIVIDER = auto()  # a mark between clauses
    JOINER = auto()  # a mark that may stand inside a name
    COLON = auto()
    QUOTE = auto()


_BY_KEY = {
    Is.PLACE: PLACES,
    Is.HONORIFIC: names.HONORIFICS,
    Is.SURNAME: names.SURNAMES,
    Is.NAME_HEAD: names.NAME_HEADS,
    Is.OFFICE: names.OFFICES,
    Is.ROLE: names.ROLES,
    Is.AND: listed_keys("và"),
    Is.WORK: names.WORKS,
    Is.NUMBERED: names.NUMBERED,
    Is.NUMBER_SIGN: listed_keys("số"),
    Is.COUNTED: names.COUNTED,
    Is.VERB_CUE: listed_keys("đã, sẽ, đang, vừa, vẫn, cũng, không, chưa, phải, muốn, có thể, rất"),
    Is.NOUN_CUE: listed_keys("các, những, của, về, tại, ở, trong, trên, một, nhiều, với, từ"),
    Is.CREDIT: listed_keys("ảnh, nguồn, video, clip, đồ họa, minh họa, ảnh minh họa, thiết kế"),
}
_BY_MARK = {
    Is.OPENER: ":\"“'‘-–—?!.…|•*>",
    Is.DIVIDER: ":-–—()[]|",
    Is.JOINER: "-–.&",
    Is.COLON: ":",
    Is.QUOTE: "\"“”'‘’",
}
_BY_STOP: dict[int, Is] = {
    Stop.GRAMMAR: Is.GRAMMAR,
    Stop.VAGUE: Is.VAGUE,
    Stop.GENERIC: Is.GENERIC | Is.KEYWORD,
}
_COLUMNS = [
    ("letters", "u8"),  # the code of its letters, for joining into phrases
    ("shift", "u8"),
    ("code", "u8"),  # the code of its key
    ("given_name", "u8"),  # the letters of a person's last syllable
    ("flags", "i4"),
    ("lower", "i4"),  # the same term without its capital
    ("size", "i2"),  # in letters
    ("syllables", "i2"),
    ("shape", "i1"),
]
_BELIEFS = len(Belief)
_CAPITALISED = frozenset([Shape.TITLED, Shape.CAPITAL, Shape.FOREIGN])


class Terms:
    """The table of terms. It grows as it meets new words, so keep one for a whole run."""

    def __init__(self, spell: Spell, stop_words: Mapping[str, int]) -> None:
        self.texts: list[str] = []
        self.table = np.zeros(1024, _COLUMNS)
        self._spell = spell
        self._stop_words = stop_words
        self._flags_of: dict[str, int] = {}
        for flag, keys in _BY_KEY.items():
            for key in keys:
                self._flags_of[key] = self._flags_of.get(key, 0) | flag.value
        self._ids: dict[tuple[str, bool], int] = {}
        self._of_word: dict[int, list[int]] = {0: [END]}
        self._of_run: dict[int, list[int]] = {}
        self._parts: dict[int, list[int]] = {}
        self._add("")
        self._add("\N{MIDDLE DOT}")
        self.table["flags"][END] = Is.OPENER | Is.DIVIDER

    def of_words(self, words: np.ndarray) -> Rows:
        """Each word's pieces."""
        distinct, index = codes.distinct(words)
        new = [word for word in distinct.tolist() if word not in self._of_word]
        for word, text in zip(new, self._spell(np.array(new, np.int32)), strict=True):
            cut = [part for piece in pieces.cut(text) for part in self._without_grammar(piece)]
            self._of_word[word] = [self._add(piece) for piece in cut] or [BLANK]
        return rows.from_lists([self._of_word[word] for word in distinct.tolist()]).take(index)

    def of_runs(self, spelt: np.ndarray, run: Callable[[int], np.ndarray]) -> Rows:
        """The names in each run of capitals. Runs with the same `spelt` have the same pieces."""
        distinct, first, index = np.unique(spelt, return_index=True, return_inverse=True)
        found = []
        for spelling, example in zip(distinct.tolist(), first.tolist(), strict=True):
            if spelling not in self._of_run:
                split = names.split([self.texts[piece] for piece in run(example).tolist()])
                self._of_run[spelling] = [
                    self._add(" ".join(name), names.stands_alone(name)) for name in split
                ]
            found.append(self._of_run[spelling])
        return rows.from_lists(found).take(index)

    def of_name(self, text: str) -> int:
        return self._add(text, True)

    def parts(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For every part of these terms: its place in `terms`, its own term, and its Belief."""
        distinct, index = codes.distinct(terms)
        found = rows.from_lists([self._parts_of(term) for term in distinct.tolist()]).take(index)
        return found.owners(), found.values // _BELIEFS, found.values % _BELIEFS

    def syllables(self, terms: np.ndarray) -> Rows:
        """Each term's syllables. Places, people and dictionary words stay whole."""
        distinct, index = codes.distinct(terms)
        whole = self.table["flags"][distinct] & (Is.PLACE | Is.PERSON | Is.IN_DICTIONARY).value
        whole |= self.table["syllables"][distinct] < 2
        found = [
            [term] if stays else [self._add(syllable) for syllable in self.texts[term].split()]
            for term, stays in zip(distinct.tolist(), whole.tolist(), strict=True)
        ]
        return rows.from_lists(found).take(index)

    def joined(self, terms: np.ndarray) -> int:
        text = " ".join([self.texts[term] for term in terms])
        return self._add(text, all(word[0].isupper() for word in text.split()))

    def _parts_of(self, term: int) -> list[int]:
        if term not in self._parts:
            text, is_name = self.texts[term], bool(self.table["flags"][term] & Is.NAME.value)
            if is_name:
                found = [(" ".join(part), belief) for part, belief in names.parts(text.split())]
            else:
                found = pieces.parts(text)
            self._parts[term] = [self._add(part, is_name) * _BELIEFS + why for part, why in found]
        return self._parts[term]

    def _without_grammar(self, piece: str) -> list[str]:
        """Undoes glue such as "của bão"."""
        if " " not in piece or letters(piece) in self._stop_words or pieces.in_dictionary(piece):
            return [piece]
        first, rest = piece.split(" ", 1)
        coined = first.lower() == "không" and " " not in rest  # "không phận", "không kích"
        if self._is_grammar(first) and not coined:
            return [first, *self._without_grammar(rest)]
        rest, last = piece.rsplit(" ", 1)
        numbering = last == "số" and letters(rest) in names.NUMBERED
        if self._is_grammar(last) or numbering:
            return [*self._without_grammar(rest), last]
        return [piece]

    def _is_grammar(self, syllable: str) -> bool:
        return self._stop_words.get(letters(syllable)) == Stop.GRAMMAR

    def _add(self, text: str, is_name: bool = False) -> int:
        term = self._ids.get((text, is_name))
        if term is not None:
            return term
        shape = pieces.shape(text)
        capitalised = not is_name and shape in _CAPITALISED
        lower = self._add(text.lower()) if capitalised and text != text.lower() else None
        term = self._ids[text, is_name] = len(self.texts)
        self.texts.append(text)
        if term == len(self.table):
            self.table = np.resize(self.table, 2 * term)
        bare, key, syllables = letters(text), keyword_key(text), text.split()
        code = code_of(bare)
        person = is_name and names.is_person(syllables)
        self.table[term] = (
            code,
            shift_of(bare),
            code if key == bare else code_of(key),
            code_of(letters(syllables[-1])) if person else 0,
            self._flags(text, key, shape, is_name) | (person and Is.PERSON.value),
            term if lower is None else lower,
            len(bare),
            len(syllables),
            shape,
        )
        return term

    def _flags(self, text: str, key: str, shape: Shape, is_name: bool) -> int:
        if shape == Shape.MARK:
            return sum(flag for flag, marks in _BY_MARK.items() if text and text[0] in marks)
        flags = self._flags_of.get(key, 0)
        if is_name:
            flags = flags & Is.PLACE.value | Is.NAME.value
        elif shape <= Shape.TITLED and pieces.in_dictionary(text):
            flags |= Is.IN_DICTIONARY.value
        if key in self._stop_words:
            return flags | _BY_STOP[self._stop_words[key]].value
        if not is_name and " " in text and all(map(self._is_grammar, text.split())):
            return flags | Is.GRAMMAR.value  # "mà còn", "một mình"
        is_word = shape in (Shape.LOWER, Shape.TITLED) and len(key) > 1
        return flags | ((is_name or is_word) and Is.KEYWORD.value)
