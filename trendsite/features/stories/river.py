"""Draws the river of events: a band for each, as thick as its day's articles, with their links."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from trendsite.web.charts import style

# In pixels, which are also the units of the vertical axis.
THICKEST, THINNEST_LANE, LABEL, GAP, AXIS = 64, 10, 20, 8, 60
LABEL_CHARACTERS, NARROW_CHARACTERS = 68, 54  # what half a wide chart, and a phone, can show
HALF_DAY = timedelta(hours=12)


class Band(NamedTuple):
    id: int
    headline: str
    address: str
    days: Sequence[date]  # every day from its first to its last
    articles: Sequence[int]


class _Lane(NamedTuple):
    band: Band
    top: float
    height: float
    colour: str

    @property
    def middle(self) -> float:
        return self.top + LABEL + self.height / 2


def river_figure(
    bands: Sequence[Band], links: Sequence[tuple[int, int]], first: date, last: date
) -> style.Figure:
    """Draws the bands. Those that `links` (earlier, later) join lie together, in one colour."""
    scale = THICKEST / max(10, *(max(band.articles) for band in bands))
    lanes: dict[int, _Lane] = {}
    top = 0.0
    for number, family in enumerate(_families(bands, links)):
        for band in family:
            height = max(max(band.articles) * scale, THINNEST_LANE)
            lanes[band.id] = _Lane(band, top, height, style.SERIES[number % len(style.SERIES)])
            top += LABEL + height + GAP
    traces = [_link(lanes[earlier], lanes[later]) for earlier, later in links]
    traces += [trace for lane in lanes.values() for trace in (_shape(lane, scale), _targets(lane))]
    narrow = [_label(lane, "left", 0, NARROW_CHARACTERS) for lane in lanes.values()]
    return style.figure(
        traces,
        height=round(top) + AXIS,
        barmode="overlay",
        xaxis=style.axis_of_days(first, last, showgrid=True),
        yaxis=style.axis(range=[top, 0], visible=False),
        annotations=[_label(lane, *_over_band(lane, first, last)) for lane in lanes.values()],
        meta={"narrow": {"annotations": narrow}},
    )


def _families(bands: Sequence[Band], links: Sequence[tuple[int, int]]) -> list[list[Band]]:
    def peak(band: Band) -> date:
        return max(zip(band.articles, band.days, strict=True))[1]

    kin = {id: frozenset([id]) for id in [*chain(*links), *(band.id for band in bands)]}
    for one, other in links:
        kin |= dict.fromkeys(both := kin[one] | kin[other], both)
    families = [
        sorted((band for band in bands if band.id in family), key=lambda band: band.days[0])
        for family in dict.fromkeys(kin.values())
    ]
    return sorted(families, key=lambda family: min(map(peak, family)))


def _shape(lane: _Lane, scale: float) -> style.Trace:
    days = lane.band.days
    x = [_at(days[0], -HALF_DAY), *map(date.isoformat, days), _at(days[-1], HALF_DAY)]
    halves = [0, *(count * scale / 2 for count in lane.band.articles), 0]
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x + x[::-1],
        "y": [round(lane.middle - half, 1) for half in halves]
        + [round(lane.middle + half, 1) for half in reversed(halves)],
        "fill": "toself",
        "fillcolor": lane.colour,
        "line": {"color": lane.colour, "width": 1, "shape": "spline", "smoothing": 0.7},
        "hoverinfo": "skip",
    }


def _targets(lane: _Lane) -> style.Trace:
    """Lays unseen bars over the band, because Plotly reports clicks on points and not on areas."""
    headline = style.label(lane.band.headline, 45)
    return {
        "type": "bar",
        "x": [day.isoformat() for day in lane.band.days],
        "y": [round(lane.height + GAP, 1)] * len(lane.band.days),
        "base": round(lane.top + LABEL - GAP / 2, 1),
        "width": style.DAY_WIDTH,
        "opacity": 0,
        "customdata": list(lane.band.articles),
        "hovertemplate": f"<b>{headline}</b><br>%{{x}}<br>"
        + _("Articles")
        + ": %{customdata}<extra></extra>",
        "meta": {"link": lane.band.address},
    }


def _link(earlier: _Lane, later: _Lane) -> style.Trace:
    end = later.band.days[0]
    start = max(earlier.band.days[0], min(earlier.band.days[-1], end - timedelta(days=1)))
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": [_at(start, -HALF_DAY if start >= end else timedelta()), _at(end, -HALF_DAY)],
        "y": [earlier.middle, later.middle],
        "line": {"color": style.MUTED, "width": 1.25, "dash": "dot", "shape": "vh"},
        "marker": {"color": style.MUTED, "size": [0, 7], "opacity": 1, "line": {"width": 0}},
        "hoverinfo": "skip",
    }


def _label(
    lane: _Lane, anchor: str, x: float, letters: int = LABEL_CHARACTERS
) -> dict[str, object]:
    headline = style.label(lane.band.headline, letters, lines=1)
    place = {"xref": "paper", "align": anchor, "yanchor": "top"}
    return style.annotation(headline, x, lane.top, anchor, lane.band.address, 13, **place)


def _over_band(lane: _Lane, first: date, last: date) -> tuple[str, float]:
    """Places a label, which may take half the width, to run towards the side that has room."""
    days = (last - first).days + 1
    start, end = ((lane.band.days[n] - first).days for n in (0, -1))
    return ("left", start / days) if start <= days / 2 else ("right", (end + 1) / days)


def _at(day: date, shift: timedelta) -> str:
    return (datetime.fromisoformat(day.isoformat()) + shift).isoformat(" ", "minutes")
