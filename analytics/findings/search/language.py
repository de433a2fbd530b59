"""What a reader may type: words, "phrases", AND, OR, NOT, brackets, names and storylines."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import Literal, TypeVar

import numpy as np
from django.utils.translation import gettext as _

from analytics.findings.names import typed
from analytics.methods.names.kinds import Kind
from analytics.models.search import LONGEST_PHRASE, Wanted
from analytics.store.scope import QueryError
from analytics.text.search_tokens import bare, tokens
from analytics.text.spelling import normalise

MAX_LENGTH = 1000  # characters
MAX_TERMS = 50
MAX_DEPTH = 10
OPERATORS = ("AND", "OR", "NOT")
MEANT_AS_OPERATORS = {"and": "AND", "or": "OR", "not": "NOT", "hoặc": "OR"}

_QUOTES = str.maketrans("“”„«»", '"""""')
_NAME = re.compile(rf'(?i:{"|".join(typed.PREFIXES)}):(?:"[^"]*"?|[^\s()"]+)')
_PIECE = re.compile(_NAME.pattern + r'|[()]|(?<![^\s(])-(?=[\w"(=])|=?"[^"]*"?|[^\s()"-][^\s()"]*')
_STORYLINE = re.compile("storyline:([0-9]{1,9})", re.IGNORECASE)

Truth = TypeVar("Truth", np.bool_, np.ndarray)


@dataclass(frozen=True)
class Term:
    """A word or a phrase. With no phrase, it stands for the articles of a storyline."""

    text: str
    phrase: tuple[Wanted, ...]
    storyline: int = 0
    kinds: tuple[Kind, ...] = ()  # if it stands for a name of one of these, however written


@dataclass(frozen=True)
class Group:
    operator: Literal["AND", "OR", "NOT"]
    parts: tuple["Term | Group", ...]


@dataclass(frozen=True)
class Query:
    text: str  # as typed, tidied
    root: Term | Group

    def __str__(self) -> str:
        return self.text

    @property
    def sought(self) -> list[Term]:
        """The words and phrases that count for an article, not against it."""
        return [term for term in dict.fromkeys(_sought(self.root, True)) if term.phrase]

    @property
    def storylines(self) -> list[int]:
        """The storylines that it asks for, and not those that it leaves out."""
        return [term.storyline for term in _sought(self.root, True) if not term.phrase]

    @property
    def is_only_words(self) -> bool:
        terms = (term for sign in (True, False) for term in _sought(self.root, sign))
        return all(term.phrase and not term.kinds for term in terms)

    @property
    def phrases(self) -> list[tuple[Wanted, ...]]:
        return [term.phrase for term in self.sought]

    @property
    def label(self) -> str:
        """Its text for a heading: a single term loses its quotation marks and prefix."""
        return self.root.text if isinstance(self.root, Term) else self.text

    @property
    def plain(self) -> str:
        """Its words, if it is one term or only loose words. Otherwise empty."""
        if not self.is_only_words:
            return ""
        if isinstance(self.root, Term):
            return self.root.text
        words = self.text.split()
        loose = all(word not in OPERATORS and word[0] not in "-=" for word in words)
        return self.text if loose and not set(self.text) & set('"()') else ""

    @property
    def with_operators(self) -> str:
        """Its text with "or" and the like in capitals, if it has such a word between two others."""

        def written(piece: re.Match[str]) -> str:
            is_inside = piece.start() > 0 and piece.end() < len(self.text)
            return MEANT_AS_OPERATORS.get(piece[0].lower(), piece[0]) if is_inside else piece[0]

        text = _PIECE.sub(written, self.text)
        return "" if text == self.text else text

    def replacing(self, texts: dict[Term, str]) -> str:
        """Its text, with some terms written otherwise."""

        def written(piece: re.Match[str]) -> str:
            term = _read(piece[0])
            return texts.get(term, piece[0]) if isinstance(term, Term) else piece[0]

        return _PIECE.sub(written, self.text)

    def evaluate(self, holds: Callable[[Term], Truth]) -> Truth:
        return _evaluate(self.root, holds)


def parse(text: str) -> Query:
    """Parses a query or raises `QueryError`. NOT binds tightest, then AND (or a space), then OR."""
    if len(text) > MAX_LENGTH:
        raise QueryError(_("A search may have at most %d characters.") % MAX_LENGTH)
    text = " ".join(normalise(text).translate(_QUOTES).split())
    pieces = [piece for piece in map(_read, _PIECE.findall(text)) if piece]
    if not pieces:
        raise QueryError(_("Type a word to search for."))
    if sum(isinstance(piece, Term) for piece in pieces) > MAX_TERMS:
        raise QueryError(_("A search may have at most %d words and phrases.") % MAX_TERMS)
    parser = _Parser(pieces)
    query = Query(text, parser.alternatives(0))
    if parser.next:
        raise QueryError(_("A closing bracket has no opening one. Add “(” or remove “)”."))
    if query.evaluate(lambda term: np.False_):
        raise QueryError(_("NOT only leaves articles out. Say what to find too: bão NOT Kalmaegi."))
    return query


