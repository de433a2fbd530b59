"""Shows the front page: what is rising, what goes on, and what is most written about."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from analytics.findings.keywords.queries import MAX_KEYWORDS, RankedKeyword, rankings
from analytics.findings.trends import queries
from analytics.store.scope import UNCATEGORISED, Scope, news_span
from common import clock
from crawler import gaps
from crawler.models import Article, Category
from trendsite.features.trends.feature import feature
from trendsite.web import links
from trendsite.web.page import show
from trendsite.web.scope_form import Scoped
from trendsite.web.selection import KeywordCount

LEAST_IN_STORY = 1 / 3  # or its headline would open much less than its row has counted
KEYWORD_CHOICES = [5, 10, 20, MAX_KEYWORDS]


@feature.page("", "home")
def home_page(request: HttpRequest) -> HttpResponseBase:
    scope, n = Scoped.read(request.GET).scope, KeywordCount.read(request.GET).n
    span = news_span()
    context: dict[str, Any] = {"scope": scope, "span": span, "backfill": gaps.backfill_progress()}
    if not span:
        context["stored"] = Article.objects.filter(day__isnull=False).count()
        context["collection"] = gaps.state_of_collection()
        return show(request, "first_run.html", context)
    articles = queries.load_for_trends(scope)
    front = queries.front_page_of(articles, scope)
    ranked = rankings(articles.where(articles.within(scope)), n)
    drawn_days = max((len(trend.spark) for trend in front.rising + front.ongoing), default=0)
    drawn_from = min(scope.last_day - timedelta(drawn_days), scope.first_day)
    missing = set(gaps.uncollected_days(drawn_from, scope.last_day, scope.sources))
    context |= {
        "front": front,
        "rising": [_row(trend, scope, missing) for trend in front.rising],
        "ongoing": [_row(trend, scope, missing) for trend in front.ongoing],
        "uncollected": [day for day in missing if scope.first_day <= day <= clock.today()],
        "latest_day": links.moved(request, Scope.of_days(span[1], span[1])),
        "recent": max(round((scope.end - scope.start) / timedelta(days=1)), 1),
        "n": n,
        "choices": sorted({*KEYWORD_CHOICES, n}),
        "overall": ranked.overall,
        "categories": _by_category(scope, ranked.by_category),
    }
    return show(request, "home.html", context)


def _row(trend: queries.Trend, scope: Scope, missing: set[date]) -> dict[str, Any]:
    if trend.keyword:
        articles = links.link("articles", scope, trend=trend.keyword)
    else:
        articles = links.link("articles", scope, ongoing=trend.story)
    is_one_story = trend.story and trend.story_share >= LEAST_IN_STORY
    days = clock.days_between(scope.last_day - timedelta(len(trend.spark) - 1), scope.last_day)
    return {
        "trend": trend,
        "articles_link": articles,
        "story_link": links.link("story", None, trend.story) if is_one_story else articles,
        "spark": [
            None if day in missing and not count else count
            for day, count in zip(days, trend.spark, strict=True)
        ],
    }


def _by_category(scope: Scope, ranked: dict[int, list[RankedKeyword]]) -> list[dict[str, Any]]:
    uncategorised = Category(id=UNCATEGORISED, name=_("Uncategorised"))
    return [
        {
            "category": category,
            "scope": replace(scope, categories=frozenset([category.id])),
            "keywords": ranked[category.id],
        }
        for category in [*Category.objects.all(), uncategorised]
        if ranked.get(category.id)
    ]
