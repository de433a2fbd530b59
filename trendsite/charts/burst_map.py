"""A period's major bursts, one bar each."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from analytics.queries.burst_map import MajorBurst
from analytics.queries.bursts import Burst
from trendsite import wording
from trendsite.charts import theme

ROW_HEIGHT = 24


def burst_map_chart(
    bursts: Sequence[MajorBurst],
    links: Sequence[str],
    dates: tuple[date, date],
    uncollected: Sequence[date],
) -> theme.Chart:
    outer = {
        **_bars([(row, bar.burst) for row, bar in enumerate(bursts)], opacity=0.25),
        "hovertext": [_hover(bar) for bar in bursts],
        "hoverinfo": "text",
        "meta": {"links": list(links)},
    }
    nested = [(row, burst) for row, bar in enumerate(bursts) for burst in bar.nested]
    figure = theme.figure(
        [outer, {**_bars(nested, opacity=0.45), "hoverinfo": "skip"}],
        height=ROW_HEIGHT * len(bursts) + 90,
        barmode="overlay",
        xaxis=theme.axis_of_days(*dates, side="top", showgrid=True),
        yaxis=_keyword_axis(bursts, letters=28),
        annotations=[_caption(row, bar, dates) for row, bar in enumerate(bursts) if bar.companions],
        meta={"narrow": {"annotations": [], "yaxis": _keyword_axis(bursts, letters=14)}},
    )
    return theme.Chart(
        name="bursts",
        title=_("When each keyword was unusually frequent"),
        note=_("A bar is darker where the burst was stronger. Click a bar for what caused it."),
        figure=theme.hatch(figure, uncollected),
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


def _bars(placed: Sequence[tuple[int, Burst]], opacity: float) -> theme.Trace:
    """Nested bursts overlap, and so darken."""
    return {
        "type": "bar",
        "orientation": "h",
        "y": [row for row, _burst in placed],
        "base": [theme.day_edges(burst.start, burst.end)[0] for _row, burst in placed],
        "x": [((burst.end - burst.start).days + 1) * theme.DAY_WIDTH for _row, burst in placed],
        "width": 0.66,
        "marker": {"color": theme.ACCENT, "opacity": opacity, "line": {"width": 0}},
    }


def _keyword_axis(bursts: Sequence[MajorBurst], letters: int) -> dict[str, Any]:
    return theme.axis(
        tickvals=list(range(len(bursts))),
        ticktext=[theme.label(bar.keyword, letters, lines=1) for bar in bursts],
        tickfont={"color": theme.INK, "size": 13},
        ticklabelstandoff=8,
        range=[len(bursts) - 0.4, -0.8],
    )


def _caption(row: int, bar: MajorBurst, dates: tuple[date, date]) -> dict[str, Any]:
    """The keywords that burst with it, on whichever side of the bar has more room."""
    first, last = dates
    before, after = (bar.burst.start - first).days, (last - bar.burst.end).days
    letters = int(0.8 * theme.LETTERS_ACROSS * max(before, after, 0) / ((last - first).days + 1))
    start, end = theme.day_edges(max(bar.burst.start, first), min(bar.burst.end, last))
    return {
        "text": theme.label(", ".join(bar.companions), letters, lines=1) if letters > 8 else "",
        "x": end if after >= before else start,
        "xanchor": "left" if after >= before else "right",
        "y": row,
        "xshift": 3 if after >= before else -3,
        "bgcolor": theme.PAPER,
        "showarrow": False,
    }


def _hover(bar: MajorBurst) -> str:
    lines = [
        f"<b>{theme.label(bar.keyword, 40)}</b>",
        f"{wording.period(bar.burst.start, bar.burst.end)} · {wording.article_count(bar.articles)}",
        theme.label(", ".join(bar.companions), 40),
    ]
    return "<br>".join(filter(None, lines))
