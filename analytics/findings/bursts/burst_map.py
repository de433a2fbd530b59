"""The major bursts of a period, one for each thing that happened."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from analytics.findings.bursts import stage
from analytics.findings.bursts.models import BURST_COLUMNS, AllBursts
from analytics.findings.bursts.queries import Burst, during
from analytics.findings.keywords.choice import TELLING_PLACES, name_weight, without_overlaps
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.parts import StorylinePart, commonest, parts
from analytics.models.days import FIRST_REAL_DAY
from analytics.store import postings, table
from analytics.store.cache import Cache
from analytics.store.scope import Scope, analysed_span
from analytics.store.story_columns import story_columns

CANDIDATES = 300
MIN_ARTICLES = 5
MIN_TELLING = 3
MIN_SHARE_OF_HEAVIEST = 0.01
STORY_SHARE = 1 / 3
STORYLINE_SHARE = 1 / 3  # of a burst's articles, for it to stand for that storyline
SAME_EVENT_SHARE = 0.5
COMPANIONS = 4

_FILTERED: Cache[np.ndarray] = Cache(most=16)


@dataclass(frozen=True)
class MajorBurst:
    keyword: str
    burst: Burst  # whole, also where it reaches beyond the period
    nested: list[Burst]  # the higher levels within it
    articles: int  # of the burst, within the scope
    companions: list[str]  # keywords that burst in the same articles
    storyline: StorylinePart | None  # its cause, with all of its articles in the scope
    days: tuple[date, date]  # the storyline's, or else the burst's
    levels: list[int]  # for each of these days, the highest that any of the event's keywords had

    @property
    def name(self) -> str:
        return self.storyline.name if self.storyline else self.keyword

    @property
    def event_articles(self) -> int:
        return self.storyline.articles if self.storyline else self.articles

    @property
    def peak_level(self) -> int:
        return max(self.levels)


class _Seen(NamedTuple):
    weight: float
    keyword: str
    row: np.void
    held: np.ndarray  # its articles' positions
    storyline: int


def touching(bursts: np.ndarray, scope: Scope) -> np.ndarray:
    first, last = scope.first_day.toordinal(), scope.last_day.toordinal()
    return bursts[(bursts["start"] <= last) & (bursts["end"] >= first)]


def as_burst(row: np.void) -> Burst:
    start, end = date.fromordinal(row["start"]), date.fromordinal(row["end"])
    return Burst(int(row["level"]), start, end, int(row["articles"]), float(row["weight"]))


def found_afresh(scope: Scope) -> np.ndarray:
    """Every keyword's bursts in the whole archive, among the articles that the filters admit."""
    span = analysed_span()
    return stage.find(table.held_by_day(scope.over(*span))) if span else np.empty(0, BURST_COLUMNS)


def _every_burst(scope: Scope) -> np.ndarray:
    """The stored bursts. Those of a filter are found once, and kept until the stored change."""
    stored = AllBursts.objects.values_list("bursts", "computed", "rule_changes").first()
    if not stored:
        return np.empty(0, BURST_COLUMNS)
    if not scope.is_filtered:
        return stored[0]
    filters = scope.over(FIRST_REAL_DAY, FIRST_REAL_DAY)
    return _FILTERED.get(filters, stored[1:], lambda _outdated: found_afresh(scope))


def major_bursts(scope: Scope, limit: int = 30) -> list[MajorBurst]:
    """The scope's major bursts, one for each event, in order of start.

    A burst counts by its weight, the share of it that is in scope, and how well its keyword says
    what its articles are about.
    """
    every = _every_burst(scope)
    articles = table.load(scope)
    telling = articles.tally("top", TELLING_PLACES)
    outer = touching(every[every["level"] == 1], scope)
    candidates = _candidates(outer[telling.of(outer["keyword"]) >= MIN_TELLING], scope)
    holders = postings.holders(articles, set(candidates["keyword"].tolist()))
    texts = keyword_texts(holders)
    storyline = storyline_column(articles)

    seen = []
    for row in candidates:
        burst, keyword = as_burst(row), row["keyword"]
        held = during(articles, holders[keyword], burst)
        if len(held) >= MIN_ARTICLES:
            clarity = (
                telling.articles[keyword] / len(holders[keyword]) * name_weight(texts[keyword])
            )
            weight = burst.weight * len(held) / burst.articles * clarity
            cause = commonest(storyline[held], STORYLINE_SHARE)
            seen.append(_Seen(weight, texts[keyword], row, held, cause))

    events = _by_event(seen, story_columns(articles).story, storyline)[:limit]
    events = [e for e in events if e[0].weight >= MIN_SHARE_OF_HEAVIEST * events[0][0].weight]
    in_any = np.flatnonzero(storyline)
    causes = [(e[0].storyline, in_any[storyline[in_any] == e[0].storyline]) for e in events]
    higher = every[(every["level"] > 1) & np.isin(every["keyword"], candidates["keyword"])]
    causes_named = parts(articles, causes)
    bars = [_bar(event, cause, higher) for event, cause in zip(events, causes_named, strict=True)]
    return sorted(bars, key=lambda bar: bar.days[0])


