"""Draws a period's major bursts, one bar each."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from analytics.findings.bursts.burst_map import MajorBurst
from trendsite.web import wording
from trendsite.web.charts import style

ROW_HEIGHT = 24
THICK, THIN = 0.66, 0.08  # of a row
NAME_LETTERS, NARROW_LETTERS = 50, 20


def burst_map_chart(
    bursts: Sequence[MajorBurst],
    links: Sequence[str],
    dates: tuple[date, date],
    period: tuple[date, date],
    uncollected: Sequence[date],
) -> style.Chart:
    """Draws the bursts over `dates`, with `period` outlined if it is only a part of them."""
    lines = [(row, *bar.days) for row, bar in enumerate(bursts) if bar.storyline]
    spells = [(row, *days) for row, bar in enumerate(bursts) for days in bar.spells]
    nested = [(row, b.start, b.end) for row, bar in enumerate(bursts) for b in bar.nested]
    hovers = [_hover(bar) for bar in bursts]
    traces = [
        {
            **_bars(spans, width, opacity),
            "hovertext": [hovers[row] for row, *_days in spans],
            "hoverinfo": "text",
            "meta": {"links": [links[row] for row, *_days in spans]},
        }
        for spans, width, opacity in ((spells, THICK, 0.25), (lines, THIN, 0.5))
    ]
    rows = [len(bursts) - 0.4, -0.8]
    figure = style.figure(
        [*traces, {**_bars(nested, THICK, 0.45), "hoverinfo": "skip"}],
        height=ROW_HEIGHT * len(bursts) + 90,
        shapes=[style.outline(*period)] if period != dates else [],
        barmode="overlay",
        xaxis=style.axis_of_days(*dates, side="top", showgrid=True),
        yaxis=style.axis(range=rows, visible=False),
        annotations=[_caption(row, bar, dates) for row, bar in enumerate(bursts)],
        meta={"narrow": {"annotations": [], "yaxis": _keyword_axis(bursts, rows)}},
    )
    note = _("The colour is deeper where the burst was stronger. Click a bar for what caused it.")
    if lines:
        note += " " + _("A thin line runs through all the days of its storyline.")
    return style.Chart(
        name="bursts",
        title=_("When each event flared up"),
        note=f"{note} {_('The dotted box is the chosen period.')}" if period != dates else note,
        figure=style.hatch(figure, uncollected),
        columns=[
            *["keyword", "start", "end", "peak_level", "weight", "articles", "companions"],
            *["storyline", "storyline_name"],
        ],
        rows=(
            (
                b.keyword,
                b.burst.start,
                b.burst.end,
                b.peak_level,
                round(b.burst.weight, 1),
                b.articles,
                b.companions,
                b.storyline and b.storyline.id,
                b.storyline and b.storyline.name,
            )
            for b in bursts
        ),
    )


def _bars(spans: Sequence[tuple[int, date, date]], width: float, opacity: float) -> style.Trace:
    """Draws each run of days on its row. Nested bursts overlap, and so darken."""
    return {
        "type": "bar",
        "orientation": "h",
        "y": [row for row, _first, _last in spans],
        "base": [style.day_edges(first, last)[0] for _row, first, last in spans],
        "x": [((last - first).days + 1) * style.DAY_WIDTH for _row, first, last in spans],
        "width": width,
        "marker": {"color": style.ACCENT, "opacity": opacity, "line": {"width": 0}},
    }


def _keyword_axis(bursts: Sequence[MajorBurst], rows: list[float]) -> dict[str, Any]:
    return style.axis(
        tickvals=list(range(len(bursts))),
        ticktext=[style.label(bar.name, NARROW_LETTERS, lines=1) for bar in bursts],
        tickfont={"color": style.INK, "size": 12},
        ticklabelstandoff=8,
        range=rows,
    )


def _caption(row: int, bar: MajorBurst, dates: tuple[date, date]) -> dict[str, Any]:
    """Names the event and its keywords, on the side with more room, or else on the bar."""
    first, last = dates
    begins, ends = bar.days
    before, after = (begins - first).days, (last - ends).days
    start, end = style.day_edges(max(begins, first), min(ends, last))
    room = int(0.85 * style.LETTERS_ACROSS * max(before, after) / ((last - first).days + 1))
    name = style.label(bar.name, NAME_LETTERS, lines=1)
    spare = room - len(name) - 3
    x, anchor = (
        (start, "left") if spare < 0 else (end, "left") if after >= before else (start, "right")
    )
    companions = style.label(", ".join(_keywords(bar)), spare, lines=1) if spare > 8 else ""
    words = [f"<b>{name}</b>", companions]
    text = "  ".join(words if anchor == "left" else reversed(words)).strip()
    return style.annotation(text, x, row, anchor, xshift=4 if anchor == "left" else -4)


def _keywords(bar: MajorBurst) -> list[str]:
    """Lists those that its name does not already say."""
    return [word for word in [bar.keyword, *bar.companions] if word.lower() not in bar.name.lower()]


def _hover(bar: MajorBurst) -> str:
    lines = [
        f"<b>{style.label(bar.name, 40)}</b>",
        f"{wording.period(*bar.days)} · {wording.article_count(bar.event_articles)}",
        style.label(", ".join(_keywords(bar)), 40),
    ]
    return "<br>".join(filter(None, lines))