def quoted(text: str) -> str:
    """A query for this text as one phrase, whatever it holds."""
    text = " ".join(text.translate(_QUOTES).replace('"', " ").replace("*", " ").split())
    return text if text.isalnum() and text not in OPERATORS else f'"{text}"'


def _read(piece: str) -> Term | str | None:
    """Reads a piece as a term, an operator or a bracket. Mere punctuation gives None."""
    if piece in ("(", ")", *OPERATORS):
        return piece
    if piece == "-":
        return "NOT"
    if number := _STORYLINE.fullmatch(piece):
        return Term(piece, (), int(number[1]))
    if piece.count('"') == 1:
        raise QueryError(_("A quotation mark is not closed. A phrase needs one at each end."))
    if piece in ("|", "||"):
        raise QueryError(_("Write OR between alternatives: bão OR lũ."))
    if "*" in piece and '"' not in piece:
        raise QueryError(_("There are no wildcards. Write whole words, with OR between them."))
    if _NAME.fullmatch(piece):
        return _name(*typed.read(piece))
    found, exact = tokens(piece), piece.startswith("=")
    if len(found) > LONGEST_PHRASE:
        raise QueryError(_("A phrase may have at most %d syllables.") % LONGEST_PHRASE)
    phrase = tuple(Wanted(token, not exact and token == bare(token)) for token in found)
    return Term(piece.lstrip("=").strip('" '), phrase) if phrase else None


def _name(text: str, kinds: tuple[Kind, ...]) -> Term | None:
    phrase = tuple(Wanted(token, False) for token in tokens(text)[:LONGEST_PHRASE])
    return Term(text, phrase, kinds=kinds) if phrase else None


class _Parser:
    def __init__(self, pieces: list[Term | str]) -> None:
        self.waiting = pieces[::-1]
        self.last: Term | str | None = None

    @property
    def next(self) -> Term | str | None:
        return self.waiting[-1] if self.waiting else None

    def take(self, piece: str) -> bool:
        if self.next != piece:
            return False
        self.last = self.waiting.pop()
        return True

    def alternatives(self, depth: int) -> Term | Group:
        parts = [self.conjunction(depth)]
        while self.take("OR"):
            parts.append(self.conjunction(depth))
        return Group("OR", tuple(parts)) if parts[1:] else parts[0]

    def conjunction(self, depth: int) -> Term | Group:
        parts = [self.operand(depth)]
        while self.next not in (None, "OR", ")"):
            self.take("AND")
            parts.append(self.operand(depth))
        return Group("AND", tuple(parts)) if parts[1:] else parts[0]

    def operand(self, depth: int) -> Term | Group:
        if depth > MAX_DEPTH:
            raise QueryError(_("Brackets and NOT may be nested at most %d deep.") % MAX_DEPTH)
        if self.take("NOT"):
            return Group("NOT", (self.operand(depth + 1),))
        if self.take("("):
            inside = self.alternatives(depth + 1)
            if not self.take(")"):
                raise QueryError(_("A bracket is not closed. Add “)” or remove “(”."))
            return inside
        term = self.next
        if not isinstance(term, Term):
            raise QueryError(self.what_is_missing())
        self.last = self.waiting.pop()
        return term

    def what_is_missing(self) -> str:
        if self.last in OPERATORS:
            return _("%s needs a word or a phrase after it.") % self.last
        if self.next in OPERATORS:
            return _("%s needs a word or a phrase before it.") % self.next
        return _("Brackets come in pairs, with words between them: (bão OR lũ) Huế.")


def _evaluate(node: Term | Group, holds: Callable[[Term], Truth]) -> Truth:
    if isinstance(node, Term):
        return holds(node)
    parts = (_evaluate(part, holds) for part in node.parts)
    if node.operator == "NOT":
        return ~next(parts)
    return reduce(and_ if node.operator == "AND" else or_, parts)


def _sought(node: Term | Group, positive: bool) -> Iterator[Term]:
    if isinstance(node, Group):
        for part in node.parts:
            yield from _sought(part, positive != (node.operator == "NOT"))
    elif positive:
        yield node
