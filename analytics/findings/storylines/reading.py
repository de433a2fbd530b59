"""Reads what was known at the end of a day, in the form that the method takes."""

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from analytics.findings.storylines.columns import REACH, by_article, pins
from analytics.methods.ids import among
from analytics.methods.storylines import weights
from analytics.methods.storylines.gathering import Window
from analytics.models import DayKeywords, DayStories, Keyword
from analytics.models.days import FIRST_REAL_DAY
from analytics.store import bulk, packed_days, table
from analytics.store.story_columns import story_columns
from analytics.text.routine import Kind

HISTORY = timedelta(days=weights.HISTORY_DAYS - 1)
_NAMES = f"SELECT id FROM {Keyword._meta.db_table} WHERE is_name AND id IN ({{values}})"


class Day(NamedTuple):
    day: date
    ids: np.ndarray  # of the window's articles
    window: Window


class Reader:
    """Keeps what it has read, since the next day needs nearly the same."""

    def __init__(self) -> None:
        self._history: packed_days.PackedDays | None = None
        self._is_name = np.zeros(0, np.int8)  # by keyword id; -1 until it is looked up

    def day(self, day: date) -> Day | None:
        """None if the day has no article that a storyline could take."""
        if day < FIRST_REAL_DAY:
            return None
        articles = table.unmasked_days(day - REACH, day)
        kinds = articles.pick(articles.columns.entries(DayStories)["kind"])
        stories = story_columns(articles, as_of=day)
        usable = (stories.story != 0) & (kinds != Kind.DIGEST)
        articles, stories = articles.where(usable), stories.where(usable)
        age = REACH.days - articles.day
        if not (age == 0).any():
            return None
        held = articles.head
        is_held = np.bincount(held.values) > 0
        keywords = np.flatnonzero(is_held)
        # The day is done from the start each time, so its result does not depend on the batches.
        before = by_article(day - REACH, day - timedelta(days=1), as_of=day)
        window = Window(
            keywords=held._replace(values=(np.cumsum(is_held, dtype=np.int32) - 1)[held.values]),
            weights=self._weights(day, keywords),
            is_name=self._names(keywords),
            age=age,
            story=stories.story,
            source=articles.source,
            routine=stories.routine,
            storyline=before.take(articles.id, mode="clip"),
            pinned=among(articles.id, pins()["id"]),
        )
        return Day(day, articles.id, window)

    def _weights(self, day: date, keywords: np.ndarray) -> weights.Weights:
        stored = DayKeywords.objects.filter(day__range=(day - HISTORY, day))
        self._history = history = packed_days.read(stored, ["head"], self._history)
        ages = day.toordinal() - history.ordinals("head")
        return weights.weigh(history.columns["head"], ages, keywords)

    def _names(self, keywords: np.ndarray) -> np.ndarray:
        lacking = max(keywords.max(initial=0) + 1 - len(self._is_name), 0)
        known = self._is_name = np.pad(self._is_name, (0, lacking), constant_values=-1)
        new = keywords[known[keywords] < 0]
        known[new] = 0
        known[[id for (id,) in bulk.select(_NAMES, new.tolist())]] = 1
        return known[keywords] == 1
