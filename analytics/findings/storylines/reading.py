"""Reads what was known at the end of a day, in the form that the method takes."""

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from analytics.findings.appraisals.columns import appraisals
from analytics.findings.storylines.columns import REACH, by_article, pins
from analytics.methods import rows
from analytics.methods.ids import among
from analytics.methods.rows import Rows
from analytics.methods.storylines import pairs, weights
from analytics.methods.storylines.gathering import Window
from analytics.models import DayKeywords, DayStories, Keyword
from analytics.models.days import FIRST_REAL_DAY
from analytics.store import bulk, packed_days, table
from analytics.store.cache import Cache
from analytics.store.story_columns import story_columns
from analytics.text.routine import Kind
from analytics.text.senses import Sense, sense_of

HISTORY = timedelta(days=weights.HISTORY_DAYS - 1)
FLAGS = [("is_read", "?"), ("is_name", "?"), ("is_sensed", "?"), ("sense", "u1")]
LEAST_SENSED = 5  # articles: rarer keywords are most of the work, and say nothing of a group
_NAMES = f"SELECT id FROM {Keyword._meta.db_table} WHERE is_name AND id IN ({{values}})"
_TEXTS = f"SELECT id, text FROM {Keyword._meta.db_table} WHERE id IN ({{values}})"


class Day(NamedTuple):
    day: date
    ids: np.ndarray  # of the window's articles
    keywords: np.ndarray  # the id of each that the window numbers; 0 for a pair of keywords
    window: Window


class History(NamedTuple):
    """Some articles, oldest first."""

    keywords: Rows
    pairs: Rows
    ages: np.ndarray


class Heads(NamedTuple):
    days: packed_days.PackedDays
    pairs: dict[tuple[date, int], Rows]  # by day and stamp


_heads = Cache[Heads]()


class Reader:
    """Keeps what it has read of keywords, since the next day needs nearly the same."""

    def __init__(self) -> None:
        self._known = np.zeros(0, FLAGS)  # by keyword id

    def day(self, day: date, only: np.ndarray | None = None) -> Day | None:
        """Reads a day's window, or None if the day has no article that a storyline could take.

        With `only`, it reads as if there were no other articles than these.
        """
        if day < FIRST_REAL_DAY:
            return None
        articles = table.unmasked_days(day - REACH, day)
        kinds = articles.pick(articles.columns.entries(DayStories)["kind"])
        stories = story_columns(articles, as_of=day)
        usable = (stories.story != 0) & (kinds != Kind.DIGEST)
        if only is not None:
            usable &= among(articles.id, only)
        articles, stories = articles.where(usable), stories.where(usable)
        age = REACH.days - articles.day
        if not (age == 0).any():
            return None
        own = History(articles.head, pairs.hashes(articles.head), age)
        keywords, terms, found = _terms(own, _history(day) if only is None else own)
        is_common = np.bincount(terms.values) >= LEAST_SENSED
        flags, appraisal = self._look_up(keywords, is_common), appraisals(articles)
        # The day is done from the start each time, so its result does not depend on the batches.
        edits = pins()
        before = by_article(day - REACH, day - timedelta(days=1), day, edits)
        window = Window(
            keywords=terms,
            weights=found,
            is_name=flags["is_name"],
            sense=np.where(keywords > 0, flags["sense"] * is_common, Sense.PAIR),
            age=age,
            story=stories.story,
            source=articles.source,
            unfit=appraisal["unfit"],
            sport=appraisal["sport"].clip(0, 1),
            routine=stories.routine,
            storyline=before.take(articles.id, mode="clip"),
            pinned=among(articles.id, edits["id"]),
        )
        return Day(day, articles.id, keywords, window)

    def _look_up(self, keywords: np.ndarray, is_common: np.ndarray) -> np.ndarray:
        lacking = max(keywords.max(initial=0) + 1 - len(self._known), 0)
        known = self._known = np.append(self._known, np.zeros(lacking, FLAGS))
        new = keywords[~known["is_read"][keywords]]
        known["is_read"][new] = True
        known["is_name"][[id for (id,) in bulk.select(_NAMES, new.tolist())]] = True
        new = keywords[is_common & ~known["is_sensed"][keywords]]
        known["is_sensed"][new] = True
        for id, text in bulk.select(_TEXTS, new.tolist()):
            known["sense"][id] = sense_of(text)
        return known[keywords]


def _history(day: date) -> History:
    """The next poll or day needs nearly the same, so only the days that differ are read."""
    stored = DayKeywords.objects.filter(day__range=(day - HISTORY, day))

    def read(before: Heads | None) -> Heads:
        days = packed_days.read(stored, ["head"], before.days if before else None)
        known = before.pairs if before else {}
        found = {
            (when, stamp): known.get((when, stamp)) or pairs.hashes(head)
            for when, (stamp, head) in days.by_day().items()
        }
        return Heads(days, found)

    days, paired = _heads.get(None, (day, stored.version()), read)
    ages = day.toordinal() - days.ordinals("head")
    return History(days.columns["head"], rows.concatenate(list(paired.values())), ages)


def _terms(window: History, history: History) -> tuple[np.ndarray, Rows, weights.Weights]:
    """The keyword id of each term (0 for a pair), each article's terms, and their weights."""
    held = window.keywords
    is_held = np.bincount(held.values) > 0
    keywords = np.flatnonzero(is_held)
    terms, found = pairs.with_bursting(
        held._replace(values=(np.cumsum(is_held, dtype=np.int32) - 1)[held.values]),
        weights.weigh(history.keywords, history.ages, keywords),
        window.pairs,
        history.pairs,
        history.ages,
    )
    return np.pad(keywords, (0, len(found.burst) - len(keywords))), terms, found
