"""Shows one keyword: its timeline, its bursts and their causes, its neighbours and its articles."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect

from analytics.findings.articles import listing
from analytics.findings.bursts import queries
from analytics.findings.keywords.lookalikes import lookalikes
from analytics.findings.keywords.queries import find_keyword, top_keywords
from analytics.findings.related import queries as related
from analytics.findings.search.keyword_counts import difference
from analytics.findings.search.matching import quoted
from analytics.store import table
from analytics.store.scope import Scope, news_span
from trendsite.features.keywords.burst_panel import timeline_and_bursts
from trendsite.features.keywords.feature import feature
from trendsite.features.names.panel import name_panel
from trendsite.web import parameters
from trendsite.web.links import link
from trendsite.web.page import paginate, show
from trendsite.web.scope_form import ALL_DATES, Scoped, latest_days, with_context

ARTICLES_A_PAGE = 10
WORDS_SHOWN = 10
MOST_EXPLAINED = 50_000  # articles; a search for more would take longer than all the rest


@feature.page("keyword/", "keyword")
def keyword_page(request: HttpRequest) -> HttpResponseBase:
    text = parameters.text(request.GET, "q")
    scope = Scoped.read(request.GET).scope_or(ALL_DATES)
    keyword = find_keyword(text) if text else None
    if not keyword:
        return _as_a_name(request, text, scope) or _unknown(request, text)

    timeline = queries.timeline(with_context(scope), keyword.id)
    selection = {"keyword": keyword.text}
    context = timeline_and_bursts(request, scope, keyword.id, keyword.text, timeline, selection)
    everything = table.load(scope)
    found = listed = listing.holding_all(everything, [keyword.id])
    listed_scope, listed_among = context["listed_scope"], everything
    if listed_scope != scope:
        listed_among = table.load(listed_scope)
        listed = listing.holding_all(listed_among, [keyword.id])
    page = paginate(request, listing.NewestFirst(listed), ARTICLES_A_PAGE)
    is_common = len(found) > MOST_EXPLAINED
    context |= {
        "keyword": keyword,
        "named": name_panel(request, keyword.text, scope, everything),
        "scope": scope,
        "count": len(found),
        "total": len(everything),
        "difference": None if is_common else difference(everything, keyword),
        "is_common": is_common,
        "phrase": quoted(keyword.text),
        "related": related.related_words(keyword.id, n=WORDS_SHOWN),
        "cooccurring": related.companions(listed_among, keyword.id, n=WORDS_SHOWN),
        "page": page,
        "articles": listing.article_lines(page.object_list),
    }
    return show(request, "keyword.html", context)


def _as_a_name(request: HttpRequest, text: str, scope: Scope) -> HttpResponseBase | None:
    """Leads from a name's variant to its page, or to its search if the name is no keyword."""
    if not (named := name_panel(request, text, scope, table.load(scope))):
        return None
    has_page = find_keyword(named.name.text)
    return redirect(named.address if has_page else link("search", scope, q=named.term))


def _unknown(request: HttpRequest, text: str) -> HttpResponseBase:
    span = news_span()
    context = {
        "text": text,
        "lookalikes": lookalikes(latest_days(365, span), text),
        "popular": [keyword.text for keyword in top_keywords(latest_days(7, span), 20)],
    }
    return show(request, "keyword/unknown.html", context)
