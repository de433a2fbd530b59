"""Draws a graph whose nodes stand in columns, each leading to nodes of the next."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from trendsite.web.charts import style
from trendsite.web.charts.network import Point, node_label, placed_figure

if TYPE_CHECKING:
    import networkx as nx

FORK = 0.045  # the width in which edges fan out to the next column


class Column(NamedTuple):
    x: float
    letters: int


def levels_figure(graph: "nx.DiGraph", columns: Sequence[Column]) -> style.Figure:
    """Draws nodes by their `level`, each on the free line nearest to its first parent's."""
    places: dict[Hashable, Point] = {}
    free = [0.0] * len(columns)

    def place(node: Hashable, line: float) -> None:
        level = graph.nodes[node]["level"]
        line = max(line, free[level])
        places[node], free[level] = (columns[level].x, line), line + 1
        for child in graph.successors(node):
            if child not in places:
                place(child, line)
        if level == len(columns) - 2:  # the last column is crowded, and its fans must not mix
            free[level] = max(free[level:])

    for node, level in graph.nodes(data="level"):
        if level == 0:
            place(node, 0)
    # An edge runs behind its parent's label, and only then turns towards the child.
    paths = [
        [places[parent], (places[child][0] - FORK, places[parent][1]), places[child]]
        for parent, child in graph.edges
    ]
    labels = [
        node_label(graph, node, places[node], columns[level].letters)
        for node, level in graph.nodes(data="level")
    ]
    return placed_figure(graph, places, paths, labels)
