"""One keyword: its timeline, its bursts and what caused them, its neighbours and its articles."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponseBase

from analytics.models import Keyword
from analytics.queries import articles, bursts, related, table
from analytics.queries.bursts import Burst, Timeline
from analytics.queries.keywords import find_keyword, top_keywords
from analytics.queries.lookalikes import lookalikes
from analytics.queries.scope import Scope, analysed_span
from crawler import health
from trendsite.charts.timeline import timeline_chart
from trendsite.pages import links, parameters
from trendsite.pages.page import paginate, show
from trendsite.pages.scope_form import ALL_DATES, latest_days, parse_scope, with_context

BURSTS_LISTED = 6
ARTICLES_A_PAGE = 10
WORDS_SHOWN = 10


@dataclass(frozen=True)
class ListedBurst:
    burst: Burst
    scope: Scope
    peak_level: int
    address: str


def keyword_page(request: HttpRequest) -> HttpResponseBase:
    text = parameters.text(request.GET, "q")
    scope = parse_scope(request, ALL_DATES)
    keyword = find_keyword(text) if text else None
    if not keyword:
        return _unknown(request, text)

    drawn = with_context(scope)
    timeline = bursts.timeline(drawn, keyword.id)
    chosen = _chosen_burst(request, scope, timeline)
    everything = table.load(scope)
    found = articles.holding_all(everything, [keyword.id])
    page = paginate(request, articles.newest_first(found), ARTICLES_A_PAGE)
    as_share = request.GET.get("measure") == "share"
    context = {
        "keyword": keyword,
        "scope": scope,
        "count": len(found),
        "total": len(everything),
        "as_share": as_share,
        "chart": timeline_chart(
            keyword.text,
            timeline,
            as_share=as_share,
            marked=chosen,
            period=None if drawn.days == scope.days else (scope.first_day, scope.last_day),
            uncollected=health.uncollected_days(drawn.first_day, drawn.last_day, scope.sources),
            day_link=links.day_link("articles", scope, keyword=keyword.text),
        ),
        **(_burst_context(request, scope, keyword, timeline, chosen) if chosen else {}),
        "related": related.related_words(keyword.id, n=WORDS_SHOWN),
        "cooccurring": related.cooccurring(scope, keyword.id, n=WORDS_SHOWN),
        "page": page,
        "articles": articles.article_lines(page.object_list),
    }
    return show(request, "keyword.html", context)


def _unknown(request: HttpRequest, text: str) -> HttpResponseBase:
    span = analysed_span()
    context = {
        "text": text,
        "lookalikes": lookalikes(latest_days(365, span), text),
        "popular": [keyword.text for keyword in top_keywords(latest_days(7, span), 20)],
    }
    return show(request, "keyword/unknown.html", context)


def _chosen_burst(request: HttpRequest, scope: Scope, timeline: Timeline) -> Burst | None:
    """The one that ?burst=DAY&level= names, or else the heaviest in or near the scope."""
    day = parameters.day(request.GET, "burst")
    level = parameters.number(request.GET, "level", 1)
    named = [b for b in timeline.bursts if day and b.level == level and _touches(b, day, day)]
    inside = [b for b in timeline.bursts if _touches(b, scope.first_day, scope.last_day)]
    return next(iter(named or inside or timeline.bursts), None)


def _touches(burst: Burst, first: date, last: date) -> bool:
    return burst.start <= last and burst.end >= first


def _burst_context(
    request: HttpRequest, scope: Scope, keyword: Keyword, timeline: Timeline, chosen: Burst
) -> dict[str, Any]:
    def within(outer: Burst) -> list[Burst]:
        return [
            b
            for b in timeline.bursts
            if b.level >= outer.level and _touches(b, outer.start, outer.end)
        ]

    def listed(burst: Burst) -> ListedBurst:
        level = burst.level if burst.level > 1 else None
        return ListedBurst(
            burst=burst,
            scope=scope.over(burst.start, burst.end),
            peak_level=max(inner.level for inner in within(burst)),
            address=links.changed(request, burst=burst.start, level=level) + "#timeline",
        )

    ranked = [burst for burst in timeline.bursts if burst.level == 1]
    outer = next(burst for burst in ranked if _touches(burst, chosen.start, chosen.end))
    shown = ranked if request.GET.get("bursts") == "all" else ranked[:BURSTS_LISTED]
    shown = shown if outer in shown else [*shown, outer]
    *causes, cause = bursts.explain(scope, keyword.id, [*shown, chosen])
    peaks = sorted(within(outer)[1:], key=lambda burst: (burst.start, burst.level))
    return {
        "bursts": list(zip(map(listed, shown), causes, strict=True)),
        "burst_count": len(ranked),
        "outer": outer,
        "chosen": listed(chosen),
        "cause": cause,
        "peaks": [listed(peak) for peak in peaks],
    }
