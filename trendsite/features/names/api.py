"""Serves the names and provinces of any articles, and the names that are rising."""

from collections.abc import Iterable
from typing import Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.names import queries, typed
from analytics.methods.names.kinds import PLURALS
from analytics.store import table
from trendsite.features.names.feature import NameCount, NamePeriod, feature
from trendsite.web.api.shapes import Counted, Listed, Shape
from trendsite.web.selection import Selection


class CountedName(Shape):
    name: str
    kind: Literal["person", "organisation", "place"]
    articles: int


class Names(Listed[CountedName], Counted):
    out_of: int


@feature.route("/names", _("The most named people, organisations and places of any articles."))
def names(request: HttpRequest, asked: Selection, count: NameCount) -> Names:
    articles = asked.among(table.load(asked.scope))
    items = _described(queries.most_named(articles, kind, count.n) for kind in PLURALS)
    return Names.of(items=items, out_of=len(articles), about=asked.provenance())


class RisingName(CountedName):
    """Of its articles, `compared` are from outlets with a history. `normal` would be usual."""

    compared: int
    normal: float


class RisingNames(Listed[RisingName], Counted):
    has_history: bool


@feature.route("/names/rising", _("The names that are rising. By default in the latest week."))
def rising_names(request: HttpRequest, asked: NamePeriod, count: NameCount) -> RisingNames:
    found = queries.rising_names(asked.scope, count.n)
    items = _described((found or {}).values())
    return RisingNames.of(items=items, has_history=found is not None, about=asked.scope)


class Province(Shape):
    name: str
    articles: int


class Provinces(Listed[Province], Counted):
    out_of: int


@feature.route("/provinces", _("How many of any articles concern each province."))
def provinces(request: HttpRequest, asked: Selection) -> Provinces:
    articles = asked.among(table.load(asked.scope))
    ranked = sorted(queries.province_counts(articles).items(), key=lambda one: -one[1])
    items = [{"name": name, "articles": count} for name, count in ranked]
    return Provinces.of(items=items, out_of=len(articles), about=asked.provenance())


def _described(kinds: Iterable[Iterable[queries.CountedName]]) -> list[dict[str, Any]]:
    return [
        vars(name) | {"name": name.text, "kind": typed.WORDS[name.kind]}
        for some in kinds
        for name in some
    ]
