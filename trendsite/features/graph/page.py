"""Shows days, categories, articles and keywords as a graph that opens on a click."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from analytics.findings.articles.graph import MOST_DAYS, DayNode
from analytics.store.scope import Scope
from crawler.models import Category
from trendsite.features.graph.feature import MOST_OPEN, NOTHING, GraphParameters, feature
from trendsite.web import links, page, wording
from trendsite.web.charts import style
from trendsite.web.charts.levels import Column, levels_figure

if TYPE_CHECKING:
    import networkx as nx

DAY, CATEGORY, ARTICLE, KEYWORD = range(4)
COLUMNS = [Column(0, 18), Column(0.16, 30), Column(0.39, 54), Column(0.86, 21)]


@feature.page("graph/", "graph")
def graph_page(request: HttpRequest) -> HttpResponseBase:
    asked = GraphParameters.read(request.GET)
    scope, (days, opened) = asked.scope, asked.nodes()
    context = {
        "scope": scope,
        "most_days": MOST_DAYS,
        "close": links.changed(request, open=NOTHING),
    }
    if days:
        drawn = _graph(request, scope, days, opened)
        context["chart"] = style.Chart(
            "day-graph",
            _("Days, their categories, their leading articles and those articles’ keywords"),
            levels_figure(drawn, COLUMNS),
            ["from", "to"],
            ([drawn.nodes[node]["name"] for node in edge] for edge in drawn.edges),
            _("Click a hollow dot or its label to open it, and again to close it."),
            graph=drawn,
        )
    return page.show(request, "graph.html", context)


def _graph(
    request: HttpRequest, scope: Scope, days: list[DayNode], opened: list[str]
) -> "nx.DiGraph":
    import networkx as nx

    drawn = nx.DiGraph()
    categories = Category.objects.in_bulk()

    def add(key: str, level: int, name: str, size: int = 0, **values: Any) -> None:
        others = [other for other in opened if not f"{other}.".startswith(f"{key}.")]
        after = others if key in opened else [*opened, key][-MOST_OPEN:]
        toggle = {
            "url": links.changed(request, open=after or NOTHING),
            "hollow": key not in opened,
            "bold": key in opened,
            "expanded": key in opened,
        }
        label = f"{name} · {wording.number(size)}" if size else name
        drawn.add_node(key, level=level, name=name, label=label, size=size, **toggle | values)
        if level != DAY:
            drawn.add_edge(key.rpartition(".")[0], key)

    for day in days:
        date = wording.day(day.day, "short")
        spoken = f"{date}: {wording.article_count(day.size)}"
        add(day.key, DAY, date, day.size, colour=style.INK, spoken=spoken)
        for node in day.categories:
            category = categories.get(node.id)
            colour = category.colour if category else style.MUTED
            name = str(category or _("Uncategorised"))
            spoken = f"{name}, {date}: {wording.article_count(node.size)}"
            add(node.key, CATEGORY, name, node.size, colour=colour, spoken=spoken)
            for article in node.articles:
                add(article.key, ARTICLE, article.title or _("Untitled"), colour=colour)
                for text in article.keywords:
                    url = links.link("keyword", scope, q=text)
                    values = {"name": text, "label": text, "url": url, "colour": style.ACCENT}
                    drawn.add_node((KEYWORD, text), level=KEYWORD, **values)
                    drawn.add_edge(article.key, (KEYWORD, text))
            if node.articles:
                within = replace(_on_day(scope, day), categories=frozenset([node.id]))
                name = _("Read these articles (%(count)s) →") % {"count": wording.number(node.size)}
                url = links.link("articles", within)
                look: dict[str, Any] = {"hollow": False, "expanded": None, "colour": style.FAINT}
                add(f"{node.key}.all", ARTICLE, name, url=url, **look)
    return drawn


def _on_day(scope: Scope, node: DayNode) -> Scope:
    whole = scope.over(node.day, node.day)
    return replace(scope, start=max(scope.start, whole.start), end=min(scope.end, whole.end))
