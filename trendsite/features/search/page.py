"""Shows a search: its timeline, its stories, its bursts and the words that go with it."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render

from analytics.findings.articles import listing
from analytics.findings.bursts import queries
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.related import queries as related
from analytics.findings.search import results as search_results
from analytics.findings.search import suggestions
from analytics.findings.search.keyword_or_search import keyword_of
from analytics.findings.search.language import MAX_LENGTH
from analytics.findings.search.matching import indexed
from analytics.findings.storylines.queries import names as storyline_names
from analytics.findings.tones.queries import article_tones
from analytics.store import table
from analytics.store.scope import was_collected
from trendsite.features.keywords.burst_panel import timeline_and_bursts
from trendsite.features.search.feature import SearchParameters, feature
from trendsite.web import links
from trendsite.web.page import paginate, show
from trendsite.web.parameters import InputError
from trendsite.web.scope_form import with_context
from trendsite.web.search_form import FIELDS, search_parameters

STORIES_A_PAGE = 10
WORDS_SHOWN = 10


@feature.page("search/", "search")
def search_page(request: HttpRequest) -> HttpResponseBase:
    asked = SearchParameters.read(request.GET)
    context = {"scope": asked.scope, "typed": asked.q, "fields": FIELDS}
    try:
        search = asked.q and asked.search
    except InputError as problem:
        return render(request, "search.html", {**context, "problem": problem}, status=400)
    return show(request, "search.html", context | (_findings(request, asked) if search else {}))


@feature.page("search/suggestions/", "suggest")
def suggest(request: HttpRequest) -> HttpResponseBase:
    typed = " ".join(request.GET.get("q", "")[:MAX_LENGTH].split())
    found = suggestions.completions(typed)
    return JsonResponse({"items": [{"label": c.keyword, "query": c.query} for c in found]})


def _findings(request: HttpRequest, asked: SearchParameters) -> dict[str, Any]:
    scope, search, order = asked.scope, asked.search, asked.order
    selection = search_parameters(search)
    # The timeline comes first: it asks the index for every date, and `search` remembers.
    timeline = queries.timeline(with_context(scope), search)
    everything = table.load(scope)
    count = int(search.mask(everything).sum())
    context: dict[str, Any] = {
        "search": search,
        "storylines": storyline_names(search.query.storylines),
        "count": count,
        "total": len(everything),
        "waiting": int((~indexed(everything)).sum()),
        "all_articles": links.link("articles", scope, **selection),
        "alternatives": suggestions.alternatives(everything, search),
    }
    if not count:
        return context | {"uncollected": not (len(everything) or was_collected(scope))}

    context |= timeline_and_bursts(request, scope, search, search.query.label, timeline, selection)
    if search.fields != "all":
        chart = context["chart"]
        context["chart"] = replace(chart, title=f"{chart.title} · {FIELDS[search.fields]}")
    listed_scope = context["listed_scope"]
    listed = everything if listed_scope == scope else table.load(listed_scope)
    # Within one storyline, grouping by it would give a single row.
    grouping = asked.group or ("story" if len(search.query.storylines) == 1 else "storyline")
    results = search_results.results(listed, search, order, grouping)
    page = paginate(request, results.ranked, STORIES_A_PAGE)
    stories = results.stories(list(page))
    in_passing = [s.best.id for s in stories if not search_results.shows_a_match(s.best, search)]
    snippets = search_results.body_snippets(in_passing, search) if request.user.is_staff else {}
    keyword = keyword_of(search)
    return context | {
        "order": order,
        "grouping": grouping,
        "page": page,
        "stories": [(s, s.best.id in in_passing, snippets.get(s.best.id)) for s in stories],
        "article_tones": article_tones(story.best.id for story in stories),
        "outlets": listing.outlet_counts(results.found),
        "matches": results.found,
        "listed_count": len(results.found),
        "keyword": keyword and {"text": keyword_texts([keyword])[keyword]},
        "related": related.related_words(keyword, n=WORDS_SHOWN) if keyword else [],
        "cooccurring": related.companions(listed, search, n=WORDS_SHOWN),
    }
