"""All that choosing keywords depends on: what was learned, and what an admin decided."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from analytics.methods.keywords.codes import code_set
from analytics.methods.keywords.default_weights import DEFAULT_WEIGHTS
from analytics.text.keyword_keys import letters
from analytics.text.stop_words import Stop


def _counts(*names: str) -> list[tuple[str, str]]:
    return [("code", "<u8")] + [(name, "<i4") for name in names]


# Occurrences as a name in mid-sentence, and in lower case.
CASING = _counts("named", "plain")
# Occurrences alone, and as a part of a longer word or name.
FREEDOM = _counts("alone", "inside")
# Articles that hold a keyword, repeat it, have it in the title, have it and any tag, and have it as
# a tag; then its occurrences, those inside a longer keyword, and those after a word
# that announces a verb, or a noun.
BACKGROUND = _counts(
    "articles", "repeated", "titles", "taggable", "tagged", "count", "nested", "verbal", "nominal"
)


def _empty(dtype: Any) -> Callable[[], np.ndarray]:
    return lambda: np.zeros(0, dtype)


@dataclass(frozen=True)
class Lexicon:
    """What was learned from a sample. Every array but the weights is ordered by code."""

    sampled: int = 0
    casing: np.ndarray = field(default_factory=_empty(CASING))
    freedom: np.ndarray = field(default_factory=_empty(FREEDOM))
    boilerplate: np.ndarray = field(default_factory=_empty("<u8"))
    phrases: np.ndarray = field(default_factory=_empty("<u8"))
    fragments: np.ndarray = field(default_factory=_empty("<u8"))
    known: np.ndarray = field(default_factory=_empty("<u8"))  # common keywords of several syllables
    verbs: np.ndarray = field(default_factory=_empty("<u8"))  # of one syllable
    background: np.ndarray = field(default_factory=_empty(BACKGROUND))
    weights: np.ndarray = field(default_factory=lambda: np.array([*DEFAULT_WEIGHTS.values()]))


class Alias(NamedTuple):
    text: str
    keyword: str
    first: date | None = None
    last: date | None = None


class Wanted(NamedTuple):
    """Texts to search for: the codes of their letters, and of every beginning of them."""

    codes: np.ndarray
    prefixes: np.ndarray


def _wanted(texts: Iterable[str]) -> Wanted:
    keys = {letters(text) for text in texts}
    return Wanted(code_set(keys), code_set(key[:n] for key in keys for n in range(1, len(key))))


@dataclass(frozen=True)
class Rules:
    stop_words: Mapping[str, int]  # by key: its `stop_words.Stop`
    aliases: Sequence[Alias] = ()
    phrases: Sequence[str] = ()
    hosts: Mapping[int, str] = field(default_factory=dict)  # by source

    @cached_property
    def hidden(self) -> np.ndarray:
        return code_set(key for key, kind in self.stop_words.items() if kind != Stop.GENERIC)

    @cached_property
    def unranked(self) -> np.ndarray:
        return code_set(key for key, kind in self.stop_words.items() if kind == Stop.GENERIC)

    @cached_property
    def kept_whole(self) -> Wanted:
        sides = [side for alias in self.aliases for side in (alias.text, alias.keyword)]
        return _wanted([*self.phrases, *sides])

    @cached_property
    def grammar(self) -> Wanted:
        return _wanted(key for key, kind in self.stop_words.items() if kind == Stop.GRAMMAR)
