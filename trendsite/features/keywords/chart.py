"""Draws a keyword day by day, with its bursts shaded."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from analytics.findings.bursts.queries import Burst, Timeline
from trendsite.web.charts import style

SHADE = {"fillcolor": style.ACCENT, "opacity": 0.11}  # nested bursts overlap, and so darken


def timeline_chart(
    keyword: str,
    timeline: Timeline,
    *,
    as_share: bool,
    marked: Burst | None,
    captions: Sequence[tuple[Burst, str]],
    period: tuple[date, date] | None,
    uncollected: Sequence[date],
    day_link: str,
) -> style.Chart:
    """Draws a bar a day. The `marked` burst takes the accent colour, and `period` is outlined.

    `captions` name bursts, which are numbered in that order.
    """
    days, counts, totals = timeline.days, timeline.articles, timeline.totals
    shares = [
        round(100 * n / total, 4) if total else 0 for n, total in zip(counts, totals, strict=True)
    ]
    is_marked = [marked and marked.start <= day <= marked.end for day in days]
    parts = {
        "count": "%{customdata[0]:,}",
        "total": "%{customdata[1]:,}",
        "share": "%{customdata[2]:.3~r}%",
    }
    bars = {
        "type": "bar",
        "x": [day.isoformat() for day in days],
        "y": shares if as_share else counts,
        "customdata": list(zip(counts, totals, shares, strict=True)),
        "hovertemplate": _("%(count)s of %(total)s articles (%(share)s)") % parts
        + "<extra></extra>",
        "marker": {
            "color": [style.ACCENT if on else style.MUTED for on in is_marked],
            "line": {"width": 0},
        },
        "meta": {"link": day_link},
    }
    shapes = [style.band(b.start, b.end, **SHADE) for b in timeline.bursts]
    if period:
        shapes.append(style.outline(*period))
    measure = _("Share of the day's articles") if as_share else _("Articles")
    figure = style.figure(
        [bars],
        xaxis=style.axis_of_days(days[0], days[-1]),
        yaxis=style.count_axis(measure, max(counts), as_share),
        shapes=shapes,
        margin={**style.MARGIN, "t": 26},
        annotations=_captions(captions, days, named=True),
        meta={"narrow": {"annotations": _captions(captions, days, named=False)}},
        bargap=0.2 if len(days) < 150 else 0,
        hovermode="x",
    )
    note = _("Shading marks bursts, deeper where stronger. Click a day for its articles.")
    if period:
        note += " " + _("The dotted box is the chosen period.")
    missing = set(uncollected)
    return style.Chart(
        name="timeline",
        title=_("Articles that mention “%(keyword)s”, by day") % {"keyword": keyword},
        note=note,
        figure=style.hatch(figure, uncollected),
        columns=["day", "articles", "all_articles", "percent", "burst_level", "collected"],
        rows=(
            (day, count, total, share, timeline.level_on(day), day not in missing)
            for day, count, total, share in zip(days, counts, totals, shares, strict=True)
        ),
    )


def _captions(
    captions: Sequence[tuple[Burst, str]], days: Sequence[date], named: bool
) -> list[dict[str, Any]]:
    """Names each burst where it starts, or only numbers it where a name would not fit."""
    starts = [max((burst.start - days[0]).days, 0) for burst, _name in captions]
    labels = []
    for rank, (start, (_burst, name)) in enumerate(zip(starts, captions, strict=True), start=1):
        room = min((other for other in starts if other > start), default=len(days)) - start
        fits = named and len(name) + 3 <= style.LETTERS_ACROSS * room / len(days)
        text = f"<b>{rank}.</b> {style.label(name)}" if fits else f"<b>{rank}</b>"
        x = style.day_edges(days[start], days[start])[0]
        labels.append(style.annotation(text, x, 1, "left", yref="paper", yanchor="bottom"))
    return labels
