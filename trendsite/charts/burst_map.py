"""A period's major bursts, one bar each."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext as _

from analytics.queries.burst_map import MajorBurst
from trendsite import wording
from trendsite.charts import theme

ROW_HEIGHT = 24
LABEL_WIDTH = 22


def burst_map_chart(
    bursts: Sequence[MajorBurst],
    links: Sequence[str],
    dates: tuple[date, date],
    uncollected: Sequence[date],
) -> theme.Chart:
    rows = list(range(len(bursts)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": rows,
        "base": [theme.day_edges(bar.burst.start, bar.burst.end)[0] for bar in bursts],
        "x": [((bar.burst.end - bar.burst.start).days + 1) * theme.DAY_WIDTH for bar in bursts],
        "width": 0.62,
        "marker": {
            "color": theme.ACCENT,
            "opacity": [min(0.1 + 0.225 * bar.peak_level, 1) for bar in bursts],
            "line": {"width": 0},
        },
        "hovertext": [_hover(bar) for bar in bursts],
        "hoverinfo": "text",
        "meta": {"links": list(links)},
    }
    figure = theme.figure(
        [bars],
        height=ROW_HEIGHT * len(bursts) + 80,
        xaxis=theme.date_axis(range=theme.day_edges(*dates), side="top", showgrid=True),
        yaxis=theme.axis(
            tickvals=rows,
            ticktext=[theme.label(bar.keyword, LABEL_WIDTH, lines=1) for bar in bursts],
            tickfont={"color": theme.INK, "size": 13},
            ticklabelstandoff=8,
            range=[len(bursts) - 0.4, -0.8],
        ),
    )
    return theme.Chart(
        name="bursts",
        title=_("When each keyword was unusually frequent"),
        note=_("Darker bars rose further above normal. Click a bar for what caused it."),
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


def _hover(bar: MajorBurst) -> str:
    lines = [
        f"<b>{theme.label(bar.keyword, 40)}</b>",
        f"{wording.period(bar.burst.start, bar.burst.end)} · {wording.article_count(bar.articles)}",
        theme.label(", ".join(bar.companions), 40),
    ]
    return "<br>".join(filter(None, lines))
