"""The stories that a storyline is made of."""

from collections.abc import Sequence

import numpy as np

from analytics.findings.stories.main_stories import StoryPart, most_covered, parts
from analytics.findings.storylines.queries import StorylineArticles


def members(found: StorylineArticles, stories: Sequence[int]) -> list[StoryPart]:
    """Describes these stories of the storyline, in a fixed number of queries."""
    return parts(found.articles, found.columns, stories)


def main_stories(found: StorylineArticles) -> np.ndarray:
    """The ids of those with two or more reports, the most covered first."""
    columns = found.columns
    news = ~columns.routine & (columns.story != 0)
    return most_covered(columns.story[news], found.articles.source[news], columns.reprint_of[news])
