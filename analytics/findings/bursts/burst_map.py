"""The major bursts of a period, one for each thing that happened."""

from dataclasses import dataclass, field
from datetime import date

import numpy as np

from analytics.findings.bursts.models import BURST_COLUMNS, AllBursts
from analytics.findings.bursts.queries import Burst, during
from analytics.findings.keywords.choice import TELLING_PLACES, name_weight, overlap
from analytics.findings.keywords.queries import keyword_texts
from analytics.store import postings, table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns

CANDIDATES = 300
MIN_ARTICLES = 5
MIN_TELLING = 3
MIN_SHARE_OF_HEAVIEST = 0.01
STORY_SHARE = 1 / 3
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
    """In order of start.

    A burst counts by its weight, the share of it that is in scope, and how well its keyword says
    what its articles are about.
    """
    stored = AllBursts.objects.values_list("bursts", flat=True).first()
    every = np.empty(0, BURST_COLUMNS) if stored is None else stored
    articles = table.load(scope)
    telling = articles.tally("top", TELLING_PLACES)
    outer = touching(every[every["level"] == 1], scope)
    candidates = _candidates(outer[telling.of(outer["keyword"]) >= MIN_TELLING], scope)
    holders = postings.holders(articles, set(candidates["keyword"].tolist()))
    texts = keyword_texts(holders)

    seen = []
    for row in candidates:
        burst, keyword = as_burst(row), row["keyword"]
        held = during(articles, holders[keyword], burst)
        if len(held) >= MIN_ARTICLES:
            clarity = (
                telling.articles[keyword] / len(holders[keyword]) * name_weight(texts[keyword])
            )
            seen.append((burst.weight * len(held) / burst.articles * clarity, row, held))

    bars: list[MajorBurst] = []
    story = story_columns(articles).story
    story_size = np.bincount(story)
    # An article belongs to the first bar that took it or its story.
    bar_of, bar_of_story = (np.full(n, limit, np.int32) for n in (len(story), len(story_size)))
    seen.sort(key=lambda found: -found[0])
    for weight, row, held in seen:
        theirs = np.minimum(bar_of[held], bar_of_story[story[held]])
        text, taken = texts[row["keyword"]], theirs[theirs < limit]
        if len(taken) >= SAME_EVENT_SHARE * len(held):
            bar = bars[np.bincount(taken).argmax()]
            shown = [bar.keyword, *bar.companions]
            if len(shown) <= COMPANIONS and not any(overlap(text, other) for other in shown):
                bar.companions.append(text)
        elif len(bars) < limit and weight >= MIN_SHARE_OF_HEAVIEST * seen[0][0]:
            np.minimum.at(bar_of, held, len(bars))
            np.minimum.at(bar_of_story, _covered(story[held], story_size), len(bars))
            bars.append(MajorBurst(text, as_burst(row), _within(every, row), len(held)))
    return sorted(bars, key=lambda bar: bar.burst.start)


def _candidates(bursts: np.ndarray, scope: Scope) -> np.ndarray:
    first, last = scope.first_day.toordinal(), scope.last_day.toordinal()
    inside = np.minimum(bursts["end"], last) - np.maximum(bursts["start"], first) + 1
    weight_inside = bursts["weight"] * inside / (bursts["end"] - bursts["start"] + 1)
    return bursts[np.argsort(-weight_inside, kind="stable")[:CANDIDATES]]


def _covered(story: np.ndarray, story_size: np.ndarray) -> np.ndarray:
    """Outlets name one storm in two ways, and only its story shows that it is one."""
    stories, counts = np.unique(story[story > 0], return_counts=True)
    return stories[counts >= STORY_SHARE * story_size[stories]]


def _within(bursts: np.ndarray, outer: np.void) -> list[Burst]:
    own = bursts[(bursts["keyword"] == outer["keyword"]) & (bursts["level"] > 1)]
    return [
        as_burst(b) for b in own[(own["start"] >= outer["start"]) & (own["end"] <= outer["end"])]
    ]
