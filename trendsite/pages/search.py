"""Any query: its timeline, its stories, its bursts and the words that go with it."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render

from analytics.queries import articles, bursts, related, search_results, suggestions, table
from analytics.queries.keywords import keyword_texts
from analytics.queries.scope import Scope
from analytics.queries.search import Search, indexed
from analytics.queries.search_language import MAX_LENGTH
from analytics.queries.subjects import keyword_of
from trendsite.pages import links, parameters
from trendsite.pages.keyword_bursts import timeline_and_bursts
from trendsite.pages.page import paginate, show
from trendsite.pages.parameters import InputError
from trendsite.pages.scope_form import ALL_DATES, parse_scope, with_context
from trendsite.pages.search_form import FIELDS, read_query, search_parameters, typed_queries

STORIES_A_PAGE = 10
WORDS_SHOWN = 10


def search_page(request: HttpRequest) -> HttpResponseBase:
    scope = parse_scope(request, ALL_DATES)
    context = {"scope": scope, "typed": "".join(typed_queries(request.GET)[:1]), "fields": FIELDS}
    try:
        search = read_query(request.GET)
    except InputError as problem:
        return render(request, "search.html", {**context, "problem": problem}, status=400)
    return show(
        request, "search.html", context | (_findings(request, scope, search) if search else {})
    )


def suggest(request: HttpRequest) -> HttpResponseBase:
    typed = " ".join(request.GET.get("q", "")[:MAX_LENGTH].split())
    found = suggestions.completions(typed)
    return JsonResponse({"items": [{"label": c.keyword, "query": c.query} for c in found]})


def _findings(request: HttpRequest, scope: Scope, search: Search) -> dict[str, Any]:
    selection = search_parameters(search)
    # The timeline comes first: it asks the index for every date, and `search` remembers.
    timeline = bursts.timeline(with_context(scope), search)
    everything = table.load(scope, "top")
    count = int(search.mask(everything).sum())
    context: dict[str, Any] = {
        "search": search,
        "count": count,
        "total": len(everything),
        "waiting": int((~indexed(everything)).sum()),
        "all_articles": links.link("articles", scope, **selection),
        "alternatives": suggestions.alternatives(everything, search),
    }
    if not count:
        return context

    context |= timeline_and_bursts(request, scope, search, search.query.text, timeline, selection)
    if search.fields != "all":
        chart = context["chart"]
        context["chart"] = replace(chart, title=f"{chart.title} · {FIELDS[search.fields]}")
    listed_scope = context["listed_scope"]
    listed = everything if listed_scope == scope else table.load(listed_scope, "top")
    order: search_results.Order = parameters.choice(request.GET, "order", ("best", "newest"))
    results = search_results.results(listed, search, order)
    page = paginate(request, results.ranked, STORIES_A_PAGE)
    stories = results.stories(list(page))
    in_passing = [s.best.id for s in stories if not search_results.shows_a_match(s.best, search)]
    snippets = search_results.body_snippets(in_passing, search) if request.user.is_staff else {}
    keyword = keyword_of(search)
    return context | {
        "order": order,
        "page": page,
        "stories": [(s, s.best.id in in_passing, snippets.get(s.best.id)) for s in stories],
        "outlets": articles.outlet_counts(results.found),
        "listed_count": len(results.found),
        "keyword": keyword and {"text": keyword_texts([keyword])[keyword]},
        "related": related.related_words(keyword, n=WORDS_SHOWN) if keyword else [],
        "cooccurring": related.companions(listed, search, n=WORDS_SHOWN),
    }
