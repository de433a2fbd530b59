"""Draws the themes' shares of the news: all of them in a grid, and one over time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
from django.utils import dateformat
from django.utils.translation import get_language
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
MOST_ROOMY = 6  # columns on a phone that leave room for a % sign or an outlet's name
DARKEST = 3  # times a theme's usual share
TIME_COLUMNS = ["id", "theme", "first_day", "last_day", "articles", "out_of"]


@dataclass(frozen=True)
class Column:
    label: str
    brief: str  # its heading on a phone, escaped
    name: str
    scope: Scope
    articles: int


def by_time(shares: Shares, scope: Scope, step: Step) -> style.Chart:
    columns = [
        Column(
            dateformat.format(part.first, "n/Y" if get_language() == "vi" else "M Y")
            if step == "month"
            else wording.day(part.first, "short"),
            _brief(part.first, step),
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
        Column(
            o.name,
            style.label(o.name, 10, 2),
            o.name,
            replace(scope, sources=frozenset([o.id])),
            o.articles,
        )
        for o in shares.outlets[:MOST_OUTLETS]
    ]
    return style.Chart(
        "themes-by-outlet",
        _("The themes on which outlets differ most"),
        _grid(
            shares.lines,
            columns,
            [line.outlets[:MOST_OUTLETS] for line in shares.lines],
            turns=True,
        ),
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
    lines: Sequence[ThemeLine], columns: list[Column], table: list[list[int]], turns: bool = False
) -> style.Figure:
    """Draws the themes that differ most. With `turns`, crowded headings stand upright."""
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

    def figures(write: Callable[[int, int], str]) -> list[list[str]]:
        return [
            [write(n, c.articles) if c.articles else "" for n, c in zip(row, columns, strict=True)]
            for _line, row, _times in shown
        ]

    cells: dict[str, Any] = {
        "z": [
            [round(t, 2) if size else None for t, size in zip(row, totals, strict=True)]
            for *_rest, row in shown
        ],
        "text": figures(lambda part, whole: f"{_bare_percent(part, whole)}%"),
        "hovertext": [
            [
                "<br>".join([*map(style.label, [line.name, c.name]), wording.out_of(n, c.articles)])
                for n, c in zip(row, columns, strict=True)
            ]
            for line, row, _times in shown
        ],
        "links": [
            [f"{address}&theme={line.id}" for address in addresses] for line, *_rest in shown
        ],
    }
    names, crowded = [line.name for line, *_rest in shown], len(columns) > MOST_ROOMY
    headings = _headings([column.brief for column in columns], 11)
    narrow = _narrow(cells | ({"text": figures(_bare_percent)} if crowded else {}), names)
    return style.figure(
        [_heatmap(12, **cells)],
        60 + 30 * len(shown),
        xaxis=_headings([style.label(column.label, 12, 2) for column in columns], 12),
        yaxis=_plain_axis(range(len(names)), [style.label(name, 48, 2) for name in names], 12)
        | {"autorange": "reversed"},
        meta={"narrow": narrow | {"xaxis": headings | {"tickangle": -90 * (turns and crowded)}}},
    )


def _narrow(cells: dict[str, Any], names: list[str]) -> dict[str, Any]:
    """Puts each name on an empty row above its cells, which leaves them the screen's width."""
    spaced: dict[str, Any] = {
        key: [one for row in rows for one in ([None if key == "z" else ""] * len(row), row)]
        for key, rows in cells.items()
    }
    return {
        "data": [_heatmap(11, **spaced)],
        "height": 60 + 50 * len(names),
        "margin": {**style.MARGIN, "l": 0, "r": 0},
        "yaxis": style.axis(autorange="reversed", visible=False),
        "annotations": [
            style.annotation(style.label(name, 50, 1), 0, 2 * n + 0.1, "left", xref="paper")
            for n, name in enumerate(names)
        ],
    }


def _heatmap(size: int, links: list[list[str]], **cells: Any) -> style.Trace:
    by_cell = {f"{y},{x}": to for y, row in enumerate(links) for x, to in enumerate(row) if to}
    return {
        "type": "heatmap",
        **cells,
        "texttemplate": "%{text}" if len(links[0]) <= MOST_NUMBERED else "",
        "textfont": {"size": size},
        "hoverinfo": "text",
        "hoverongaps": False,
        "colorscale": [[0, style.PAPER], [1 / DARKEST, style.RULE], [1, style.ACCENT]],
        "zmin": 0,
        "zmax": DARKEST,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "meta": {"links": by_cell},
    }


def _headings(labels: list[str], size: int) -> dict[str, Any]:
    step = -(-len(labels) // MOST_NUMBERED)
    return _plain_axis(range(0, len(labels), step), labels[::step], size) | {"side": "top"}


def _plain_axis(places: range, labels: list[str], size: int) -> dict[str, Any]:
    font = {"size": size, "color": style.INK}
    return style.axis(tickvals=list(places), ticktext=labels, showgrid=False, tickfont=font)


def _brief(first: date, step: Step) -> str:
    """Heads a column 25 pixels wide: a month over its year, or a day over its month."""
    month = f"T{first.month}" if get_language() == "vi" else dateformat.format(first, "M")
    return f"{month}<br>’{first:%y}" if step == "month" else f"{first.day}<br>{month}"


def _bare_percent(part: int, whole: int) -> str:
    percent = 100 * part / whole
    return wording.number(percent, 1 if 0 < percent < 9.95 else 0)


def _time_rows(
    lines: Sequence[ThemeLine], stretches: Sequence[Stretch]
) -> Iterator[tuple[object, ...]]:
    for line in lines:
        for part, count in zip(stretches, line.stretches, strict=True):
            yield line.id, line.name, part.first, part.last, count, part.articles


def _note() -> str:
    return _(
        "Each cell is the theme’s percentage of that column’s articles. It is red where that is "
        "above the theme’s usual share, and leads to the articles. The download has every theme."
    )
