"""Gives every chart the same look.

Figures are plain dicts, because `plotly.graph_objects` takes longer to build one than a page may
take in all. Colours are the stylesheet's variables, which charts.js fills in for light or dark.
"""

import html
import textwrap
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

if TYPE_CHECKING:
    import networkx as nx

Figure = dict[str, Any]
Trace = dict[str, Any]

INK = "var(--ink)"
MUTED = "var(--muted)"
FAINT = "var(--faint)"
RULE = "var(--rule)"
PAPER = "var(--paper)"
ACCENT = "var(--accent)"
# For things with no colour of their own, such as the bands of a river.
SERIES = [f"var(--series-{n})" for n in range(1, 11)]

MARGIN = {"l": 4, "r": 12, "t": 12, "b": 4}
SMALLEST_TEXT = 11  # pixels
LETTERS_ACROSS = 165  # of small type, on a chart that is not narrow
DAY_WIDTH = 86_400_000  # a date axis counts in milliseconds


@dataclass(frozen=True)
class Chart:
    """Holds a figure, what the page prints around it, and its data for download."""

    name: str  # unique on its page; names the downloaded files
    title: str
    figure: Figure
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]  # read only for a download, so it may be a generator
    note: str = ""
    graph: "nx.Graph | None" = None  # if that is what it draws

    @property
    def formats(self) -> list[str]:
        return ["csv", "xlsx", "jsonl", *([] if self.graph is None else ["graphml"])]


def label(text: str, width: int = 0, lines: int = 3) -> str:
    """Escapes and wraps outside text for a label or a hover, where Plotly would render markup."""
    parts = textwrap.wrap(text, width, max_lines=lines, placeholder="…") if width else [text]
    return "<br>".join(html.escape(part, quote=False).replace("%{", "%&#123;") for part in parts)


def annotation(
    text: str,
    x: object,
    y: float,
    anchor: str,
    url: str | None = None,
    size: int = 12,
    **options: Any,
) -> dict[str, Any]:
    """Places text, escaped by `label`, on a figure. Unlike a trace's text, it can be a link."""
    if url:
        text = f'<a href="{html.escape(url)}" target="_self">{text}</a>'
    plain = {"showarrow": False, "font": {"size": size, "color": INK}}
    return {"text": text, "x": x, "y": y, "xanchor": anchor, **plain, **options}


def free_colour(id: int, taken: Collection[str]) -> str:
    """Picks the colour that this id has on every chart, or the next that is not taken."""
    turn = id % len(SERIES)
    return next((c for c in SERIES[turn:] + SERIES[:turn] if c not in taken), SERIES[turn])


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "font": {"size": 12}, "standoff": 10},
        "automargin": True,
        "fixedrange": True,  # so that a finger on a chart scrolls the page
        "gridcolor": RULE,
        "zeroline": False,
        "ticklabelstandoff": 4,
        **options,
    }


def count_axis(title: str, highest: int, as_share: bool = False) -> dict[str, Any]:
    """Makes an axis of articles or of percentages, with no tick at half an article."""
    ticks = {"ticksuffix": "%"} if as_share else {"dtick": 1} if highest < 6 else {}
    return axis(title, rangemode="nonnegative", **ticks)


def date_axis(**options: Any) -> dict[str, Any]:
    line = {"showgrid": False, "showline": True, "linecolor": INK, "ticks": "outside"}
    dates = {"type": "date", "hoverformat": "%a %x", "tickcolor": FAINT, "tickangle": 0}
    return axis(_("Day of publication"), **{**line, **dates, **options})


def axis_of_days(first: date, last: date, **options: Any) -> dict[str, Any]:
    """Makes an axis of exactly these days, with no ticks for hours however few the days are."""
    ticks = {"dtick": DAY_WIDTH} if (last - first).days < 7 else {}
    return date_axis(range=day_edges(first, last), **ticks, **options)


def figure(traces: Sequence[Trace], height: int = 340, **layout: Any) -> Figure:
    """Lays out traces. One whose "meta" is {"link": address} or {"links": [...]} can be clicked.

    In an address, `{x}` stands for the point's x (see `trendsite.web.links.day_link`).
    A layout's meta={"narrow": {...}} replaces those of its keys on a chart under 1,000 pixels wide,
    and with "data" the traces too. Its "labels" say how screen readers name the annotations.
    """
    return {
        "data": list(traces),
        "layout": {
            "height": height,
            "margin": MARGIN,
            "font": {"family": "Be Vietnam Pro, sans-serif", "size": 12, "color": MUTED},
            "paper_bgcolor": PAPER,
            "plot_bgcolor": PAPER,
            "colorway": SERIES,
            "showlegend": False,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "uniformtext": {
                "minsize": SMALLEST_TEXT,
                "mode": "hide",
            },  # or Plotly shrinks it to fit
            "dragmode": False,
            "hovermode": "closest",
            "hoverlabel": {
                "bgcolor": INK,
                "bordercolor": INK,
                "align": "left",
                "font": {"family": "Be Vietnam Pro, sans-serif", "size": 13, "color": PAPER},
            },
            **layout,
        },
    }


def hatch(drawn: Figure, uncollected: Sequence[date]) -> Figure:
    """Hatches these days over the figure's full height, so that a gap is not read as a zero."""
    if not uncollected:
        return drawn
    stripes = {"shape": "/", "size": 6, "solidity": 0.2, "fgcolor": FAINT, "fillmode": "replace"}
    trace = {
        "type": "bar",
        "name": _("Not collected"),
        "x": [day.isoformat() for day in uncollected],
        "y": [1] * len(uncollected),
        "yaxis": "y9",
        "width": DAY_WIDTH,
        "marker": {"pattern": stripes, "line": {"width": 0}},
        "hoverinfo": "skip",
    }
    full_height = {"overlaying": "y", "range": [0, 1], "visible": False, "fixedrange": True}
    return {"data": [*drawn["data"], trace], "layout": {**drawn["layout"], "yaxis9": full_height}}


def is_hatched(drawn: Figure) -> bool:
    return "yaxis9" in drawn["layout"]


def day_edges(first: date, last: date) -> list[str]:
    """Gives where these days begin and end on a date axis, which centres a day's bar at 00:00."""
    return [f"{first - timedelta(days=1)} 12:00", f"{last} 12:00"]


def band(first: date, last: date, **style: Any) -> dict[str, Any]:
    """Makes a shape behind the data, over these days and the figure's full height."""
    x0, x1 = day_edges(first, last)
    place = {"x0": x0, "x1": x1, "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    return {"type": "rect", **place, "line": {"width": 0}, **style}


def outline(first: date, last: date) -> dict[str, Any]:
    return band(first, last, line={"width": 1, "dash": "dot", "color": INK}, layer="above")
