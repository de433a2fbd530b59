"""Draws a networkx graph.

A node may have `label`, `size` (a positive weight), `colour`, `hollow`, `bold`, `url` and `hover`,
and for screen readers `spoken` and `expanded`. An edge may have `weight`. All text is escaped here.
"""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from trendsite.web.charts import style

if TYPE_CHECKING:
    import networkx as nx

Point = tuple[float, float]  # x from 0 to 1, y in lines of text from the top

LINE_HEIGHT = 26
PHONE_WIDTH, LETTER_WIDTH, DOT_WIDTH = 340, 7, 26
LONGEST_LABEL = 26
LABEL_RISE = 10  # pixels, so that a label's first line is level with its dot
LABEL_TURNS_AT = 0.5  # further right, a label stands to the left of its dot


def network_figure(graph: "nx.Graph") -> style.Figure:
    """Draws linked nodes near each other, with no two labels overlapping, even on a phone."""
    import networkx as nx

    springs = nx.spring_layout(graph, iterations=120, seed=0)
    left = min((x for x, _ in springs.values()), default=0)
    width = max((x for x, _ in springs.values()), default=0) - left
    places: dict[Hashable, Point] = {}
    line = 0
    taken: list[tuple[float, float]] = []
    for node in sorted(graph, key=lambda node: springs[node][1]):
        x = float((springs[node][0] - left) / width) if width else 0.5
        text = str(graph.nodes[node].get("label", node))
        reach = (min(len(text), LONGEST_LABEL) * LETTER_WIDTH + DOT_WIDTH) / PHONE_WIDTH
        dot, leftwards = DOT_WIDTH / 2 / PHONE_WIDTH, x > LABEL_TURNS_AT
        start, end = (x - reach, x + dot) if leftwards else (x - dot, x + reach)
        if any(start < other_end and other_start < end for other_start, other_end in taken):
            line, taken = line + 1, []
        taken.append((start, end))
        places[node] = (x, line)
    labels = [
        node_label(graph, node, places[node], LONGEST_LABEL, places[node][0] > LABEL_TURNS_AT)
        for node in graph
    ]
    paths = [[places[one], places[other]] for one, other in graph.edges]
    return placed_figure(graph, places, paths, labels)


def placed_figure(
    graph: "nx.Graph",
    places: dict[Hashable, Point],
    paths: list[list[Point]],
    labels: list[dict[str, Any]],
) -> style.Figure:
    """Draws a graph that is already laid out: a place and a label for each node, in their order."""
    lines = max((y for _, y in places.values()), default=0)
    hidden = {"visible": False, "fixedrange": True}
    return style.figure(
        [_edges(paths), _dots(graph, places)],
        height=round((lines + 2) * LINE_HEIGHT),
        margin={"l": 14, "r": 14, "t": 0, "b": 0},
        xaxis={**hidden, "range": [0, 1]},
        yaxis={**hidden, "range": [lines + 1, -1]},
        annotations=labels,
        meta={"labels": [_spoken(node, values) for node, values in graph.nodes(data=True)]},
    )


def node_label(
    graph: "nx.Graph",
    node: Hashable,
    place: Point,
    letters: int,
    leftwards: bool = False,
    lines: int = 1,
) -> dict[str, Any]:
    """Labels a node, as a link if it has a `url`."""
    values = graph.nodes[node]
    text = style.label(str(values.get("label", node)), letters, lines)
    if values.get("bold"):
        text = f"<b>{text}</b>"
    anchor, shift = ("right", -10) if leftwards else ("left", 10)
    look: dict[str, Any] = {"xshift": shift, "captureevents": True, "bgcolor": style.PAPER}
    look |= {"align": "left", "yanchor": "top", "yshift": LABEL_RISE}
    return style.annotation(text, place[0], place[1], anchor, values.get("url"), 13, **look)


def _spoken(node: Hashable, values: dict[str, Any]) -> dict[str, Any]:
    text = values.get("spoken") or values.get("label", node)
    return {"text": str(text), "expanded": values.get("expanded")}


def _edges(paths: list[list[Point]]) -> style.Trace:
    points = [point for path in paths for point in [*path, (None, None)]]
    return {
        "type": "scatter",
        "mode": "lines",
        "x": [x for x, _ in points],
        "y": [y for _, y in points],
        "line": {"color": style.FAINT, "width": 1},
        "hoverinfo": "skip",
    }


def _dots(graph: "nx.Graph", places: dict[Hashable, Point]) -> style.Trace:
    nodes = [{"label": node, **values} for node, values in graph.nodes(data=True)]
    largest = max((node.get("size", 0) for node in nodes), default=0) or 1
    colours = [node.get("colour", style.MUTED) for node in nodes]
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [places[node][0] for node in graph],
        "y": [places[node][1] for node in graph],
        "cliponaxis": False,
        "marker": {
            "size": [round(8 + 10 * (node.get("size", 0) / largest) ** 0.5, 1) for node in nodes],
            "color": [
                style.PAPER if node.get("hollow") else colour
                for node, colour in zip(nodes, colours, strict=True)
            ],
            "line": {"color": colours, "width": 2},
            "opacity": 1,
        },
        "hovertext": [style.label(str(node.get("hover", node["label"])), 50) for node in nodes],
        "hoverinfo": "text",
        "meta": {"links": [node.get("url") for node in nodes]},
    }
