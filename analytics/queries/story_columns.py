"""The story of each article in a table."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.models import DayStories, Story
from analytics.models.stories import ENTRY_COLUMNS, HINDSIGHT_DAYS, redirected
from analytics.queries.day_entries import day_entries, span_of
from analytics.queries.table import ArticleTable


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
    """With `as_of`, nothing that articles of later days caused is seen."""
    first, last = span_of(table)
    entries, places = day_entries(table, DayStories.objects.all(), ENTRY_COLUMNS)
    centrality = entries["hindsight"][places]
    if as_of and DayStories.objects.filter(day__gt=as_of).exists():
        too_recent = table.day > (as_of - table.first_day).days - HINDSIGHT_DAYS
        centrality[too_recent] = entries["centrality"][places[too_recent]]
    return StoryColumns(
        story=redirected(entries["story"][places], Story.objects.redirects(first, last, as_of)),
        routine=entries["kind"][places] != 0,
        reprint_of=entries["reprint_of"][places],
        centrality=centrality,
    )


def in_story(table: ArticleTable, story_id: int, as_of: date | None = None) -> np.ndarray:
    """Which articles are in this story, or in the one that it had been merged into by `as_of`."""
    story = Story.objects.survivors([story_id], as_of).get(story_id)
    return story_columns(table, as_of).story == (story.id if story else -1)
