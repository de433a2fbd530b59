"""The part of a keyword's page that ranks its bursts and explains the chosen one."""

from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest

from analytics.queries.bursts import Burst, Explanation, explain
from analytics.queries.scope import Scope
from trendsite.pages import links, parameters

LISTED = 6


@dataclass(frozen=True)
class ListedBurst:
    burst: Burst
    scope: Scope
    peak_level: int
    address: str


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


def burst_panel(
    request: HttpRequest, scope: Scope, keyword_id: int, bursts: list[Burst]
) -> BurstPanel | None:
    """On the burst that ?burst=DAY&level= names, or else the heaviest in or near the scope."""
    day = parameters.day(request.GET, "burst")
    level = parameters.number(request.GET, "level", 1)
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
        )

    outermost = [burst for burst in bursts if burst.level == 1]
    shown = {
        rank: burst
        for rank, burst in enumerate(outermost, start=1)
        if rank <= LISTED or burst == outer or request.GET.get("bursts") == "all"
    }
    *causes, cause = explain(scope, keyword_id, [*shown.values(), chosen])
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
