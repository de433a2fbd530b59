"""Trends, keywords, timelines, bursts and related words."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from analytics.findings.bursts import queries as burst_queries
from analytics.findings.bursts.burst_map import major_bursts
from analytics.findings.keywords.queries import MAX_KEYWORDS, ranked_table, rankings
from analytics.findings.related import queries as related_queries
from analytics.findings.search.keyword_or_search import Subject, keyword_of
from analytics.findings.trends.queries import front_page
from analytics.store.scope import Scope
from crawler import gaps as health
from trendsite.features.bursts import page as bursts_page
from trendsite.features.exports.datasets import IDFS, category_names
from trendsite.features.related import page as related_page
from trendsite.features.trends.page import DEFAULT_KEYWORDS
from trendsite.web import parameters
from trendsite.web.api import parameters as takes
from trendsite.web.api.routing import route
from trendsite.web.api.shapes import (
    Burst,
    Counted,
    Edge,
    Headline,
    IdOrNone,
    Listed,
    Paged,
    Shape,
    about,
    about_selection,
    edges,
    listed,
    paged,
    taken_from,
)
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import ALL_DATES, parse_scope
from trendsite.web.selection import Selection, read_selection

WORDS = takes.how_many(related_page.DEFAULT_WORDS, related_page.MOST_WORDS)


class Trend(Shape):
    """`times` is `keyword_articles`, which have `keyword` in their head, over `normal`."""

    keyword: str
    keywords: list[str]
    story: IdOrNone
    headline: Headline
    articles: int
    article_ids: list[int]
    outlets: int
    keyword_articles: int
    normal: float
    times: float
    since: date
    daily: list[int] = taken_from("spark")


class Trends(Listed[Trend], Counted):
    ongoing: list[Trend]
    has_baseline: bool
    out_of: int


@route(
    "/trends",
    Trends,
    _("What is rising, and what goes on. By default in the last 24 hours."),
    *takes.SCOPE,
)
def trends(request: HttpRequest) -> Any:
    scope = parse_scope(request)
    front = front_page(scope)
    return {
        **vars(front),
        **listed(front.rising),
        "out_of": front.articles,
        "about": about(Provenance(scope)),
    }


class Keyword(Shape):
    keyword: str = taken_from("text")
    points: int
    articles: int


class CategoryKeywords(Shape):
    category: str
    keywords: list[Keyword]


class Keywords(Listed[Keyword], Counted):
    by_category: list[CategoryKeywords]


@route(
    "/keywords",
    Keywords,
    _("The keywords most written about, overall and by category. By default in the last 24 hours."),
    takes.KEYWORDS_EACH,
    takes.IDF,
    *takes.SCOPE,
)
def keywords(request: HttpRequest) -> Any:
    scope, names = parse_scope(request), category_names()
    n = parameters.number(request.GET, "n", DEFAULT_KEYWORDS, MAX_KEYWORDS)
    idf = parameters.choice(request.GET, "idf", IDFS)
    found = rankings(ranked_table(scope, n, idf), n)
    return {
        **listed(found.overall),
        "by_category": [
            {"category": names[category], "keywords": ranked}
            for category, ranked in found.by_category.items()
        ],
        "about": about(Provenance(scope)),
    }


class Day(Shape):
    """`articles` is null for a gap, which is not a count of zero."""

    day: date
    articles: int | None
    out_of: int
    percent: float | None
    burst_level: int


class Timeline(Listed[Day], Counted):
    articles: int
    out_of: int


@route(
    "/timeline",
    Timeline,
    _("A search or a keyword day by day. By default over all dates."),
    *takes.SUBJECT,
    *takes.SCOPE,
)
def timeline(request: HttpRequest) -> Any:
    scope = whole_days(request, ALL_DATES)
    subject, selection = _subject(request, scope)
    found = burst_queries.timeline(scope, subject)
    gaps = set(health.uncollected_days(scope.first_day, scope.last_day, scope.sources))
    days = [
        {
            "day": day,
            "articles": None if day in gaps and not total else count,
            "out_of": total,
            "percent": round(100 * count / total, 2) if total else None,
            "burst_level": found.level_on(day),
        }
        for day, count, total in zip(found.days, found.articles, found.totals, strict=True)
    ]
    return {
        **listed(days),
        "articles": sum(found.articles),
        "out_of": sum(found.totals),
        "about": about_selection(scope, selection),
    }


class ExplainedBurst(Burst):
    points: int
    trendy_keywords: list[str]
    story: IdOrNone
    story_articles: int
    headline: Headline | None


class ExplainedBursts(Paged[ExplainedBurst], Counted):
    pass


@route(
    "/timeline/bursts",
    ExplainedBursts,
    _("The bursts of a search or a keyword, and the story behind each. By default over all dates."),
    *takes.SUBJECT,
    *takes.SCOPE,
    *takes.paging(takes.MOST_STORIES),
)
def timeline_bursts(request: HttpRequest) -> Any:
    scope = whole_days(request, ALL_DATES)
    subject, selection = _subject(request, scope)

    def explained(some: list[burst_queries.Burst]) -> list[dict[str, Any]]:
        causes = burst_queries.explain(scope, subject, some)
        return [vars(burst) | vars(cause) for burst, cause in zip(some, causes, strict=True)]

    found = burst_queries.timeline(scope, subject).bursts
    return {
        **paged(request, found, explained, takes.MOST_STORIES),
        "about": about_selection(scope, selection),
    }


class MajorBurst(Shape):
    """`articles` counts those of the burst that fall within the period."""

    keyword: str
    burst: Burst
    nested: list[Burst]
    articles: int
    companions: list[str]


class MajorBursts(Listed[MajorBurst], Counted):
    pass


@route(
    "/bursts",
    MajorBursts,
    _("The major bursts, one for each event. By default of the latest 3 months."),
    takes.how_many(bursts_page.DEFAULT_BARS, bursts_page.MOST_BARS),
    *takes.SCOPE,
)
def bursts(request: HttpRequest) -> Any:
    scope = whole_days(request, bursts_page.DEFAULT_DAYS)
    n = parameters.number(request.GET, "n", bursts_page.DEFAULT_BARS, bursts_page.MOST_BARS)
    return {**listed(major_bursts(scope, n)), "about": about(Provenance(scope))}


class RelatedWord(Shape):
    keyword: str = taken_from("text")
    score: float


class RelatedWords(Listed[RelatedWord], Counted):
    measure: str
    edges: list[Edge]


@route(
    "/related",
    RelatedWords,
    _("Words used like a keyword in the whole archive, and their graph."),
    takes.parameter("keyword", takes.TEXT, _("A keyword."), required=True),
    WORDS,
    takes.parameter("measure", takes.one_of(related_queries.MEASURES), _("How to measure it.")),
    takes.parameter("within", takes.whole(), _("The id of a category to learn from.")),
)
def related(request: HttpRequest) -> Any:
    n, measure, category = related_page.read_options(request.GET)
    archive = related_page.archive_of(category)
    subject, selection = _subject(request, archive)
    [text] = selection.keywords
    graph = related_queries.related_graph(keyword_of(subject), text, n, measure, category)
    return {
        **listed([{"text": word, **edge} for word, edge in graph[text].items()]),
        "measure": measure,
        "edges": edges(graph, "score"),
        "about": about_selection(archive, selection),
    }


class Companion(Shape):
    keyword: str = taken_from("text")
    articles: int
    out_of: int


class Companions(Listed[Companion], Counted):
    pass


@route(
    "/cooccurring",
    Companions,
    _("Keywords that share articles with a search or a keyword. By default over all dates."),
    *takes.SUBJECT,
    WORDS,
    *takes.SCOPE,
)
def cooccurring(request: HttpRequest) -> Any:
    scope = parse_scope(request, ALL_DATES)
    subject, selection = _subject(request, scope)
    n = parameters.number(request.GET, "n", related_page.DEFAULT_WORDS, related_page.MOST_WORDS)
    return {
        **listed(related_queries.cooccurring(scope, subject, n)),
        "about": about_selection(scope, selection),
    }


def whole_days(request: HttpRequest, default_days: int) -> Scope:
    scope = parse_scope(request, default_days)
    return scope.over(scope.first_day, scope.last_day)


def _subject(request: HttpRequest, scope: Scope) -> tuple[Subject, Selection]:
    selection = read_selection(request.GET, scope)
    if not (subject := selection.subject()):
        [text] = selection.keywords
        raise Http404(gettext("“%(text)s” is not a keyword. Try it as a search.") % {"text": text})
    return subject, selection
