"""Builds the timeline, its bursts and the chosen one's cause, for the Keyword and Search pages."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from analytics.findings.bursts.queries import Burst, Explanation, Timeline, explain
from analytics.findings.search.keyword_or_search import Subject
from analytics.findings.search.matching import Search
from analytics.store.scope import Scope
from crawler import gaps
from trendsite.features.keywords.chart import timeline_chart
from trendsite.web import links
from trendsite.web.parameters import Id, Parameters, parameter
from trendsite.web.provenance import Provenance

LISTED = 6


class ChosenBurst(Parameters):
    burst: date | None = parameter("A day of the burst to explain.")
    level: Id = parameter("That burst's level.", 1)


@dataclass(frozen=True)
class ListedBurst:
    burst: Burst
    scope: Scope
    peak_level: int
    address: str
    articles_address: str


@dataclass(frozen=True)
class BurstPanel:
    chosen: ListedBurst
    cause: Explanation
    asked_for: bool  # the address named it
    outer: Burst  # the level 1 burst that is or holds the chosen one
    peaks: list[ListedBurst]  # those nested in `outer`
    ranked: list[tuple[int, ListedBurst, Explanation]]
    count: int  # of level 1 bursts, listed or not
    count_in_scope: int  # fewer, if the chart draws more days than the scope

    @property
    def captions(self) -> list[tuple[Burst, str]]:
        return [
            (listed.burst, next(iter(cause.trendy_keywords), ""))
            for rank, listed, cause in self.ranked
            if rank <= LISTED
        ]


def timeline_and_bursts(
    request: HttpRequest,
    scope: Scope,
    subject: Subject,
    name: str,
    timeline: Timeline,
    selection: dict[str, Any],
) -> dict[str, Any]:
    """Builds their context. `selection` makes the Articles page list the keyword or search."""
    panel = _burst_panel(request, scope, subject, timeline.bursts, selection)
    as_share = request.GET.get("measure") == "share"
    drawn = scope.over(timeline.days[0], timeline.days[-1])
    return {
        "as_share": as_share,
        "provenance": Provenance(drawn, searches=[subject])
        if isinstance(subject, Search)
        else Provenance(drawn, [(_("Keyword"), name)]),
        "chart": timeline_chart(
            name,
            timeline,
            as_share=as_share,
            marked=panel.chosen.burst if panel else None,
            captions=panel.captions if panel else [],
            period=None if timeline.days == scope.days else (scope.first_day, scope.last_day),
            uncollected=gaps.uncollected_days(timeline.days[0], timeline.days[-1], scope.sources),
            day_link=links.day_link("articles", scope, **selection),
        ),
        "panel": panel,
        "listed_scope": panel.chosen.scope if panel and panel.asked_for else scope,
    }


def _burst_panel(
    request: HttpRequest,
    scope: Scope,
    subject: Subject,
    bursts: list[Burst],
    selection: dict[str, Any],
) -> BurstPanel | None:
    """Explains the burst that ?burst=DAY&level= names, else the heaviest in or near the scope."""
    asked = ChosenBurst.read(request.GET)
    day, level = asked.burst, asked.level
    if not bursts:
        return None
    named = [b for b in _touching(bursts, day, day) if b.level == level] if day else []
    chosen = (named or _touching(bursts, scope.first_day, scope.last_day) or bursts)[0]
    outer, *_ = _touching(bursts, chosen.start, chosen.end)

    def nested(burst: Burst) -> list[Burst]:
        return [b for b in _touching(bursts, burst.start, burst.end) if b.level > burst.level]

    def listed(burst: Burst) -> ListedBurst:
        level = burst.level if burst.level > 1 else None
        return ListedBurst(
            burst=burst,
            scope=scope.over(burst.start, burst.end),
            peak_level=max(b.level for b in [burst, *nested(burst)]),
            address=links.changed(request, burst=burst.start, level=level) + "#timeline",
            articles_address=links.link(
                "articles", scope.over(burst.start, burst.end), **selection
            ),
        )

    outermost = [burst for burst in bursts if burst.level == 1]
    shown = {
        rank: burst
        for rank, burst in enumerate(outermost, start=1)
        if rank <= LISTED or burst == outer or request.GET.get("bursts") == "all"
    }
    *causes, cause = explain(scope, subject, [*shown.values(), chosen])
    return BurstPanel(
        chosen=listed(chosen),
        cause=cause,
        asked_for=bool(named),
        outer=outer,
        peaks=[listed(b) for b in sorted(nested(outer), key=lambda b: (b.start, b.level))],
        ranked=list(zip(shown, map(listed, shown.values()), causes, strict=True)),
        count=len(outermost),
        count_in_scope=len(_touching(outermost, scope.first_day, scope.last_day)),
    )


def _touching(bursts: list[Burst], first: date, last: date) -> list[Burst]:
    return [burst for burst in bursts if burst.start <= last and burst.end >= first]
