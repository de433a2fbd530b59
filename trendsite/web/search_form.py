"""Reads ?q= and ?in= into a Search, and writes a Search back as parameters."""

from functools import cached_property
from typing import Annotated

from django.utils.translation import gettext_lazy as _
from pydantic import WithJsonSchema

from analytics.findings.search.language import MAX_LENGTH
from analytics.findings.search.matching import Fields, Search, parse
from analytics.store.scope import QueryError
from trendsite.web.parameters import InputError, parameter
from trendsite.web.scope_form import ALL_DATES, Scoped

FIELDS = {"all": _("Full text"), "head": _("Titles and leads"), "title": _("Titles only")}
MOST_QUERIES = 5
SEARCH = _('A search: words, "a phrase", AND, OR, NOT and brackets.')
WHERE = _("Where to search. “head” is the title and the lead.")

Query = Annotated[str, WithJsonSchema({"type": "string", "minLength": 1, "maxLength": MAX_LENGTH})]


class OneSearch(Scoped):
    default_days = ALL_DATES

    q: Query = parameter(SEARCH, "")
    fields: Fields = parameter(WHERE, "all", alias="in")

    @cached_property
    def search(self) -> Search:
        """Parses the query, or raises InputError."""
        return read_search(self.q, self.fields)


class Searches(Scoped):
    default_days = ALL_DATES

    q: list[Query] = parameter(SEARCH, [], json_schema_extra={"maxItems": MOST_QUERIES})
    fields: Fields | None = parameter(WHERE, alias="in")

    @cached_property
    def searches(self) -> list[Search]:
        """Parses the distinct queries, or raises InputError."""
        texts = list(dict.fromkeys(self.q))
        if len(texts) > MOST_QUERIES:
            raise InputError(_("Give at most %(most)d searches.") % {"most": MOST_QUERIES})
        return [read_search(text, self.fields or "all", named=len(texts) > 1) for text in texts]


def search_parameters(search: Search) -> dict[str, object]:
    return {"q": search.query.text, "in": None if search.fields == "all" else search.fields}


def read_search(text: str, fields: Fields, named: bool = False) -> Search:
    try:
        return Search(parse(text), fields)
    except QueryError as error:
        raise InputError(f"{text[:60]}: {error}" if named else str(error)) from None
