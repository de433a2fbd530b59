"""Draws a comparison's sides as lines, and lists them as rows that say what was counted."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics.findings.comparisons.comparison import Comparison, Side
from analytics.store.intervals import Step
from analytics.store.scope import Scope
from common import clock
from crawler import gaps
from crawler.models import Source
from trendsite.web import wording
from trendsite.web.charts import style
from trendsite.web.provenance import category_labels, tone_filters

TITLES = {
    "hour": gettext_lazy("Matching articles, by hour"),
    "day": gettext_lazy("Matching articles, by day"),
    "week": gettext_lazy("Matching articles, by week"),
    "month": gettext_lazy("Matching articles, by month"),
}
COUNTED_FROM_THE_START = {
    "hour": gettext_lazy("Hour of the period"),
    "day": gettext_lazy("Day of the period"),
    "week": gettext_lazy("Week of the period"),
    "month": gettext_lazy("Month of the period"),
}
FIELDS = {"all": "title, lead and body", "head": "title and lead", "title": "title"}
COLUMNS = [
    *("side", "from", "to", "articles", "all_articles", "percent", "days_not_collected"),
    *("query", "fields", "outlets", "categories", "denominator", "counted_at"),
]
DASHES = ["solid", "solid", "dash", "solid", "dot"]  # so that colour is not the only sign
MOST_MARKERS = 62
FEW_INTERVALS = 10
LEGEND_LETTERS = 40


def side_name(comparison: Comparison, side: Side) -> str:
    if comparison.across == "periods":
        return wording.period(side.scope.first_day, side.scope.last_day)
    return side.label


def interval_name(side: Side, place: int, step: Step) -> str:
    if step == "hour":
        return wording.moment(side.edges[place])
    span = side.interval(place)
    return wording.period(span.first_day, span.last_day)


def position(moment: datetime, step: Step) -> str:
    """Writes where an interval stands on the chart, and in an address."""
    return f"{moment:%Y-%m-%d %H:%M}" if step == "hour" else f"{moment:%Y-%m-%d}"


def comparison_chart(
    comparison: Comparison, *, as_share: bool, chosen: int | None, link: str, note: str
) -> style.Chart:
    """Draws the sides, a second period over the first. In `link`, `{x}` is the clicked interval."""
    first, step = comparison.sides[0], comparison.step
    places = range(max(len(side.counts) for side in comparison.sides))
    starts = [position(comparison.start_of(place), step) for place in places]
    x: Sequence[object] = starts
    meta: dict[str, object] = {"link": link}
    if comparison.across == "periods":
        x = [place + 1 for place in places]
        meta = {"links": [link.replace("{x}", quote(start)) for start in starts]}
        ticks = {"dtick": 1} if len(x) < FEW_INTERVALS else {}
        title, ends = str(COUNTED_FROM_THE_START[step]), [0.5, len(x) + 0.5]
        xaxis = style.axis(title, range=ends, showgrid=False, **ticks)
    elif step == "hour":
        xaxis = style.date_axis(hoverformat="%H:%M, %x")
        xaxis["title"]["text"] = _("Hour of publication")
    else:
        xaxis = style.axis_of_days(first.scope.first_day, first.scope.last_day)
    lines = [
        _line(comparison, side, number, as_share) | {"x": x[: len(side.counts)], "meta": meta}
        for number, side in enumerate(comparison.sides)
    ]
    highest = max(max(side.counts) for side in comparison.sides)
    measure = _("Share of all articles") if as_share else _("Articles")
    figure = style.figure(
        lines,
        height=380,
        xaxis=xaxis,
        yaxis=style.count_axis(measure, highest, as_share),
        shapes=[] if chosen is None else [_marker(x[chosen])],
        showlegend=True,
        hovermode="x",
    )
    if step != "hour" and comparison.across != "periods":
        sources = {source for side in comparison.sides for source in side.scope.sources}
        missing = gaps.uncollected_days(first.scope.first_day, first.scope.last_day, sources)
        figure = style.hatch(figure, missing)
    return style.Chart("comparison", str(TITLES[step]), figure, COLUMNS, _rows(comparison), note)


def _line(comparison: Comparison, side: Side, number: int, as_share: bool) -> style.Trace:
    name = style.label(side_name(comparison, side), LEGEND_LETTERS, 1)
    values = side.values(as_share)
    parts = {"count": "%{customdata[0]:,}", "total": "%{customdata[1]:,}"}
    # The axis of two periods has no dates.
    own_dates = comparison.across == "periods"
    labels = [position(edge, comparison.step) if own_dates else "" for edge in side.edges[:-1]]
    # A point between two gaps has no line to show it.
    padded = [None, *values, None]
    alone = [before is after is None for before, after in zip(padded, padded[2:], strict=False)]
    return {
        "type": "scatter",
        "mode": "lines+markers" if len(values) <= MOST_MARKERS or any(alone) else "lines",
        "name": name,
        "y": values,
        "customdata": list(zip(side.counts, side.totals, labels, strict=True)),
        "hovertemplate": ("%{customdata[2]}: " if own_dates else f"{name}: ")
        + _("%(count)s of %(total)s articles") % parts
        + "<extra></extra>",
        "line": {"color": style.SERIES[number], "width": 2, "dash": DASHES[number]},
        "marker": {"size": 5 if len(values) <= MOST_MARKERS else [5 * on for on in alone]},
        "cliponaxis": False,
    }


def _marker(x: object) -> dict[str, Any]:
    line = {"width": 1, "dash": "dot", "color": style.INK}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def _counted_categories(scope: Scope, names: dict[int, str]) -> list[str] | str:
    chosen = sorted(names[id] for id in scope.categories)
    left_out = sorted(f"without {names[id]}" for id in scope.without)
    provinces = sorted(f"in {name}" for name in scope.provinces)
    return chosen + left_out + provinces + tone_filters(scope) or "all"


def _rows(comparison: Comparison) -> Iterator[tuple[object, ...]]:
    """Lists rows that each stand alone, so they survive sorting. A gap has empty counts."""
    outlets = dict(Source.objects.values_list("id", "name"))
    categories = category_labels()
    now = f"{clock.now().astimezone(clock.VIETNAM):%Y-%m-%d %H:%M} UTC+7"
    step = comparison.step
    denominator = "all_articles: every article of these outlets and categories in this " + step
    if step == "hour":
        denominator += ", leaving out those with no time of day"
    last_moment = timedelta(minutes=1)
    for side in comparison.sides:
        present = side.scope.sources or set(comparison.articles.source[side.inside].tolist())
        counted = (
            side.search.query.text,
            FIELDS[comparison.fields],
            sorted(outlets[id] for id in present),
            _counted_categories(side.scope, categories),
            denominator,
            now,
        )
        for place, (count, share) in enumerate(
            zip(side.values(as_share=False), side.values(as_share=True), strict=True)
        ):
            yield (
                side.label,
                position(side.edges[place], step),
                position(side.edges[place + 1] - last_moment, step),
                count,
                None if count is None else side.totals[place],
                share,
                side.uncollected[place],
                *counted,
            )
