"""Shows who and what is rising and most named, and the provinces in the news."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponseBase

from analytics.findings.names import queries
from analytics.methods.names.kinds import PLURALS
from analytics.store import table
from trendsite.features.names import tiles
from trendsite.features.names.feature import (
    DEFAULT_NAMES,
    MOST_NAMES,
    NameCount,
    NamePeriod,
    feature,
)
from trendsite.features.names.lists import name_lists
from trendsite.web.page import show
from trendsite.web.provenance import Provenance


@feature.page("names/", "names")
def names_page(request: HttpRequest) -> HttpResponseBase:
    scope, n = NamePeriod.read(request.GET).scope, NameCount.read(request.GET).n
    # The map shows every province, so that a reader who chose one can go on to another.
    anywhere = replace(scope, provinces=frozenset())
    everything = table.load(anywhere)
    articles = everything.where(everything.within(scope))
    counts = queries.province_counts(everything)
    rising = queries.rising_names(scope, n)
    most = {kind: queries.most_named(articles, kind, n) for kind in PLURALS}
    context = {
        "scope": scope,
        "total": len(articles),
        "n": n,
        "choices": sorted({DEFAULT_NAMES, 30, MOST_NAMES, n}),
        "has_history": rising is not None,
        "rising": name_lists(rising or {}, scope),
        "most_named": name_lists(most, scope),
        "provenance": Provenance(anywhere),
        "chart": tiles.chart(counts, len(everything)),
        "tiles": tiles.tiles(counts, scope),
        "shades": tiles.shades(counts),
    }
    return show(request, "names/names.html", context)
