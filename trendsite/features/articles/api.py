"""Articles, search and comparison."""

from dataclasses import replace
from datetime import date
from typing import Annotated, Any, cast

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _
from ninja import Path
from pydantic import Field

from analytics.findings.articles.listing import NewestFirst
from analytics.findings.articles.one_article import article_detail
from analytics.findings.articles.whole_articles import described
from analytics.findings.comparisons.comparison import ACROSS, Comparison, Side
from analytics.findings.comparisons.contrasts import contrasts
from analytics.findings.keywords.queries import MAX_KEYWORDS
from analytics.findings.search import results, suggestions
from analytics.findings.search.matching import Search, indexed
from analytics.store import intervals, table
from analytics.store.table import ArticleTable
from trendsite.features.compare.page import PERIOD_DAYS, comparison_provenance, read_comparison
from trendsite.web import parameters
from trendsite.web.api import access
from trendsite.web.api import parameters as takes
from trendsite.web.api.routing import route
from trendsite.web.api.shapes import (
    Counted,
    IdOrNone,
    Listed,
    Mention,
    Moment,
    Paged,
    Shape,
    about,
    about_selection,
    listed,
    paged,
    taken_from,
)
from trendsite.web.parameters import LARGEST_ID
from trendsite.web.provenance import provenance
from trendsite.web.scope_form import ALL_DATES, parse_scope
from trendsite.web.search_form import read_query
from trendsite.web.selection import read_selection

Id = Annotated[int, Path(ge=1, le=LARGEST_ID)]
ORDERS: tuple[results.Order, ...] = ("best", "newest")
BODY = takes.parameter("body", takes.one_of(["false", "true"]), _("With bodies. For staff only."))


class Article(Mention):
    """An `expired` article has lost its lead and body to the retention window."""

    source: str
    day: date | None
    author: str
    tags: list[str]
    section: str
    category: str | None
    guessed_category: str | None
    extra_categories: list[str]
    keywords: list[str]
    story: int | None
    expired: bool
    body: str | None = Field(None, exclude_if=lambda body: body is None)


class Articles(Paged[Article], Counted):
    out_of: int


@route(
    "/articles",
    Articles,
    _("Articles, newest first. By default over all dates."),
    *takes.SELECTION,
    *takes.SCOPE,
    takes.KEYWORDS_EACH,
    BODY,
    *takes.paging(takes.MOST_ITEMS),
)
def articles(request: HttpRequest) -> Any:
    by_trend = request.GET.get("trend") or request.GET.get("ongoing")
    scope = parse_scope(request, None if by_trend else ALL_DATES)
    selection = read_selection(request.GET, scope)
    everything = table.load(scope)
    found = selection.among(everything)
    return {
        **paged(request, NewestFirst(found), lambda ids: in_full(request, found, ids)),
        "out_of": len(everything),
        "about": about_selection(scope, selection),
    }


def in_full(request: HttpRequest, among: ArticleTable, ids: list[int]) -> list[dict[str, Any]]:
    n = parameters.number(request.GET, "n", 10, MAX_KEYWORDS)
    if bodies := parameters.choice(request.GET, "body", ("false", "true")) == "true":
        access.require_staff(request)
    return [
        {
            **vars(whole.article),
            **vars(whole),
            "source": whole.source.host,
            "outlet": whole.source.name,
        }
        for whole in described(among, ids, n, bodies)
    ]


class ThemePart(Shape):
    id: int
    name: str
    weight: float


class ArticleDetail(Article):
    themes: list[ThemePart]
    similar: list[Mention]


@route(
    "/articles/{article_id}",
    ArticleDetail,
    _("One article, with its themes and similar articles."),
    takes.KEYWORDS_EACH,
    BODY,
)
def article(request: HttpRequest, article_id: Id) -> Any:
    if not (found := article_detail(article_id)):
        raise Http404
    [whole] = in_full(request, table.unmasked_among([article_id]), [article_id])
    return {**whole, "themes": found.themes, "similar": found.similar}


