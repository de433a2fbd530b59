"""The charts of one story: its volume, and the shift of its keywords."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from django.utils.translation import gettext as _

from trendsite.charts import theme

LEAST_DAYS = 7
ROW, MARGINS = 24, 70  # pixels


def volume_figure(
    days: Sequence[date], by_outlet: Mapping[str, Sequence[int]], links: Mapping[str, str]
) -> theme.Figure:
    """`links` holds each outlet's address, with `{x}` for the day."""
    traces = [
        {
            "type": "bar",
            "name": theme.label(outlet),
            "x": [day.isoformat() for day in days],
            "y": list(counts),
            "width": theme.DAY_WIDTH * 0.8,
            "hovertemplate": f"{theme.label(outlet)}: %{{y}}<br>%{{x}}<extra></extra>",
            "meta": {"link": links[outlet]},
        }
        for outlet, counts in by_outlet.items()
    ]
    highest = max(map(sum, zip(*by_outlet.values(), strict=True)))
    return theme.figure(
        traces,
        height=280,
        barmode="stack",
        showlegend=True,
        xaxis=_day_axis(days),
        yaxis=theme.axis(_("Articles"), dtick=1 if highest < 6 else None),
    )


def shift_figure(
    days: Sequence[date], by_keyword: Mapping[str, Sequence[int]], links: Mapping[str, str]
) -> theme.Figure:
    """A row for each keyword, with a dot on each day whose area is that day's articles."""
    highest = max(1, *map(max, by_keyword.values()))
    traces = []
    for row, (keyword, counts) in enumerate(by_keyword.items()):
        used = [(day, count) for day, count in zip(days, counts, strict=True) if count]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": [day.isoformat() for day, _count in used],
                "y": [row] * len(used),
                "customdata": [count for _day, count in used],
                "marker": {
                    "size": [
                        round(ROW * (count / max(highest, 4)) ** 0.5, 1) for _day, count in used
                    ],
                    "color": theme.ACCENT,
                    "opacity": 0.8,
                    "line": {"width": 0},
                },
                "hovertemplate": f"<b>{theme.label(keyword)}</b><br>%{{x}}<br>"
                f"{_('Articles')}: %{{customdata}}<extra></extra>",
                "meta": {"link": links[keyword]},
            }
        )
    return theme.figure(
        traces,
        height=ROW * len(by_keyword) + MARGINS,
        xaxis=_day_axis(days),
        yaxis=theme.axis(
            range=[len(by_keyword) - 0.3, -0.7],
            tickvals=list(range(len(by_keyword))),
            ticktext=[theme.label(keyword, 24, lines=1) for keyword in by_keyword],
            tickfont={"color": theme.INK},
        ),
    )


def _day_axis(days: Sequence[date]) -> dict[str, object]:
    """Wide enough that Plotly marks whole days and not hours."""
    margin = timedelta(days=max(1, (LEAST_DAYS - (days[-1] - days[0]).days) // 2))
    is_short = (days[-1] - days[0]).days < 2 * LEAST_DAYS
    return theme.date_axis(
        range=[(days[0] - margin).isoformat(), (days[-1] + margin).isoformat()],
        nticks=LEAST_DAYS if is_short else 0,
    )
