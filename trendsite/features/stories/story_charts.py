"""Draws the volume of a story or a storyline, and the shift of its keywords."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from analytics.findings.stories.keywords import Shift
from analytics.store.scope import Scope
from analytics.store.table import ArticleTable
from crawler import gaps
from crawler.models import Source
from trendsite.web.charts import style
from trendsite.web.links import day_link

NAMED_OUTLETS = 7
LEAST_DAYS = 5
ROW, MARGINS = 24, 70  # pixels
LARGEST_DOT_ARTICLES = 4  # at least, so that one article is never a large dot


class Series(NamedTuple):
    name: str
    counts: Sequence[int]  # of articles, for each day
    link: str  # with `{x}` for the day
    colour: str = style.ACCENT


def volume_chart(articles: ArticleTable, scope: Scope, **selection: object) -> style.Chart:
    """Draws each of the scope's days. `selection` makes the Articles page list these articles."""
    days, day = scope.days, articles.day - (scope.first_day - articles.first_day).days
    sources, totals = np.unique(articles.source, return_counts=True)
    ranked = sources[np.argsort(-totals, kind="stable")].tolist()
    names = dict(Source.objects.filter(id__in=ranked).values_list("id", "name"))
    groups = [(names[source], [source]) for source in sorted(ranked[:NAMED_OUTLETS])]
    if others := ranked[NAMED_OUTLETS:]:
        groups.append((_("Other outlets"), others))
    series = [
        Series(
            name,
            np.bincount(day[np.isin(articles.source, ids)], minlength=len(days)).tolist(),
            day_link("articles", scope, source=ids, **selection),
            colour,
        )
        for (name, ids), colour in zip(groups, _colours(groups), strict=True)
    ]
    missing = gaps.uncollected_days(scope.first_day, scope.last_day, [])
    return style.Chart(
        name="volume",
        title=_("Articles each day, by outlet"),
        figure=style.hatch(volume_figure(days, series), missing),
        columns=["day", "outlet", "articles"],
        rows=((day, one.name, one.counts[n]) for n, day in enumerate(days) for one in series),
    )


def shift_chart(shift: Shift, scope: Scope, **selection: object) -> style.Chart | None:
    if len(shift.days) < 2 or not shift.keywords:
        return None
    series = [
        Series(text, counts, day_link("articles", scope, keyword=text, **selection))
        for text, counts in zip(shift.keywords, shift.counts.tolist(), strict=True)
    ]
    return style.Chart(
        name="keywords",
        title=_("How its keywords shifted"),
        note=_("A dot’s area is the number of its articles that used the keyword that day."),
        figure=shift_figure(shift.days, series),
        columns=["day", "keyword", "articles", "story_articles"],
        rows=(
            (day, one.name, one.counts[n], shift.articles[n])
            for n, day in enumerate(shift.days)
            for one in series
        ),
    )


def _colours(groups: list[tuple[str, list[int]]]) -> list[str]:
    """Gives each outlet the colour that it has in other stories, unless another here has it."""
    colours: list[str] = []
    for _name, (source, *others) in groups:
        colours.append(style.FAINT if others else style.free_colour(source, colours))
    return colours


def volume_figure(days: Sequence[date], outlets: Sequence[Series]) -> style.Figure:
    traces = [
        {
            "type": "bar",
            "name": style.label(outlet.name),
            "x": [day.isoformat() for day in days],
            "y": list(outlet.counts),
            "width": style.DAY_WIDTH * 0.8,
            "marker": {"color": outlet.colour},
            "hovertemplate": f"{style.label(outlet.name)}: %{{y}}<br>%{{x}}<extra></extra>",
            "meta": {"link": outlet.link},
        }
        for outlet in outlets
    ]
    highest = max(map(sum, zip(*(outlet.counts for outlet in outlets), strict=True)))
    return style.figure(
        traces,
        height=280,
        barmode="stack",
        showlegend=True,
        xaxis=_day_axis(days),
        yaxis=style.axis(_("Articles"), dtick=1 if highest < 6 else None),
    )


def shift_figure(days: Sequence[date], keywords: Sequence[Series]) -> style.Figure:
    """Draws a row for each keyword, with a dot on each day whose area is that day's articles."""
    highest = max(LARGEST_DOT_ARTICLES, *(max(keyword.counts) for keyword in keywords))
    axis = _day_axis(days)
    # The keywords leave half a phone's width, where a label on every day would overprint.
    narrow = {"xaxis": axis | {"dtick": 2 * style.DAY_WIDTH}} if "dtick" in axis else {}
    return style.figure(
        [_dots(days, keyword, row, highest) for row, keyword in enumerate(keywords)],
        height=ROW * len(keywords) + MARGINS,
        xaxis=axis,
        meta={"narrow": narrow},
        yaxis=style.axis(
            range=[len(keywords) - 0.3, -0.7],
            tickvals=list(range(len(keywords))),
            ticktext=[style.label(keyword.name, 24, lines=1) for keyword in keywords],
            tickfont={"color": style.INK},
        ),
    )


def _dots(days: Sequence[date], keyword: Series, row: int, highest: int) -> style.Trace:
    used = {day: count for day, count in zip(days, keyword.counts, strict=True) if count}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [day.isoformat() for day in used],
        "y": [row] * len(used),
        "customdata": list(used.values()),
        "marker": {
            "size": [round(ROW * (count / highest) ** 0.5, 1) for count in used.values()],
            "color": keyword.colour,
            "opacity": 0.8,
            "line": {"width": 0},
        },
        "hovertemplate": f"<b>{style.label(keyword.name)}</b><br>%{{x}}<br>"
        + _("Articles")
        + ": %{customdata}<extra></extra>",
        "meta": {"link": keyword.link},
    }


def _day_axis(days: Sequence[date]) -> dict[str, object]:
    """Makes the axis, with empty days around a short story so its bars do not fill the chart."""
    margin = timedelta(days=max(0, LEAST_DAYS - (days[-1] - days[0]).days - 1) // 2)
    return style.axis_of_days(days[0] - margin, days[-1] + margin)
