"""The words used like a keyword, as a graph, beside those that share its articles."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.utils.translation import gettext as _

from analytics.findings.keywords.queries import find_keyword, top_keywords
from analytics.findings.related.queries import (
    MEASURES,
    cooccurring,
    learnt_categories,
    related_graph,
)
from analytics.models import Keyword
from analytics.store.scope import Scope, analysed_span
from trendsite.web import links, page, parameters, wording
from trendsite.web.charts import style
from trendsite.web.charts.network import network_figure
from trendsite.web.parameters import InputError
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import ALL_DATES, latest_days, parse_scope

DEFAULT_WORDS, MOST_WORDS = 10, 25
SUGGESTIONS = 24
STYLES = [
    {"colour": style.ACCENT, "size": 9, "bold": True},
    {"colour": style.INK, "size": 1},
    {"colour": style.FAINT},
]


def related_page(request: HttpRequest) -> HttpResponseBase:
    scope = parse_scope(request, default_days=30)
    text = parameters.text(request.GET, "q")
    n, measure, category = read_options(request.GET)

    keyword = find_keyword(text) if text else None
    context: dict[str, Any] = {
        "scope": scope,
        "text": text,
        "keyword": keyword,
        "n": n,
        "most": MOST_WORDS,
        "measure": measure,
        "measures": MEASURES,
        "category": category,
        "categories": learnt_categories(),
    }
    if keyword:
        context["cooccurring"] = cooccurring(scope, keyword.pk, n)
        context |= _neighbourhood(request, keyword, n, measure, category)
    else:
        context["suggestions"] = _suggestions(scope)
    return page.show(request, "related.html", context)


def read_options(values: QueryDict) -> tuple[int, str, int | None]:
    """How many words, by which measure, and from which category's articles."""
    n = parameters.number(values, "n", DEFAULT_WORDS, MOST_WORDS)
    measure = parameters.text(values, "measure") or "cosine"
    if measure not in MEASURES:
        raise InputError(_("“measure” must be one of: %(names)s.") % {"names": ", ".join(MEASURES)})
    category = parameters.number(values, "within", 0) or None
    if category and category not in [known.pk for known in learnt_categories()]:
        raise InputError(_("Related words have not been learnt for that category."))
    return n, measure, category


def archive_of(category: int | None) -> Scope:
    archive = latest_days(ALL_DATES, analysed_span())
    return replace(archive, categories=frozenset([category] if category else []))


def _suggestions(scope: Scope) -> list[str]:
    return [keyword.text for keyword in top_keywords(scope, SUGGESTIONS)]


def _neighbourhood(
    request: HttpRequest, keyword: Keyword, n: int, measure: str, category: int | None
) -> dict[str, Any]:
    graph = related_graph(keyword.pk, keyword.text, n, measure, category)
    if not graph.edges:
        return {}
    nearest = [(text, edge["score"]) for text, edge in graph[keyword.text].items()]
    for text, node in graph.nodes(data=True):
        node.update(STYLES[node["steps"]], url=links.changed(request, q=text))
    for text, score in nearest:
        graph.nodes[text]["hover"] = f"{text}: {wording.number(score, 2)}"
    chart = style.Chart(
        "related-graph",
        _("Words used like “%(text)s”, and the words used like those") % {"text": keyword.text},
        network_figure(graph),
        ["keyword", "neighbour", measure],
        graph.edges(data="score"),
        _("Learnt from the whole archive. Click a word to put it at the centre."),
        graph=graph,
    )
    return {
        "chart": chart,
        "provenance": Provenance(archive_of(category), [(_("Keyword"), keyword.text)]),
        "nearest": nearest,
        "measure_name": MEASURES[measure],
    }
