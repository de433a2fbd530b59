"""Draws a graph whose nodes stand in columns, each leading to nodes of the next."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from trendsite.web.charts import style
from trendsite.web.charts.network import Point, node_label, placed_figure

if TYPE_CHECKING:
    import networkx as nx

FORK = 0.045  # the width in which edges fan out to the next column
# On a narrow chart the levels are indented, and their labels wrap.
INDENT, OUTLINE_LETTERS, INDENT_LETTERS, MOST_LINES = 0.05, 44, 3, 3
WRAPPED_LINE = 0.66  # of a line between nodes


class Column(NamedTuple):
    x: float
    letters: int


def levels_figure(graph: "nx.DiGraph", columns: Sequence[Column]) -> style.Figure:
    """Draws nodes by their `level`: in columns, or as an outline where these do not fit."""
    drawn, outline = _in_columns(graph, columns), _outline(graph)
    drawn["layout"]["meta"]["narrow"] = {**outline["layout"], "data": outline["data"]}
    return drawn


def _outline(graph: "nx.DiGraph") -> style.Figure:
    """Lists each node under its parent. One with several parents stands under each."""
    import networkx as nx

    tree = nx.DiGraph()
    places: dict[Hashable, Point] = {}
    labels, paths, line = [], [], 0.0

    def place(*path: Hashable) -> None:
        nonlocal line
        level = len(path) - 1
        tree.add_node(path, **graph.nodes[path[-1]])
        places[path] = level * INDENT, line
        letters = OUTLINE_LETTERS - level * INDENT_LETTERS
        labels.append(node_label(tree, path, places[path], letters, lines=MOST_LINES))
        if level:
            parent = places[path[:-1]]
            paths.append([parent, (parent[0], line), places[path]])
        line += 1.1 + WRAPPED_LINE * labels[-1]["text"].count("<br>")
        for child in graph.successors(path[-1]):
            place(*path, child)

    for node, level in graph.nodes(data="level"):
        if level == 0:
            place(node)
    return placed_figure(tree, places, paths, labels)


def _in_columns(graph: "nx.DiGraph", columns: Sequence[Column]) -> style.Figure:
    """Puts each node on the free line nearest to its first parent's."""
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
