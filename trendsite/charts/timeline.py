"""A keyword day by day, with its bursts shaded."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from analytics.queries.bursts import Burst, Timeline
from trendsite.charts import theme


def timeline_chart(
    keyword: str,
    timeline: Timeline,
    *,
    as_share: bool,
    marked: Burst | None,
    period: tuple[date, date] | None,
    uncollected: Sequence[date],
    day_link: str,
) -> theme.Chart:
    """The days of the `marked` burst take the accent colour, and `period` is outlined."""
    days, counts, totals = timeline.days, timeline.articles, timeline.totals
    shares = [
        round(100 * n / total, 2) if total else 0 for n, total in zip(counts, totals, strict=True)
    ]
    is_marked = [int(bool(marked and marked.start <= day <= marked.end)) for day in days]
    parts = {
        "count": "%{customdata[0]:,}",
        "total": "%{customdata[1]:,}",
        "share": "%{customdata[2]:.1f}%",
    }
    bars = {
        "type": "bar",
        "x": [day.isoformat() for day in days],
        "y": shares if as_share else counts,
        "customdata": list(zip(counts, totals, shares, strict=True)),
        "hovertemplate": "<b>%{x}</b><br>"
        + _("%(count)s of %(total)s articles (%(share)s)") % parts
        + "<extra></extra>",
        "marker": {
            "color": [theme.ACCENT if on else theme.MUTED for on in is_marked],
            "line": {"width": 0},
        },
        "meta": {"link": day_link},
    }
    shapes = [_shade(burst) for burst in timeline.bursts]
    if period:
        name = {"text": _("Chosen period"), "textposition": "top right", "yanchor": "bottom"}
        outline = {"width": 1, "dash": "dot", "color": theme.INK}
        shapes.append(theme.band(*period, line=outline, label=name))
    measure = _("Share of the day's articles") if as_share else _("Articles")
    figure = theme.figure(
        [bars],
        xaxis=theme.date_axis(range=theme.day_edges(days[0], days[-1]), showspikes=False),
        yaxis=theme.axis(measure, rangemode="nonnegative", ticksuffix="%" if as_share else ""),
        shapes=shapes,
        margin={**theme.MARGIN, "t": 24},
        bargap=0.2 if len(days) < 150 else 0,
        hovermode="x unified",
    )
    missing = set(uncollected)
    return theme.Chart(
        name="timeline",
        title=_("Articles that mention “%(keyword)s”, by day") % {"keyword": keyword},
        note=_("Shading marks bursts, darker where stronger. Click a day for its articles."),
        figure=theme.hatch(figure, uncollected),
        columns=["day", "articles", "all_articles", "percent", "burst_level", "collected"],
        rows=(
            (day, count, total, share, _level(timeline.bursts, day), day not in missing)
            for day, count, total, share in zip(days, counts, totals, shares, strict=True)
        ),
    )


def _level(bursts: Sequence[Burst], day: date) -> int:
    return max((burst.level for burst in bursts if burst.start <= day <= burst.end), default=0)


def _shade(burst: Burst) -> dict[str, Any]:
    """Nested bursts overlap, and so darken."""
    return theme.band(burst.start, burst.end, fillcolor=theme.ACCENT, opacity=0.11)
