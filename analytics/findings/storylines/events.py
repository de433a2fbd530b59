"""A period's events: its storylines, and the stories that are in none."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from analytics.findings.stories import main_stories
from analytics.findings.stories.main_stories import Period, StorySummary
from analytics.findings.storylines import queries
from analytics.findings.storylines.columns import storyline_column
from analytics.store.scope import Scope

Grouping = Literal["storyline", "story"]

STORIES_SHOWN = 3


@dataclass(frozen=True)
class Event:
    storyline: int  # 0 for a story that stands alone
    name: str  # the storyline's, or the story's headline
    articles: int
    outlets: int
    reprints: int
    stories: int
    main_stories: list[StorySummary]  # the most covered first; at least one
    first_day: date
    last_day: date
    daily: list[int]  # for each day of the period's `background`


@dataclass(frozen=True)
class Events:
    """A period's ranked events. A key is a story's id, or a storyline's id with a minus."""

    period: Period
    as_of: date
    key: np.ndarray  # of each of the period's articles
    ranked: np.ndarray  # keys, the most covered first

    def described(self, keys: Sequence[int]) -> list[Event]:
        period, articles, story = self.period, self.period.articles, self.period.columns.story
        places = np.flatnonzero(np.isin(self.key, keys))
        members = [places[self.key[places] == key] for key in keys]
        chosen = [group[period.chosen[group]] for group in members]
        main = [self._main_stories(group) for group in chosen]
        lines = {line.id: line for line in period.lines([id for ids in main for id in ids])}
        names = queries.names([-key for key in keys if key < 0], self.as_of)
        days = len(period.background.days)
        return [
            Event(
                storyline=max(-key, 0),
                name=names.get(-key) or lines[ids[0]].headline.text,
                articles=len(group),
                outlets=len(np.unique(articles.source[group])),
                reprints=int(np.count_nonzero(period.columns.reprint_of[group])),
                stories=len(np.unique(story[group])),
                main_stories=[lines[id] for id in ids],
                first_day=articles.date_of(articles.day[group[0]]),
                last_day=articles.date_of(articles.day[group[-1]]),
                daily=np.bincount(articles.day[everything], minlength=days).tolist(),
            )
            for key, group, everything, ids in zip(keys, chosen, members, main, strict=True)
        ]

    def _main_stories(self, group: np.ndarray) -> list[int]:
        columns, source = self.period.columns, self.period.articles.source
        news = group[~columns.routine[group]]
        ids, story = np.unique(columns.story[news], return_inverse=True)
        ranked = main_stories.most_covered(story, source[news], columns.reprint_of[news])
        return (ids[ranked] if len(ranked) else ids[::-1])[:STORIES_SHOWN].tolist()


def events(scope: Scope, grouping: Grouping = "storyline") -> Events:
    """The scope's events as they were known when it ended, ranked as stories are."""
    period, as_of = main_stories.period(scope), scope.last_day
    articles, columns = period.articles, period.columns
    if grouping == "story":
        return Events(period, as_of, columns.story, period.ranked)
    storyline = storyline_column(articles, as_of)
    key = np.where((storyline > 0) & (columns.story > 0), -storyline, columns.story)
    news = period.chosen & ~columns.routine & (key != 0)
    shift = int(storyline.max(initial=0))  # counting needs numbers from zero
    ranked = main_stories.most_covered(
        key[news] + shift, articles.source[news], columns.reprint_of[news]
    )
    return Events(period, as_of, key, ranked - shift)
