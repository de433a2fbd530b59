"""Draws a Sankey diagram of topics across weeks.

It is drawn from lines, since Plotly's own sizes a node by its links: a topic could not grow, shrink
or appear from nowhere.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from django.utils.translation import gettext as _

from trendsite.web import wording
from trendsite.web.charts import style

THICKEST = 60  # pixels
THINNEST = 2
LABEL_ROOM = 24
NODE_WIDTH = 0.05  # weeks
STEPS = np.linspace(0, 1, 13)
EASED = STEPS**2 * (3 - 2 * STEPS)


@dataclass(frozen=True)
class Lane:
    id: int
    label: str
    colour: str
    address: str
    articles: Sequence[int]  # for each week
    addresses: Sequence[str]  # of those articles


@dataclass(frozen=True)
class Ribbon:
    week: int  # the position of the later week
    earlier: int | None  # a lane's id; None where a topic appears
    later: int | None  # None where one ends


def topic_flow_figure(
    weeks: Sequence[date], lanes: Sequence[Lane], ribbons: Sequence[Ribbon]
) -> style.Figure:
    counts = np.array([lane.articles for lane in lanes])
    sizes = np.maximum(counts * THICKEST / counts.max(), THINNEST * (counts > 0))
    bottoms = np.cumsum(sizes.max(axis=1) + LABEL_ROOM)
    middles = bottoms - sizes.max(axis=1) / 2
    row = {lane.id: place for place, lane in enumerate(lanes)}
    traces = [_ribbon(ribbon, row, lanes, middles, sizes) for ribbon in ribbons]
    traces += [_nodes(lane, weeks, middles[n], sizes[n]) for n, lane in enumerate(lanes)]
    labels = [_label(lane, middles[n] - sizes[n].max() / 2) for n, lane in enumerate(lanes)]
    ticks = {
        "tickvals": list(range(len(weeks))),
        "ticktext": [wording.day(w, "short") for w in weeks],
    }
    edges = [-NODE_WIDTH, len(weeks) - 1 + NODE_WIDTH]
    return style.figure(
        traces,
        height=int(bottoms[-1]) + 70,
        xaxis=style.axis(_("Week beginning"), range=edges, side="top", **ticks),
        yaxis=style.axis(range=[float(bottoms[-1]) + 4, 0], visible=False),
        annotations=labels,
        barmode="overlay",
        margin={**style.MARGIN, "l": 16, "r": 16},
    )


def _ribbon(
    ribbon: Ribbon,
    row: dict[int, int],
    lanes: Sequence[Lane],
    middles: np.ndarray,
    sizes: np.ndarray,
) -> style.Trace:
    source, target = (
        row[ribbon.earlier or ribbon.later or 0],
        row[ribbon.later or ribbon.earlier or 0],
    )
    start, end = sizes[source, ribbon.week - 1], sizes[target, ribbon.week]
    if source != target:
        start = end = min(start, end)
    # A topic that appears or ends tapers to a point half way between the weeks.
    first = ribbon.week - (1 if ribbon.earlier else 0.5)
    last = ribbon.week - (0 if ribbon.later else 0.5)
    x = first + (last - first) * STEPS
    middle = middles[source] + (middles[target] - middles[source]) * EASED
    half = (start + (end - start) * EASED) / 2
    return {
        "type": "scatter",
        "mode": "none",
        "x": np.r_[x, x[::-1]].round(3).tolist(),
        "y": np.r_[middle - half, (middle + half)[::-1]].round(1).tolist(),
        "fill": "toself",
        "fillcolor": lanes[source].colour,
        "opacity": 0.45 if source == target else 0.25,
        "hoverinfo": "skip",
    }


def _nodes(lane: Lane, weeks: Sequence[date], middle: float, sizes: np.ndarray) -> style.Trace:
    shown = np.flatnonzero(sizes).tolist()
    label = style.label(lane.label, 44)
    return {
        "type": "bar",
        "x": shown,
        "y": sizes[shown].round(1).tolist(),
        "base": (middle - sizes[shown] / 2).round(1).tolist(),
        "width": 2 * NODE_WIDTH,
        "zorder": 1,
        "marker": {"color": lane.colour, "line": {"width": 0}},
        "hovertext": [
            f"{label}<br>{wording.day(weeks[n])}: {wording.article_count(lane.articles[n])}"
            for n in shown
        ],
        "hoverinfo": "text",
        "meta": {"links": [lane.addresses[n] for n in shown]},
    }


def _label(lane: Lane, top: float) -> dict[str, object]:
    """Names a lane over its first week, or up to its last where that leaves more room."""
    shown = np.flatnonzero(lane.articles).tolist()
    late = shown[0] > len(lane.articles) - 1 - shown[-1]
    text = style.label(wording.excerpt(lane.label, 42))
    x, anchor = (shown[-1] + NODE_WIDTH, "right") if late else (shown[0] - NODE_WIDTH, "left")
    return style.annotation(text, x, float(top), anchor, lane.address, yanchor="bottom")
