"""Shows the front page: the top news, and the keywords that rise or are most written about."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponseBase

from analytics.findings.top_news.queries import top_news
from analytics.findings.trends.period import Period
from analytics.store.scope import Scope, news_span
from common import clock
from crawler import gaps
from crawler.models import Article
from trendsite.features.trends.feature import TopNewsParameters, feature
from trendsite.features.trends.keyword_lists import KeywordView, keyword_lists
from trendsite.web import links
from trendsite.web.page import show


@feature.page("", "home")
def home_page(request: HttpRequest) -> HttpResponseBase:
    asked, view = TopNewsParameters.read(request.GET), KeywordView.read(request.GET)
    scope, span = asked.scope, news_span()
    context: dict[str, Any] = {"scope": scope, "span": span, "backfill": gaps.backfill_progress()}
    if not span:
        context["stored"] = Article.objects.filter(day__isnull=False).count()
        context["collection"] = gaps.state_of_collection()
        return show(request, "first_run.html", context)
    period = Period.load(scope)
    rows = top_news(period, asked.order)
    drawn = len(rows[0].spark) if rows else len(scope.days)
    days = clock.days_between(scope.last_day - timedelta(drawn - 1), scope.last_day)
    missing = set(gaps.uncollected_days(min(days[0], scope.first_day), days[-1], scope.sources))
    partly = gaps.partly_collected(
        {day for day in missing if day >= scope.first_day}, scope.sources
    )
    context |= {
        "articles": len(period.articles),
        "has_baseline": period.rises is not None,
        "order": asked.order,
        "rows": [
            (
                row,
                [
                    n or (None if day in missing else 0)
                    for day, n in zip(days, row.spark, strict=True)
                ],
            )
            for row in rows
        ],
        "uncollected": [day for day in missing - partly if scope.first_day <= day <= clock.today()],
        "partly_collected": partly,
        "latest_day": links.moved(request, Scope.of_days(span[1], span[1])),
        "recent": max(round((scope.end - scope.start) / timedelta(days=1)), 1),
        **keyword_lists(period, view),
    }
    return show(request, "home.html", context)
