"""The parameters as OpenAPI describes them. The pages' own parsers read them."""

from collections.abc import Iterable
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords.queries import MAX_KEYWORDS
from analytics.findings.search.language import MAX_LENGTH
from trendsite.features.exports.datasets import IDFS
from trendsite.web.parameters import LARGEST_ID, LONGEST_TEXT
from trendsite.web.scope_form import MOST_HOURS
from trendsite.web.search_form import FIELDS, MOST_QUERIES
from trendsite.web.selection import KEYWORD_FIELDS, MOST_KEYWORDS

Schema = dict[str, Any]
Parameter = dict[str, Any]

DEFAULT_LIMIT, MOST_ITEMS, MOST_STORIES = 50, 1000, 100
DATE = {"type": "string", "format": "date"}
TEXT = {"type": "string", "maxLength": LONGEST_TEXT}
QUERY = {"type": "string", "minLength": 1, "maxLength": MAX_LENGTH}


def parameter(
    name: str, schema: Schema, description: str | Promise, required: bool = False
) -> Parameter:
    place = {"name": name, "in": "query", "required": required, "allowEmptyValue": not required}
    return {**place, "schema": schema, "description": description}


def whole(most: int = LARGEST_ID, default: int | None = None, least: int = 1) -> Schema:
    schema = {"type": "integer", "minimum": least, "maximum": most}
    return schema if default is None else {**schema, "default": default}


def one_of(choices: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(choices)}


def several(items: Schema, most: int | None = None) -> Schema:
    return {"type": "array", "items": items, **({"maxItems": most} if most else {})}


def paging(most: int) -> list[Parameter]:
    return [
        parameter("limit", whole(most, DEFAULT_LIMIT), _("How many items to give.")),
        parameter("offset", whole(default=0, least=0), _("How many items to skip.")),
    ]


def how_many(default: int, most: int) -> Parameter:
    return parameter("n", whole(most, default), _("How many to list."))


SCOPE = [
    parameter("from", DATE, _("The first day, in Vietnam.")),
    parameter("to", DATE, _("The last day, included.")),
    parameter("day", DATE, _("One day.")),
    parameter("hours", whole(MOST_HOURS), _("So many hours, up to now or to “at”.")),
    parameter("at", TEXT, _("A time in Vietnam, such as 2025-11-21T07:00.")),
    parameter("source", several(TEXT), _("An outlet’s host, name or id.")),
    parameter("category", several(TEXT), _("A category’s name or id.")),
]
_SEARCH = _('A search: words, "a phrase", AND, OR, NOT and brackets.')
IN = parameter("in", one_of(FIELDS), _("Where to search. “head” is the title and the lead."))
SEARCH = [parameter("q", QUERY, _SEARCH, required=True), IN]
SEARCHES = [parameter("q", several(QUERY, MOST_QUERIES), _SEARCH, required=True), IN]
SUBJECT = [
    parameter("q", QUERY, _SEARCH),
    IN,
    parameter("keyword", TEXT, _("A keyword, in place of a search.")),
]
SELECTION = [
    parameter("q", several(QUERY, MOST_QUERIES), _SEARCH),
    IN,
    parameter("keyword", several(TEXT, MOST_KEYWORDS), _("Only articles with this keyword.")),
    parameter("keyword_in", one_of(KEYWORD_FIELDS), _("Where the keywords must be.")),
    parameter("story", whole(), _("Only articles of this story.")),
    parameter("as_of", DATE, _("The story as it was known on this day.")),
    parameter("theme", whole(), _("Only articles whose main theme this is.")),
    parameter("topic", whole(), _("Only articles of this topic.")),
    parameter("timed", one_of(["1"]), _("Only those with a time of day.")),
    parameter("trend", TEXT, _("Only articles of the trend with this keyword.")),
    parameter("ongoing", whole(), _("Only articles of the ongoing trend with this story.")),
]
KEYWORDS_EACH = parameter("n", whole(MAX_KEYWORDS, 10), _("How many keywords to list."))
IDF = parameter("idf", one_of(IDFS), _("“day” weighs keywords within one day and category."))
