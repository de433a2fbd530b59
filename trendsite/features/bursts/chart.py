"""Draws a period's major bursts, one bar each."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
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
    runs = [(row, *run) for row, bar in enumerate(bursts) for run in _runs(bar)]
    hovers = [_hover(bar) for bar in bursts]
    trace = {
        "type": "bar",
        "orientation": "h",
        "y": [row for row, *_run in runs],
        "base": [style.day_edges(start, start)[0] for _row, _level, start, _days in runs],
        "x": [days * style.DAY_WIDTH for *_others, days in runs],
        "width": [THICK if level else THIN for _row, level, *_when in runs],
        "marker": {
            "color": style.ACCENT,
            "opacity": [_opacity(level) for _row, level, *_when in runs],
            "line": {"width": 0},
        },
        "hovertext": [hovers[row] for row, *_run in runs],
        "hoverinfo": "text",
        "meta": {"links": [links[row] for row, *_run in runs]},
    }
    rows = [len(bursts) - 0.4, -0.8]
    figure = style.figure(
        [trace],
        height=ROW_HEIGHT * len(bursts) + 90,
        shapes=[style.outline(*period)] if period != dates else [],
        barmode="overlay",
        xaxis=style.axis_of_days(*dates, side="top", showgrid=True),
        # An axis that is not visible would keep the margin that it had while narrow.
        yaxis=style.axis(range=rows, showticklabels=False, showgrid=False),
        annotations=[_caption(row, bar, dates) for row, bar in enumerate(bursts)],
        meta={"narrow": {"annotations": [], "yaxis": _keyword_axis(bursts, rows)}},
    )
    note = _("The colour is deeper where the burst was stronger. Click a bar for what caused it.")
    if any(0 in bar.levels for bar in bursts):
        note += " " + _("A thin line marks its storyline’s other days.")
    if period != dates:
        note += " " + _("The dotted box is the chosen period.")
    return style.Chart(
        name="bursts",
        title=_("When each event flared up"),
        note=note,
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


def _runs(bar: MajorBurst) -> Iterator[tuple[int, date, int]]:
    """Gives the level, the first day and the length of each run of days at one level."""
    start = bar.days[0]
    for level, days in groupby(bar.levels):
        length = len(list(days))
        yield level, start, length
        start += timedelta(days=length)


def _opacity(level: int) -> float:
    return round(1 - 0.75 * 0.55 ** (level - 1), 2) if level else 0.5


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
    look: dict[str, Any] = {"bgcolor": style.PAPER, "borderpad": 0} if spare < 0 else {}
    return style.annotation(text, x, row, anchor, xshift=4 if anchor == "left" else -4, **look)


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
