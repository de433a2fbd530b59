"""Draws a period's major bursts, one bar each."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from analytics.findings.bursts.burst_map import MajorBurst
from analytics.findings.bursts.queries import Burst
from trendsite.web import wording
from trendsite.web.charts import style

ROW_HEIGHT = 24
NARROW_LETTERS = 15


def burst_map_chart(
    bursts: Sequence[MajorBurst],
    links: Sequence[str],
    dates: tuple[date, date],
    period: tuple[date, date],
    uncollected: Sequence[date],
) -> style.Chart:
    """Draws the bursts over `dates`, with `period` outlined if it is only a part of them."""
    outer = {
        **_bars([(row, bar.burst) for row, bar in enumerate(bursts)], opacity=0.25),
        "hovertext": [_hover(bar) for bar in bursts],
        "hoverinfo": "text",
        "meta": {"links": list(links)},
    }
    nested = [(row, burst) for row, bar in enumerate(bursts) for burst in bar.nested]
    rows = [len(bursts) - 0.4, -0.8]
    figure = style.figure(
        [outer, {**_bars(nested, opacity=0.45), "hoverinfo": "skip"}],
        height=ROW_HEIGHT * len(bursts) + 90,
        shapes=[style.outline(*period)] if period != dates else [],
        barmode="overlay",
        xaxis=style.axis_of_days(*dates, side="top", showgrid=True),
        yaxis=style.axis(range=rows, visible=False),
        annotations=[_caption(row, bar, dates) for row, bar in enumerate(bursts)],
        meta={"narrow": {"annotations": [], "yaxis": _keyword_axis(bursts, rows)}},
    )
    note = _("The colour is deeper where the burst was stronger. Click a bar for what caused it.")
    return style.Chart(
        name="bursts",
        title=_("When each keyword was unusually frequent"),
        note=f"{note} {_('The dotted box is the chosen period.')}" if period != dates else note,
        figure=style.hatch(figure, uncollected),
        columns=["keyword", "start", "end", "peak_level", "weight", "articles", "companions"],
        rows=(
            (
                b.keyword,
                b.burst.start,
                b.burst.end,
                b.peak_level,
                round(b.burst.weight, 1),
                b.articles,
                b.companions,
            )
            for b in bursts
        ),
    )


def _bars(placed: Sequence[tuple[int, Burst]], opacity: float) -> style.Trace:
    """Draws each burst on its row. Nested bursts overlap, and so darken."""
    return {
        "type": "bar",
        "orientation": "h",
        "y": [row for row, _burst in placed],
        "base": [style.day_edges(burst.start, burst.end)[0] for _row, burst in placed],
        "x": [((burst.end - burst.start).days + 1) * style.DAY_WIDTH for _row, burst in placed],
        "width": 0.66,
        "marker": {"color": style.ACCENT, "opacity": opacity, "line": {"width": 0}},
    }


def _keyword_axis(bursts: Sequence[MajorBurst], rows: list[float]) -> dict[str, Any]:
    return style.axis(
        tickvals=list(range(len(bursts))),
        ticktext=[style.label(bar.keyword, NARROW_LETTERS, lines=1) for bar in bursts],
        tickfont={"color": style.INK, "size": 13},
        ticklabelstandoff=8,
        range=rows,
    )


def _caption(row: int, bar: MajorBurst, dates: tuple[date, date]) -> dict[str, Any]:
    """Names the keyword and its companions, on the side with more room, or else on the bar."""
    first, last = dates
    before, after = (bar.burst.start - first).days, (last - bar.burst.end).days
    start, end = style.day_edges(max(bar.burst.start, first), min(bar.burst.end, last))
    room = int(0.85 * style.LETTERS_ACROSS * max(before, after) / ((last - first).days + 1))
    spare = room - len(bar.keyword) - 3
    x, anchor = (
        (start, "left") if spare < 0 else (end, "left") if after >= before else (start, "right")
    )
    companions = style.label(", ".join(bar.companions), spare, lines=1) if spare > 8 else ""
    words = [f"<b>{style.label(bar.keyword)}</b>", companions]
    text = "  ".join(words if anchor == "left" else reversed(words)).strip()
    return style.annotation(text, x, row, anchor, xshift=4 if anchor == "left" else -4)


def _hover(bar: MajorBurst) -> str:
    lines = [
        f"<b>{style.label(bar.keyword, 40)}</b>",
        f"{wording.period(bar.burst.start, bar.burst.end)} · {wording.article_count(bar.articles)}",
        style.label(", ".join(bar.companions), 40),
    ]
    return "<br>".join(filter(None, lines))
