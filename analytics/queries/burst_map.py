"""The major bursts of a period, one for each thing that happened."""

from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np

from analytics.models import AllBursts
from analytics.models.bursts import BURST_COLUMNS
from analytics.queries import postings, table
from analytics.queries.bursts import Burst, during
from analytics.queries.keywords import keyword_texts
from analytics.queries.scope import Scope

CANDIDATES = 400
MIN_ARTICLES = 5
SAME_EVENT_SHARE = 0.5
COMPANIONS = 4


@dataclass(frozen=True)
class MajorBurst:
    keyword: str
    burst: Burst  # whole, also where it reaches beyond the period
    nested: list[Burst]  # the higher levels within it
    articles: int  # of the burst, within the scope
    companions: list[str] = field(default_factory=list)  # keywords that burst in the same articles

    @property
    def peak_level(self) -> int:
        return max(burst.level for burst in [self.burst, *self.nested])


def touching(bursts: np.ndarray, scope: Scope) -> np.ndarray:
    first, last = scope.first_day.toordinal(), scope.last_day.toordinal()
    return bursts[(bursts["start"] <= last) & (bursts["end"] >= first)]


def as_burst(row: np.void) -> Burst:
    start, end = date.fromordinal(row["start"]), date.fromordinal(row["end"])
    return Burst(int(row["level"]), start, end, int(row["articles"]), float(row["weight"]))


def major_bursts(scope: Scope, limit: int = 30) -> list[MajorBurst]:
    """In order of start. A burst counts by its weight and the share of it that is in scope."""
    stored = AllBursts.objects.values_list("bursts", flat=True).first()
    nested = touching(np.empty(0, BURST_COLUMNS) if stored is None else stored, scope)
    candidates = _candidates(nested[nested["level"] == 1], scope)
    articles = table.load(scope)
    holders = postings.holders(articles, set(candidates["keyword"].tolist()))
    texts = keyword_texts(holders)

    seen = []
    for row in candidates:
        burst = as_burst(row)
        held = during(articles, holders[row["keyword"]], burst)
        if len(held) >= MIN_ARTICLES:
            seen.append((burst.weight * len(held) / burst.articles, row, held))

    bars: list[MajorBurst] = []
    bar_of = np.full(len(articles), -1)
    for _, row, held in sorted(seen, key=lambda found: -found[0]):
        taken = bar_of[held][bar_of[held] >= 0]
        if len(taken) >= SAME_EVENT_SHARE * len(held):
            bars[np.bincount(taken).argmax()].companions.append(texts[row["keyword"]])
        elif len(bars) < limit:
            bar_of[held[bar_of[held] < 0]] = len(bars)
            inner = _within(nested, row)
            bars.append(MajorBurst(texts[row["keyword"]], as_burst(row), inner, len(held)))
    bars = [replace(bar, companions=bar.companions[:COMPANIONS]) for bar in bars]
    return sorted(bars, key=lambda bar: bar.burst.start)


def _candidates(bursts: np.ndarray, scope: Scope) -> np.ndarray:
    first, last = scope.first_day.toordinal(), scope.last_day.toordinal()
    inside = np.minimum(bursts["end"], last) - np.maximum(bursts["start"], first) + 1
    weight_inside = bursts["weight"] * inside / (bursts["end"] - bursts["start"] + 1)
    return bursts[np.argsort(-weight_inside, kind="stable")[:CANDIDATES]]


def _within(bursts: np.ndarray, outer: np.void) -> list[Burst]:
    own = bursts[(bursts["keyword"] == outer["keyword"]) & (bursts["level"] > 1)]
    return [
        as_burst(b) for b in own[(own["start"] >= outer["start"]) & (own["end"] <= outer["end"])]
    ]