class StoryMatches(Shape):
    story: IdOrNone
    name: str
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
    """`count` is of stories, and `waiting` of articles that cannot be searched yet."""

    articles: int
    out_of: int
    waiting: int
    alternatives: list[Alternative]


@route(
    "/search",
    SearchResults,
    _("A search’s matches grouped by story, and other spellings. By default over all dates."),
    *takes.SEARCH,
    takes.parameter("order", takes.one_of(ORDERS), _("Which stories come first.")),
    *takes.SCOPE,
    *takes.paging(takes.MOST_STORIES),
)
def search(request: HttpRequest) -> Any:
    scope, asked = parse_scope(request, ALL_DATES), cast(Search, read_query(request.GET))
    everything = table.load(scope)
    waiting = int((~indexed(everything)).sum())
    found = results.results(everything, asked, parameters.choice(request.GET, "order", ORDERS))
    return {
        **paged(request, found.ranked, found.stories, takes.MOST_STORIES),
        "articles": len(found.found),
        "out_of": len(everything),
        "waiting": waiting,
        "alternatives": suggestions.alternatives(everything, asked),
        "about": about(provenance(scope, asked), [asked]),
    }


class Completion(Shape):
    keyword: str
    query: str


@route(
    "/search/completions",
    Listed[Completion],
    _("Keywords that complete a search."),
    takes.parameter("q", takes.TEXT, _("What has been typed so far."), required=True),
)
def completions(request: HttpRequest) -> Any:
    return listed(suggestions.completions(parameters.text(request.GET, "q")))


class Interval(Shape):
    """`articles` is null for a gap, which is not a count of zero."""

    start: Moment
    end: Moment
    articles: int | None
    out_of: int
    percent: float | None
    uncollected_days: int


class Contrast(Shape):
    text: str
    articles: int
    elsewhere: int
    others: int


class ComparedSide(Shape):
    label: str
    query: str
    articles: int
    out_of: int
    untimed: int
    intervals: list[Interval]
    words: list[Contrast]


class Compared(Listed[ComparedSide], Counted):
    across: str
    step: str
    left_out: int
    waiting: int


@route(
    "/compare",
    Compared,
    _("Up to five searches side by side, or one across outlets, categories or two periods."),
    *takes.SEARCHES,
    takes.parameter("across", takes.one_of(ACROSS), _("What the sides are.")),
    takes.parameter("by", takes.one_of(intervals.STEPS), _("The length of an interval.")),
    takes.parameter("against", takes.DATE, _("The first day of the other period.")),
    *takes.SCOPE,
)
def compare(request: HttpRequest) -> Any:
    of_periods = parameters.choice(request.GET, "across", ACROSS) == "periods"
    found = read_comparison(request, parse_scope(request, PERIOD_DAYS if of_periods else ALL_DATES))
    if found.sides:
        counted, searches = comparison_provenance(request, found), [s.search for s in found.sides]
    else:
        searches = [replace(cast(Search, read_query(request.GET)), fields=found.fields)]
        counted = provenance(parse_scope(request, ALL_DATES), searches[0])
    return {
        **vars(found),
        **listed([_side(found, side) for side in found.sides]),
        "about": about(counted, searches),
    }


def _side(comparison: Comparison, side: Side) -> dict[str, Any]:
    counts, shares = side.values(as_share=False), side.values(as_share=True)
    return {
        "label": side.label,
        "query": side.search.query.text,
        "articles": side.count,
        "out_of": side.total,
        "untimed": side.untimed,
        "intervals": [
            {
                "start": side.edges[place],
                "end": side.edges[place + 1],
                "articles": count,
                "out_of": side.totals[place],
                "percent": shares[place],
                "uncollected_days": side.uncollected[place],
            }
            for place, count in enumerate(counts)
        ],
        "words": contrasts(comparison, side),
    }
