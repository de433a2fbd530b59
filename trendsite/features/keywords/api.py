"""Serves the top keywords, and the timeline and bursts of a keyword or a search."""

from datetime import date
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.bursts import queries as burst_queries
from analytics.findings.keywords.queries import ranked_table, rankings
from crawler import gaps
from trendsite.features.keywords.feature import SubjectParameters, feature
from trendsite.web.api.shapes import (
    BriefStoryline,
    Burst,
    Counted,
    Headline,
    IdOrNone,
    Listed,
    Paged,
    Shape,
    StoryPaging,
    taken_from,
)
from trendsite.web.provenance import stored_category_names
from trendsite.web.scope_form import Scoped
from trendsite.web.selection import KeywordRanking


class TimelineParameters(SubjectParameters):
    whole_days = True


class Keyword(Shape):
    keyword: str = taken_from("text")
    points: int
    articles: int


class CategoryKeywords(Shape):
    category: str
    keywords: list[Keyword]


class Keywords(Listed[Keyword], Counted):
    by_category: list[CategoryKeywords]


@feature.route(
    "/keywords",
    _("The keywords most written about, overall and by category. By default in the last 24 hours."),
)
def keywords(request: HttpRequest, ranking: KeywordRanking, asked: Scoped) -> Keywords:
    found = rankings(ranked_table(asked.scope, ranking.n, ranking.idf), ranking.n)
    names = stored_category_names()
    each = [{"category": names[id], "keywords": top} for id, top in found.by_category.items()]
    return Keywords.of(items=found.overall, by_category=each, about=asked.scope)


class Day(Shape):
    """Counts one day. `articles` is null for a gap, which is not a count of zero."""

    day: date
    articles: int | None
    out_of: int
    percent: float | None
    burst_level: int


class Timeline(Listed[Day], Counted):
    articles: int
    out_of: int


@feature.route("/timeline", _("A search or a keyword day by day. By default over all dates."))
def timeline(request: HttpRequest, asked: TimelineParameters) -> Timeline:
    scope = asked.scope
    subject, about = asked.subject(scope)
    found = burst_queries.timeline(scope, subject)
    missing = set(gaps.uncollected_days(scope.first_day, scope.last_day, scope.sources))
    days = [
        {
            "day": day,
            "articles": None if day in missing and not total else count,
            "out_of": total,
            "percent": round(100 * count / total, 4) if total else None,
            "burst_level": found.level_on(day),
        }
        for day, count, total in zip(found.days, found.articles, found.totals, strict=True)
    ]
    articles, out_of = sum(found.articles), sum(found.totals)
    return Timeline.of(items=days, articles=articles, out_of=out_of, about=about)


class ExplainedBurst(Burst):
    points: int
    trendy_keywords: list[str]
    storyline: BriefStoryline | None
    story: IdOrNone
    story_articles: int
    headline: Headline | None


class ExplainedBursts(Paged[ExplainedBurst], Counted):
    pass


@feature.route(
    "/timeline/bursts",
    _("The bursts of a search or a keyword, and the event behind each. By default over all dates."),
)
def timeline_bursts(
    request: HttpRequest, asked: TimelineParameters, paging: StoryPaging
) -> ExplainedBursts:
    subject, about = asked.subject(asked.scope)

    def explained(some: list[burst_queries.Burst]) -> list[dict[str, Any]]:
        causes = burst_queries.explain(asked.scope, subject, some)
        return [vars(burst) | vars(cause) for burst, cause in zip(some, causes, strict=True)]

    found = burst_queries.timeline(asked.scope, subject).bursts
    return ExplainedBursts.of(paging.part(request, found, explained), about=about)
