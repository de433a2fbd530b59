"""Serves the graph's nodes."""

from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from trendsite.features.graph.feature import GraphParameters, feature
from trendsite.web.api.shapes import Counted, Listed, Shape


class ArticleNode(Shape):
    key: str
    title: str
    keywords: list[str]


class CategoryNode(Shape):
    key: str
    id: int
    size: int
    articles: list[ArticleNode]


class DayNode(Shape):
    key: str
    day: date
    size: int
    categories: list[CategoryNode]


class Graph(Listed[DayNode], Counted):
    pass


@feature.route(
    "/graph", _("Days, their categories, their leading articles and those articles’ keywords")
)
def graph(request: HttpRequest, asked: GraphParameters) -> Graph:
    return Graph.of(items=asked.nodes()[0], about=asked.scope)
