"""The story of each article in a table."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.models import DayStories, Story, StoryRevision
from analytics.models.stories import HINDSIGHT_DAYS, redirected
from analytics.store.article_columns import Entries
from analytics.store.table import ArticleTable


@dataclass(frozen=True)
class StoryColumns:
    """Arrays aligned with an `ArticleTable`. An article not yet clustered has zeros."""

    story: np.ndarray
    routine: np.ndarray  # a digest or a daily template
    reprint_of: np.ndarray  # an article id, or 0
    centrality: np.ndarray  # how well it stands for its story; higher is better

    def where(self, mask: np.ndarray) -> "StoryColumns":
        return StoryColumns(
            self.story[mask], self.routine[mask], self.reprint_of[mask], self.centrality[mask]
        )


def story_columns(table: ArticleTable, as_of: date | None = None) -> StoryColumns:
    """Each article's story. With `as_of`, nothing that articles of later days caused is seen."""
    entries = table.columns.entries(DayStories)
    centrality = table.pick(entries["hindsight"])
    if as_of and DayStories.objects.filter(day__gt=as_of).exists():
        too_recent = table.day > (as_of - table.first_day).days - HINDSIGHT_DAYS
        centrality = np.where(too_recent, table.pick(entries["centrality"]), centrality)
        story = redirected(
            table.pick(entries["story"]), Story.objects.redirects(*table.span(), as_of)
        )
    else:
        story = table.pick(_after_all_merges(entries))
    return StoryColumns(
        story=story,
        routine=table.pick(entries["kind"]) != 0,
        reprint_of=table.pick(entries["reprint_of"]),
        centrality=centrality,
    )


def _after_all_merges(entries: Entries) -> np.ndarray:
    """Each article's story today. It is the same for every reader, and so is kept."""
    given, days = entries["story"], entries.packed.stamps
    if not days:
        return given
    return entries.derived(
        "merged",
        StoryRevision.objects.version(),
        lambda: redirected(given, Story.objects.redirects(min(days), max(days))),
    )


def in_story(table: ArticleTable, story_id: int, as_of: date | None = None) -> np.ndarray:
    """Which articles are in this story, or in the one that it had been merged into by `as_of`."""
    story = Story.objects.survivors([story_id], as_of).get(story_id)
    return story_columns(table, as_of).story == (story.id if story else -1)