def _by_event(seen: list[_Seen], story: np.ndarray, storyline: np.ndarray) -> list[list[_Seen]]:
    """Gathers the bursts of each event behind the one that stands for it. The heaviest first."""
    events: list[list[_Seen]] = []
    of_storyline: dict[int, list[_Seen]] = {}
    story_size, none = np.bincount(story), len(seen)
    # An article belongs to the first event that took it, its story or its storyline.
    event_of, event_of_story = (np.full(n, none, np.int32) for n in (len(story), len(story_size)))
    # Storylines come first, or a word such as "bão" would make one event of a season's typhoons.
    for one in sorted(seen, key=lambda one: (not one.storyline, -one.weight)):
        theirs = np.minimum(event_of[one.held], event_of_story[story[one.held]])
        taken = theirs[theirs < none]
        if one.storyline in of_storyline:
            of_storyline[one.storyline].append(one)
        elif len(taken) >= SAME_EVENT_SHARE * len(one.held):
            events[np.bincount(taken).argmax()].append(one)
        else:
            own = one.held
            events.append([one])
            if one.storyline:
                of_storyline[one.storyline] = events[-1]
                own = np.append(
                    own[storyline[own] == 0], np.flatnonzero(storyline == one.storyline)
                )
            np.minimum.at(event_of, own, len(events) - 1)
            np.minimum.at(event_of_story, _covered(story[own], story_size), len(events) - 1)
    return sorted(events, key=lambda event: -event[0].weight)


def _bar(event: list[_Seen], cause: StorylinePart | None, higher: np.ndarray) -> MajorBurst:
    first, *others = event
    burst = as_burst(first.row)
    start, end = (cause.first_day, cause.last_day) if cause else (burst.start, burst.end)
    # A long event comes in waves, and each wave has keywords of its own.
    own = [one for one in event if one.storyline == cause.id] if cause else [first]
    levels = np.zeros((end - start).days + 1, int)
    for wave in (b for one in own for b in [as_burst(one.row), *_within(higher, one.row)]):
        days = slice(max((wave.start - start).days, 0), max((wave.end - start).days + 1, 0))
        levels[days] = np.maximum(levels[days], wave.level)
    return MajorBurst(
        keyword=first.keyword,
        burst=burst,
        nested=_within(higher, first.row),
        articles=len(first.held),
        companions=_companions(first, others),
        storyline=cause,
        days=(start, end),
        levels=levels.tolist(),
    )


def _companions(first: _Seen, others: list[_Seen]) -> list[str]:
    ranked = [first, *sorted(others, key=lambda one: -one.weight)]
    return without_overlaps((one.keyword for one in ranked), COMPANIONS + 1)[1:]


def _candidates(bursts: np.ndarray, scope: Scope) -> np.ndarray:
    first, last = scope.first_day.toordinal(), scope.last_day.toordinal()
    inside = np.minimum(bursts["end"], last) - np.maximum(bursts["start"], first) + 1
    weight_inside = bursts["weight"] * inside / (bursts["end"] - bursts["start"] + 1)
    return bursts[np.argsort(-weight_inside, kind="stable")[:CANDIDATES]]


def _covered(story: np.ndarray, story_size: np.ndarray) -> np.ndarray:
    """The stories that these articles largely cover. They join a storm's two names."""
    stories, counts = np.unique(story[story > 0], return_counts=True)
    return stories[counts >= STORY_SHARE * story_size[stories]]


def _within(higher: np.ndarray, outer: np.void) -> list[Burst]:
    own = higher[higher["keyword"] == outer["keyword"]]
    return [
        as_burst(b) for b in own[(own["start"] >= outer["start"]) & (own["end"] <= outer["end"])]
    ]
