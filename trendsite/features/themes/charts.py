"""Draws the themes' shares of the news: all of them in a grid, and one over time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from django.utils import dateformat
from django.utils.translation import gettext as _

from analytics.findings.themes.shares import Shares, Stretch, ThemeLine
from analytics.methods.association import association
from analytics.store.intervals import Step
from analytics.store.scope import Scope
from trendsite.web import wording
from trendsite.web.charts import style
from trendsite.web.links import link

ROWS = 20
MOST_OUTLETS = 12
MOST_NUMBERED = 14  # columns
DARKEST = 3  # times a theme's usual share
TIME_COLUMNS = ["id", "theme", "first_day", "last_day", "articles", "out_of"]


@dataclass(frozen=True)
class Column:
    label: str
    name: str
    scope: Scope
    articles: int


def by_time(shares: Shares, scope: Scope, step: Step) -> style.Chart:
    columns = [
        Column(
            dateformat.format(part.first, "M Y")
            if step == "month"
            else wording.day(part.first, "short"),
            wording.period(part.first, part.last),
            scope.over(part.first, part.last),
            part.articles,
        )
        for part in shares.stretches
    ]
    return style.Chart(
        "themes-over-time",
        _("The themes whose share of the news changed most"),
        _grid(shares.lines, columns, [line.stretches for line in shares.lines]),
        TIME_COLUMNS,
        _time_rows(shares.lines, shares.stretches),
        note=_note(),
    )


def by_outlet(shares: Shares, scope: Scope) -> style.Chart:
    columns = [
        Column(o.name, o.name, replace(scope, sources=frozenset([o.id])), o.articles)
        for o in shares.outlets[:MOST_OUTLETS]
    ]
    return style.Chart(
        "themes-by-outlet",
        _("The themes on which outlets differ most"),
        _grid(shares.lines, columns, [line.outlets[:MOST_OUTLETS] for line in shares.lines]),
        ["id", "theme", "outlet", "articles", "out_of"],
        (
            (line.id, line.name, outlet.name, count, outlet.articles)
            for line in shares.lines
            for outlet, count in zip(shares.outlets, line.outlets, strict=True)
        ),
        note=_note(),
    )


def timeline(line: ThemeLine, stretches: Sequence[Stretch], scope: Scope) -> style.Chart:
    bars = [pair for pair in zip(stretches, line.stretches, strict=True) if pair[0].articles]
    days = [(part.last - part.first).days + 1 for part, _count in bars]
    trace = {
        "type": "bar",
        "x": [part.first.isoformat() for part, _count in bars],
        "y": [round(100 * count / part.articles, 3) for part, count in bars],
        "offset": [(0.06 * n - 0.5) * style.DAY_WIDTH for n in days],
        "width": [0.88 * n * style.DAY_WIDTH for n in days],
        "marker": {"color": style.ACCENT},
        "hovertext": [
            f"{wording.period(part.first, part.last)}<br>{wording.out_of(count, part.articles)}"
            for part, count in bars
        ],
        "hoverinfo": "text",
        "meta": {
            "links": [
                link("articles", scope.over(part.first, part.last), theme=line.id)
                for part, _count in bars
            ]
        },
    }
    figure = style.figure(
        [trace],
        height=280,
        xaxis=style.axis_of_days(scope.first_day, scope.last_day),
        yaxis=style.axis(_("Share of articles"), ticksuffix="%", rangemode="tozero"),
    )
    for part in stretches:
        if not part.articles:
            shade = style.band(part.first, part.last, fillcolor=style.RULE, opacity=0.5)
            figure["layout"].setdefault("shapes", []).append(shade)
    return style.Chart(
        "theme-over-time",
        _("Its share of the news"),
        figure,
        TIME_COLUMNS,
        _time_rows([line], stretches),
        note=_("Grey stretches have no articles at all.") if len(bars) < len(stretches) else "",
    )


def _grid(
    lines: Sequence[ThemeLine], columns: list[Column], table: list[list[int]]
) -> style.Figure:
    counts, totals = np.array(table), np.array([column.articles for column in columns])
    overall = counts.sum(axis=1)
    evidence = np.stack(
        [association(counts[:, n], overall, size, totals.sum()) for n, size in enumerate(totals)], 1
    )
    chosen = np.argsort(-evidence.sum(axis=1), kind="stable")[:ROWS]
    chosen = chosen[np.argsort(evidence[chosen].argmax(axis=1), kind="stable")]
    times = counts * totals.sum() / np.maximum(np.outer(overall, totals), 1)
    addresses = [link("articles", column.scope) for column in columns]
    shown = [(lines[n], table[n], times[n]) for n in chosen]
    trace = {
        "type": "heatmap",
        "z": [
            [round(t, 2) if size else None for t, size in zip(row, totals, strict=True)]
            for *_rest, row in shown
        ],
        "text": [
            [
                wording.share(n, c.articles) if c.articles else ""
                for n, c in zip(row, columns, strict=True)
            ]
            for _line, row, _times in shown
        ],
        "texttemplate": "%{text}" if len(columns) <= MOST_NUMBERED else "",
        "hovertext": [
            [
                "<br>".join([*map(style.label, [line.name, c.name]), wording.out_of(n, c.articles)])
                for n, c in zip(row, columns, strict=True)
            ]
            for line, row, _times in shown
        ],
        "hoverinfo": "text",
        "hoverongaps": False,
        "colorscale": [[0, style.PAPER], [1 / DARKEST, style.RULE], [1, style.ACCENT]],
        "zmin": 0,
        "zmax": DARKEST,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "meta": {
            "links": {
                f"{y},{x}": f"{address}&theme={line.id}"
                for y, (line, *_rest) in enumerate(shown)
                for x, address in enumerate(addresses)
            }
        },
    }

    def axes(ticks: int, letters: int, size: int) -> dict[str, object]:
        places = list(range(0, len(columns), -(-len(columns) // ticks)))
        plain: dict[str, Any] = {"showgrid": False, "tickfont": {"size": size, "color": style.INK}}
        return {
            "xaxis": style.axis(
                side="top",
                tickvals=places,
                ticktext=[style.label(columns[n].label, 12, 2) for n in places],
                **plain,
            ),
            "yaxis": style.axis(
                autorange="reversed",
                tickvals=list(range(len(shown))),
                ticktext=[style.label(line.name, letters, 2) for line, *_rest in shown],
                **plain,
            ),
        }

    narrow = axes(MOST_OUTLETS, 22, 10)
    layout = axes(MOST_NUMBERED, 48, 12)
    return style.figure([trace], 60 + 30 * len(shown), meta={"narrow": narrow}, **layout)


def _time_rows(
    lines: Sequence[ThemeLine], stretches: Sequence[Stretch]
) -> Iterator[tuple[object, ...]]:
    for line in lines:
        for part, count in zip(stretches, line.stretches, strict=True):
            yield line.id, line.name, part.first, part.last, count, part.articles


def _note() -> str:
    return _(
        "Each cell is the theme's share of that column's articles, and is red where it is above "
        "the theme's usual share. Click one for its articles. The download has every theme."
    )
