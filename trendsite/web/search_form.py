"""Reads ?q= and ?in= into a Search, and writes a Search back as parameters."""

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from analytics.findings.search.matching import Fields, Search, parse
from analytics.store.scope import QueryError
from trendsite.web import parameters
from trendsite.web.parameters import InputError

FIELDS = {"all": _("Full text"), "head": _("Titles and leads"), "title": _("Titles only")}
MOST_QUERIES = 5


def read_fields(values: QueryDict) -> Fields:
    return parameters.choice(values, "in", ("all", "head", "title"))


def typed_queries(values: QueryDict) -> list[str]:
    return [text.replace("\0", " ").strip() for text in values.getlist("q") if text.strip()]


def read_query(values: QueryDict) -> Search | None:
    """The first search, if there is one. Raises InputError."""
    return next(iter(read_queries(values)), None)


def read_queries(values: QueryDict) -> list[Search]:
    """Raises InputError."""
    texts = list(dict.fromkeys(typed_queries(values)))
    if len(texts) > MOST_QUERIES:
        raise InputError(_("Give at most %(most)d searches.") % {"most": MOST_QUERIES})
    searches = []
    for text in texts:
        try:
            searches.append(Search(parse(text), read_fields(values)))
        except QueryError as error:
            raise InputError(f"{text[:60]}: {error}" if texts[1:] else str(error)) from None
    return searches


def search_parameters(search: Search) -> dict[str, object]:
    return {"q": search.query.text, "in": None if search.fields == "all" else search.fields}
