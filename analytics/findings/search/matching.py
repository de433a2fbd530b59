"""Which of a table's articles match a query."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from analytics.findings.search.language import Group, Query, Term, parse, quoted
from analytics.findings.search.named import NamedArticles
from analytics.findings.storylines.columns import members_by_article
from analytics.methods.ids import among
from analytics.models import ArticleWords
from analytics.models.search import BODY, LEAD, TITLE, Wanted, first_fields
from analytics.store.scope import QueryError
from analytics.store.table import ArticleTable

__all__ = [
    "MOST_REFINED",
    "Fields",
    "Query",
    "Search",
    "indexed",
    "matching_ids",
    "parse",
    "quoted",
]

Fields = Literal["title", "head", "all"]  # a head is a title and its lead
# Past this many matches, looking for the same words as a phrase doubles a page's time.
MOST_REFINED = 100_000
_LAST_FIELD = {"title": TITLE, "head": LEAD, "all": BODY}


@dataclass(frozen=True)
class Search:
    """A query and where to look. It remembers what the index said, so keep it for one request."""

    query: Query
    fields: Fields = "all"
    _asked: dict[tuple[Wanted, ...], tuple[range, np.ndarray]] = field(
        default_factory=dict, compare=False, repr=False
    )
    _members: dict[int, np.ndarray] = field(default_factory=dict, compare=False, repr=False)
    _named: dict[Term, NamedArticles] = field(default_factory=dict, compare=False, repr=False)

    def mask(self, table: ArticleTable) -> np.ndarray:
        return self.mask_of_ids(table.id)

    def mask_of_ids(self, ids: np.ndarray) -> np.ndarray:
        if not len(ids):
            return np.zeros(0, bool)
        wanted = range(int(ids.min()), int(ids.max()) + 1)

        def holds(term: Term) -> np.ndarray:
            if not term.phrase:
                if term.storyline not in self._members:
                    self._members[term.storyline] = members_by_article(term.storyline)
                return self._members[term.storyline].take(ids, mode="clip")
            return names(term) if term.kinds else says(term.phrase)

        def names(term: Term) -> np.ndarray:
            if term not in self._named:
                self._named[term] = NamedArticles(term)
            mask = among(ids, self._named[term].articles.id)
            if self.fields != "all" and mask.any():
                mask &= np.any([says(phrase) for phrase in self._named[term].phrases], axis=0)
            return mask

        def says(phrase: tuple[Wanted, ...]) -> np.ndarray:
            span, first = self._asked.get(phrase, (range(0), ids[:0]))
            if wanted[0] not in span or wanted[-1] not in span:
                span, first = self._asked[phrase] = wanted, first_fields(phrase, wanted)
            return first.take(ids - span.start) <= _LAST_FIELD[self.fields]

        return self.query.evaluate(holds)

    @property
    def phrases(self) -> list[tuple[Wanted, ...]]:
        """What to mark in a text: the query's words, and the spellings of names it has found."""
        named = (self._named[term] for term in self.query.sought if term in self._named)
        return self.query.phrases + [phrase for one in named for phrase in one.phrases]

    def in_titles(self) -> "Search":
        return replace(self, fields="title")

    def reworded(self, text: str) -> "Search | None":
        """Another query in the same fields, with the same memory. None if it is past a limit."""
        try:
            return replace(self, query=parse(text))
        except QueryError:
            return None

    def as_phrase(self) -> "Search | None":
        """For several loose words, the search for them in that order."""
        loose = self.query.plain and isinstance(self.query.root, Group)
        return self.reworded(quoted(self.query.plain)) if loose else None


def matching_ids(ids: np.ndarray, query: Query, fields: Fields = "all") -> np.ndarray:
    """A mask of the article ids that match. One that was never indexed matches nothing."""
    return Search(query, fields).mask_of_ids(ids)


def indexed(table: ArticleTable) -> np.ndarray:
    """Which articles are not waiting for the index. Ask this first, and search after it."""
    waiting = ArticleWords.objects.filter(indexed=False, day__gte=table.first_day)
    return ~np.isin(table.id, list(waiting.values_list("article_id", flat=True)))
