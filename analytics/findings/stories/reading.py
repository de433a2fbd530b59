"""Reads a day's articles in the form in which they are compared."""

from collections.abc import Container
from datetime import date, datetime
from typing import NamedTuple
from zlib import crc32

import numpy as np

from analytics.methods import rows
from analytics.methods.gowstream.features import news_texts
from analytics.methods.gowstream.texts import Texts, concatenate
from analytics.methods.rows import Rows
from analytics.models import ArticleWords
from analytics.models.days import FIRST_REAL_DAY
from analytics.models.words import SENTENCE_END
from analytics.store.cache import Cache
from analytics.store.vocabulary import Vocabulary
from common import clock

REPRINT_WORDS = 200
BUSY_ARTICLES, BUSY_DAYS = 2000, 4
DAY_SECONDS = 86_400
_JOINED = ("source", "title", "published", "time_known", "expired")


class Day(NamedTuple):
    """A day's articles in order of id."""

    ids: np.ndarray
    checksums: np.ndarray
    expired: np.ndarray  # only the title is left
    times: np.ndarray  # in days; NaN when undated
    sources: np.ndarray
    titles: list[str]
    title_words: Rows
    openings: Rows  # the first words
    texts: Texts


class Described(NamedTuple):
    places: dict[tuple, int]  # by article and the state of its words
    texts: Texts


_described = Cache[Described](BUSY_DAYS)


class Reader:
    """Keeps the days of the last window, since the next one is mostly the same."""

    def __init__(self) -> None:
        self._vocabulary = Vocabulary()
        self._days: dict[date, Day] = {}

    def keep_only(self, days: Container[date]) -> None:
        self._days = {day: read for day, read in self._days.items() if day in days}

    def day(self, day: date) -> Day:
        if day not in self._days:
            self._days[day] = self._read(day)
        return self._days[day]

    def _read(self, day: date) -> Day:
        found = ArticleWords.objects.filter(day=day).order_by("article_id")
        own = ["article_id", "ids", "title_end", "lead_end"]
        joined = [f"article__{name}" for name in _JOINED]
        articles = list(found.values_list(*own, *joined))
        ids, words, title_ends, lead_ends, sources, titles, published, known, expired = (
            [article[column] for article in articles] for column in range(len(own + joined))
        )
        packed = rows.from_lengths(
            [len(row) for row in words], np.concatenate([np.empty(0, np.int32), *words])
        )
        checksums = np.array([crc32(row) for row in words], np.uint32)
        ends = np.array([title_ends, lead_ends], np.int64)
        keys = list(zip(ids, checksums.tolist(), title_ends, lead_ends, strict=True))
        return Day(
            ids=np.array(ids, np.int32),
            checksums=checksums,
            expired=np.array(expired, bool),
            times=np.array(
                [time_in_days(day, *when) for when in zip(published, known, strict=True)]
            ),
            sources=np.array(sources, np.int64),
            titles=titles,
            title_words=_first(packed, ends[0]),
            openings=_first(packed, np.full(packed.size, REPRINT_WORDS)),
            texts=self._texts(day, keys, packed, ends),
        )

    def _texts(self, day: date, keys: list[tuple], words: Rows, ends: np.ndarray) -> Texts:
        """Describes the articles. Those of a busy day are kept, as each poll needs them again."""

        def describe(before: Described | None) -> Described:
            known = before.places if before else {}
            places = np.array([known.get(key, -1) for key in keys], np.int64)
            new = np.flatnonzero(places < 0)
            found = news_texts(words.take(new), ends[0, new], ends[1, new], self._vocabulary.texts)
            if before:
                places[new] = before.texts.size + np.arange(len(new))
                found = concatenate([before.texts, found]).take(places)
            return Described({key: place for place, key in enumerate(keys)}, found)

        if len(keys) < BUSY_ARTICLES:
            return describe(None).texts
        return _described.get(day, keys, describe).texts


def _first(words: Rows, counts: np.ndarray) -> Rows:
    """The first words of each row, without sentence ends."""
    owners = words.owners()
    kept = (words.places() < counts[owners]) & (words.values != SENTENCE_END)
    return rows.from_lengths(np.bincount(owners[kept], minlength=words.size), words.values[kept])


def time_in_days(day: date, published: datetime | None, time_known: bool) -> float:
    if day < FIRST_REAL_DAY or published is None:
        return np.nan
    seconds = (published - clock.start_of(day)).total_seconds() if time_known else DAY_SECONDS - 1
    return day.toordinal() + seconds / DAY_SECONDS
