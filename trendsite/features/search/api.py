"""Serves a search's matches, and what completes a search."""

from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.search import results, suggestions
from analytics.findings.search.matching import indexed
from analytics.store import table
from trendsite.features.search.feature import SearchParameters, feature
from trendsite.web.api.shapes import (
    BriefStoryline,
    Counted,
    IdOrNone,
    Listed,
    Mention,
    Paged,
    Shape,
    StoryPaging,
    taken_from,
)
from trendsite.web.parameters import Parameters, Text, parameter
from trendsite.web.provenance import Provenance


class StoryMatches(Shape):
    """Describes the matches in a story, or with `group=storyline` in a `storyline`."""

    story: IdOrNone
    name: str
    storyline: BriefStoryline | None
    stories: int
    best: Mention
    others: list[Mention]
    articles: int
    outlets: int
    first_day: date
    last_day: date


class Alternative(Shape):
    kind: str
    query: str = taken_from("search", "query", "text")
    articles: int | None


class SearchResults(Paged[StoryMatches], Counted):
    """Lists matches by story, which `count` counts. `waiting` articles cannot be searched yet."""

    articles: int
    out_of: int
    waiting: int
    alternatives: list[Alternative]


@feature.route(
    "/search",
    _("A search’s matches grouped by story, and other spellings. By default over all dates."),
    needs="q",
)
def search(request: HttpRequest, asked: SearchParameters, paging: StoryPaging) -> SearchResults:
    everything = table.load(asked.scope)
    waiting = int((~indexed(everything)).sum())
    found = results.results(everything, asked.search, asked.order, asked.group or "story")
    return SearchResults.of(
        paging.part(request, found.ranked, found.stories),
        articles=len(found.found),
        out_of=len(everything),
        waiting=waiting,
        alternatives=suggestions.alternatives(everything, asked.search),
        about=Provenance(asked.scope, searches=[asked.search]),
    )


class Typed(Parameters):
    q: Text = parameter(_("What has been typed so far."), "")


class Completion(Shape):
    keyword: str
    query: str


@feature.route("/search/completions", _("Keywords that complete a search."), needs="q")
def completions(request: HttpRequest, typed: Typed) -> Listed[Completion]:
    return Listed[Completion].of(items=suggestions.completions(typed.q))
