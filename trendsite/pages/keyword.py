"""One keyword: its timeline, its bursts and what caused them, its neighbours and its articles."""

from django.http import HttpRequest, HttpResponseBase

from analytics.queries import articles, bursts, related, table
from analytics.queries.keywords import find_keyword, top_keywords
from analytics.queries.lookalikes import lookalikes
from analytics.queries.scope import analysed_span
from crawler import health
from trendsite.charts.timeline import timeline_chart
from trendsite.pages import links, parameters
from trendsite.pages.keyword_bursts import burst_panel
from trendsite.pages.page import paginate, show
from trendsite.pages.scope_form import ALL_DATES, latest_days, parse_scope, with_context

ARTICLES_A_PAGE = 10
WORDS_SHOWN = 10


def keyword_page(request: HttpRequest) -> HttpResponseBase:
    text = parameters.text(request.GET, "q")
    scope = parse_scope(request, ALL_DATES)
    keyword = find_keyword(text) if text else None
    if not keyword:
        return _unknown(request, text)

    drawn = with_context(scope)
    timeline = bursts.timeline(drawn, keyword.id)
    panel = burst_panel(request, scope, keyword.id, timeline.bursts)
    everything = table.load(scope)
    found = listed = articles.holding_all(everything, [keyword.id])
    listed_scope = scope
    if panel and panel.asked_for:
        listed_scope = panel.chosen.scope
        listed = articles.holding_all(table.load(listed_scope), [keyword.id])
    page = paginate(request, articles.newest_first(listed), ARTICLES_A_PAGE)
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
            marked=panel.chosen.burst if panel else None,
            captions=panel.captions if panel else [],
            period=None if drawn.days == scope.days else (scope.first_day, scope.last_day),
            uncollected=health.uncollected_days(drawn.first_day, drawn.last_day, scope.sources),
            day_link=links.day_link("articles", scope, keyword=keyword.text),
        ),
        "panel": panel,
        "listed_scope": listed_scope,
        "related": related.related_words(keyword.id, n=WORDS_SHOWN),
        "cooccurring": related.cooccurring(listed_scope, keyword.id, n=WORDS_SHOWN),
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
