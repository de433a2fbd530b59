"""What a storyline is made of: its stories, and the people, organisations and provinces in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.names.queries import CountedName, most_named, province_counts
from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.stories.main_stories import groups_of, most_covered
from analytics.findings.storylines.queries import StorylineArticles
from analytics.methods.names.kinds import Kind
from crawler.models import Source

NAMES_SHOWN = 8
# A name in fewer of its articles is a passer-by.
LEAST_ARTICLES, LEAST_SHARE = 2, 0.02


@dataclass(frozen=True)
class Member:
    id: int
    headline: Headline
    articles: int
    first_day: date
    last_day: date


@dataclass(frozen=True)
class Cast:
    """Each list has the most named first."""

    people: list[CountedName]
    organisations: list[CountedName]
    provinces: list[tuple[str, int]]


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


def cast(found: StorylineArticles) -> Cast:
    least = max(LEAST_ARTICLES, LEAST_SHARE * len(found.articles))
    # Outlets name themselves in their reports, which gives them no part in the event.
    outlets = {name.lower() for name in Source.objects.values_list("name", flat=True)}
    people, organisations = (
        [
            name
            for name in most_named(found.articles, kind, 2 * NAMES_SHOWN)
            if name.articles >= least and name.text.lower().removeprefix("báo ") not in outlets
        ][:NAMES_SHOWN]
        for kind in (Kind.PERSON, Kind.ORGANISATION)
    )
    provinces = sorted(province_counts(found.articles).items(), key=lambda one: -one[1])
    return Cast(people, organisations, [one for one in provinces[:NAMES_SHOWN] if one[1] >= least])
