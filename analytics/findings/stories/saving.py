"""Stores what was decided for a window. Call it inside `changes.writing`."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from analytics.findings.stories import changes
from analytics.findings.stories.window import Window
from analytics.models import Story, StoryEvent, StoryLink
from analytics.models.stories import NO_ENTRIES, redirected

# One article changing story is a correction, and is left out of a story's history.
SPLIT_ARTICLES = 2


class Outcome(NamedTuple):
    stories: np.ndarray  # of the window's articles; -1, -2 and so on for stories to open
    merges: list[tuple[int, int]]  # (absorbed, survivor)
    links: list[tuple[int, int, float]]
    pieces: dict[int, int]  # by position: a story since merged, under which to file the article


def save(around: Window, outcome: Outcome) -> None:
    labels = np.unique(outcome.stories[outcome.stories < 0])[::-1].tolist()
    opened = changes.open_stories(around.day, len(labels))
    ids = dict(zip(labels, opened, strict=True))
    before = redirected(around.stories, dict(outcome.merges))
    after = redirected(outcome.stories, ids)
    moved = np.flatnonzero(before != after)
    left = moved[before[moved] != 0]

    _merge(around, outcome.merges)
    _file(around, moved, after, outcome.pieces)
    for story, heir in changes.heirs(before[left], after[left]).items():
        changes.settle(story, heir)
    # A story that was split off may have no article of the day on which it was opened.
    for story in set(ids.values()) - set(after[around.offsets == 0].tolist()):
        changes.settle(story, heir=0)
    drawn = np.setdiff1d(left, around.arrivals)
    _record_splits(around, before[drawn], after[drawn], set(ids.values()))
    _link([(ids.get(a, a), ids.get(b, b), strength) for a, b, strength in outcome.links])


def _merge(around: Window, merges: list[tuple[int, int]]) -> None:
    stories = Story.objects.in_bulk({story for pair in merges for story in pair})
    for absorbed, survivor in merges:
        changes.merge(stories[absorbed], stories[survivor], on=around.day)
    StoryEvent.objects.bulk_create(
        StoryEvent(kind=StoryEvent.Kind.MERGE, story_id=survivor, other_id=absorbed, day=around.day)
        for absorbed, survivor in merges
    )


def _file(around: Window, moved: np.ndarray, after: np.ndarray, pieces: dict[int, int]) -> None:
    given, offsets = around.entries["story"], around.offsets
    earlier: dict[tuple[int, int], list[int]] = defaultdict(list)
    for place in moved.tolist():
        if offsets[place] < 0:
            earlier[int(given[place]), int(after[place])].append(place)
        else:
            given[place] = pieces.get(place, after[place])
    # Articles of earlier days go by way of a row that tells those days where they were.
    ways = Story.objects.bulk_create(
        Story(
            born=around.day,
            first_day=around.date_of(offsets[places[0]]),
            last_day=around.date_of(offsets[places[-1]]),
            split_from_id=source,
            split_on=around.day,
            merged_into_id=target,
            merged_on=around.day,
        )
        for (source, target), places in earlier.items()
    )
    for way, places in zip(ways, earlier.values(), strict=True):
        given[places] = way.id
    for day, entries in around.changed_days().items():
        same_kinds = np.array_equal(entries["kind"], around.stored.get(day, NO_ENTRIES)["kind"])
        changes.save_day(day, entries, in_hindsight=day < around.day and same_kinds)
    for offset in np.unique(offsets[moved]):
        changes.reach(set(after[moved[offsets[moved] == offset]].tolist()), around.date_of(offset))


def _record_splits(around: Window, left: np.ndarray, joined: np.ndarray, new: set[int]) -> None:
    StoryEvent.objects.bulk_create(
        StoryEvent(
            kind=StoryEvent.Kind.SPLIT if other in new else StoryEvent.Kind.MOVE,
            story_id=story,
            other_id=other,
            day=around.day,
        )
        for (story, other), count in Counter(
            zip(left.tolist(), joined.tolist(), strict=True)
        ).items()
        if count >= SPLIT_ARTICLES
    )


def _link(links: list[tuple[int, int, float]]) -> None:
    strengths = {(min(a, b), max(a, b)): strength for a, b, strength in links}
    StoryLink.objects.bulk_create(
        [StoryLink(lower_id=a, higher_id=b, strength=value) for (a, b), value in strengths.items()],
        update_conflicts=True,
        unique_fields=["lower", "higher"],
        update_fields=["strength"],
    )
