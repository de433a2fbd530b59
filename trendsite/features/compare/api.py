"""Serves a comparison's sides, interval by interval."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.comparisons.comparison import Comparison, Side
from analytics.findings.comparisons.contrasts import contrasts
from trendsite.features.compare.feature import CompareParameters, feature
from trendsite.web.api.shapes import Counted, Listed, Moment, Shape


class Interval(Shape):
    """Counts one interval. `articles` is null for a gap, which is not a count of zero."""

    start: Moment
    end: Moment
    articles: int | None
    out_of: int
    percent: float | None
    uncollected_days: int


class Contrast(Shape):
    text: str
    articles: int
    elsewhere: int
    others: int


class ComparedSide(Shape):
    label: str
    query: str
    articles: int
    out_of: int
    untimed: int
    uncollected_days: int
    intervals: list[Interval]
    words: list[Contrast]


class Compared(Listed[ComparedSide], Counted):
    across: str
    step: str
    left_out: int
    waiting: int


@feature.route(
    "/compare",
    _("Up to five searches side by side, or one across outlets, categories or two periods."),
    needs="q",
)
def compare(request: HttpRequest, asked: CompareParameters) -> Compared:
    found = asked.comparison()
    sides = [_side(found, side) for side in found.sides]
    return Compared.of(found, items=sides, about=asked.provenance(found))


def _side(comparison: Comparison, side: Side) -> dict[str, Any]:
    counts, shares = side.values(as_share=False), side.values(as_share=True)
    return {
        "label": side.label,
        "query": side.search.query.text,
        "articles": side.count,
        "out_of": side.total,
        "untimed": side.untimed,
        "uncollected_days": side.uncollected_days,
        "intervals": [
            {
                "start": side.edges[place],
                "end": side.edges[place + 1],
                "articles": count,
                "out_of": side.totals[place],
                "percent": shares[place],
                "uncollected_days": side.uncollected[place],
            }
            for place, count in enumerate(counts)
        ],
        "words": contrasts(comparison, side),
    }
