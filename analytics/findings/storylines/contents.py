"""The stories that a storyline is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.stories.main_stories import groups_of, most_covered
from analytics.findings.storylines.queries import StorylineArticles


@dataclass(frozen=True)
class Member:
    id: int
    headline: Headline
    articles: int
    first_day: date
    last_day: date


def members(found: StorylineArticles, stories: Sequence[int]) -> list[Member]:
    """These stories of it, in a fixed number of queries."""
    groups = groups_of(found.columns, stories)
    titles = headlines(found.articles, found.columns, groups)
    return [
        Member(story, title, len(group), *found.articles.at(group).span())
        for story, title, group in zip(stories, titles, groups, strict=True)
    ]


def main_stories(found: StorylineArticles) -> np.ndarray:
    """The ids of those with two or more reports, the most covered first."""
    columns = found.columns
    news = ~columns.routine & (columns.story != 0)
    return most_covered(columns.story[news], found.articles.source[news], columns.reprint_of[news])
