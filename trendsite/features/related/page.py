"""Shows the words used like a keyword, as a graph, beside those that share its articles."""

from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from analytics.findings.keywords.queries import find_keyword, top_keywords
from analytics.findings.related.queries import (
    MEASURES,
    cooccurring,
    learnt_categories,
    related_graph,
)
from analytics.models import Keyword
from trendsite.features.related.feature import MOST_WORDS, RelatedParameters, feature
from trendsite.web import links, page, parameters, wording
from trendsite.web.charts import style
from trendsite.web.charts.network import network_figure
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import Scoped

DEFAULT_DAYS = 30  # for the keywords that share its articles
SUGGESTIONS = 24
STYLES = [
    {"colour": style.ACCENT, "size": 9, "bold": True},
    {"colour": style.INK, "size": 1},
    {"colour": style.FAINT},
]


@feature.page("related/", "related")
def related_page(request: HttpRequest) -> HttpResponseBase:
    scope = Scoped.read(request.GET).scope_or(DEFAULT_DAYS)
    text = parameters.text(request.GET, "q")
    asked = RelatedParameters.read(request.GET)
    learnt_from = asked.learnt_from()
    keyword = find_keyword(text) if text else None
    context: dict[str, Any] = {
        "scope": scope,
        "text": text,
        "keyword": keyword,
        "n": asked.n,
        "most": MOST_WORDS,
        "measure": asked.measure,
        "measures": MEASURES,
        "category": asked.within,
        "categories": learnt_categories(),
    }
    if keyword:
        context["cooccurring"] = cooccurring(scope, keyword.pk, asked.n)
        context["provenance"] = Provenance(learnt_from, [(_("Keyword"), keyword.text)])
        context |= _neighbourhood(request, keyword, asked)
    else:
        context["suggestions"] = [top.text for top in top_keywords(scope, SUGGESTIONS)]
    return page.show(request, "related.html", context)


def _neighbourhood(
    request: HttpRequest, keyword: Keyword, asked: RelatedParameters
) -> dict[str, Any]:
    graph = related_graph(keyword.pk, keyword.text, asked.n, asked.measure, asked.within)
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
        ["keyword", "neighbour", asked.measure],
        graph.edges(data="score"),
        _("Learnt from the whole archive. Click a word to put it at the centre."),
        graph=graph,
    )
    return {"chart": chart, "nearest": nearest, "measure_name": MEASURES[asked.measure]}
