"""Which of a table's articles match a query."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal

import numpy as np

from analytics.models import ArticleWords
from analytics.models.search import BODY, LEAD, TITLE, Wanted, articles_with
from analytics.queries.search_language import Group, Query, QueryError, parse, quoted
from analytics.queries.table import ArticleTable

__all__ = [
    "Fields",
    "Query",
    "QueryError",
    "Search",
    "indexed",
    "matching",
    "matching_ids",
    "parse",
    "quoted",
]

Fields = Literal["title", "head", "all"]  # a head is a title and its lead
_LAST_FIELD = {"title": TITLE, "head": LEAD, "all": BODY}


@dataclass
class Search:
    """A query and where to look. It remembers what it found, so keep one for a request only."""

    query: Query
    fields: Fields = "all"
    _asked: range = field(default=range(0), compare=False, repr=False)
    _found: np.ndarray = field(default_factory=lambda: np.zeros(0, bool), compare=False, repr=False)

    def mask(self, table: ArticleTable) -> np.ndarray:
        if len(table):
            first, last = int(table.id.min()), int(table.id.max())
            if first not in self._asked or last not in self._asked:
                self._asked = range(first, last + 1)
                self._found = matching_ids(np.arange(first, last + 1), self.query, self.fields)
        return self._found[table.id - self._asked.start]

    def as_phrase(self) -> "Search | None":
        """For several loose words, the search for them in that order."""
        if not (self.query.plain and isinstance(self.query.root, Group)):
            return None
        try:
            return Search(parse(quoted(self.query.plain)), self.fields)
        except QueryError:
            return None  # too long for a phrase


def matching(table: ArticleTable, query: Query, fields: Fields = "all") -> np.ndarray:
    """A mask over the table. An article that was never indexed matches no query."""
    return matching_ids(table.id, query, fields)


def matching_ids(ids: np.ndarray, query: Query, fields: Fields = "all") -> np.ndarray:
    """A mask over article ids."""
    if not len(ids):
        return np.zeros(0, bool)
    span = range(int(ids.min()), int(ids.max()) + 1)

    @cache
    def holding(phrase: tuple[Wanted, ...]) -> np.ndarray:
        held = np.zeros(len(span), bool)
        held[articles_with(phrase, _LAST_FIELD[fields], span) - span.start] = True
        return held[ids - span.start]

    return query.evaluate(lambda term: holding(term.phrase))


def indexed(table: ArticleTable) -> np.ndarray:
    """Which articles are not waiting for the index. Ask this first, and `matching` after it."""
    waiting = ArticleWords.objects.filter(indexed=False, day__gte=table.first_day)
    return ~np.isin(table.id, list(waiting.values_list("article_id", flat=True)))
