"""The articles around one day, with their stories: all that placing an article looks at."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from analytics.methods import rows
from analytics.methods.gowstream import texts
from analytics.methods.gowstream.settings import NEWS
from analytics.methods.rows import Rows
from analytics.models import Story
from analytics.models.stories import ENTRY_COLUMNS, NO_ENTRIES, redirected
from analytics.stages.stories.reading import Day, Reader

REACH = timedelta(days=NEWS.memory)


@dataclass(frozen=True)
class Window:
    """Arrays with one item for each article that has a story or is about to get one."""

    day: date
    offsets: np.ndarray  # days after `day`
    entries: np.ndarray  # to be filled in and saved
    stories: np.ndarray  # after merges; 0 for a new article
    times: np.ndarray
    title_words: Rows
    openings: Rows
    texts: texts.Texts
    arrivals: np.ndarray  # the positions of the articles to place
    stored: dict[date, np.ndarray]

    def date_of(self, offset: int) -> date:
        return self.day + timedelta(days=int(offset))

    def changed_days(self) -> dict[date, np.ndarray]:
        changed = {}
        for offset in np.unique(self.offsets):
            day = self.date_of(offset)
            before = self.stored.get(day, NO_ENTRIES)
            present = self.entries[self.offsets == offset]
            # The entries of re-dated articles stay until `departures` has seen to their stories.
            after = np.concatenate([present, before[~np.isin(before["id"], present["id"])]])
            if after.tobytes() != before.tobytes():
                changed[day] = after
        return changed


def waiting(articles: Day, stored: np.ndarray) -> np.ndarray:
    """The positions of the day's articles that are new or edited, earliest first."""
    entries = _aligned(articles, stored)
    places = np.flatnonzero((entries["story"] == 0) | (entries["text"] != articles.checksums))
    return places[np.argsort(articles.times[places], kind="stable")]


def load(day: date, batch: np.ndarray, stored: dict[date, np.ndarray], reader: Reader) -> Window:
    """`batch` holds the positions, among the day's articles, of those to place."""
    offsets, entries, times, titles, openings, features, arriving = [], [], [], [], [], [], []
    for other in sorted({day, *stored}):
        articles = reader.day(other)
        aligned = _aligned(articles, stored.get(other, NO_ENTRIES))
        is_arriving = np.zeros(len(aligned), bool)
        is_arriving[batch if other == day else []] = True
        aligned["text"][is_arriving] = articles.checksums[is_arriving]
        kept = np.flatnonzero((aligned["story"] != 0) | is_arriving)
        offsets.append(np.full(len(kept), (other - day).days))
        entries.append(aligned[kept])
        times.append(articles.times[kept])
        titles.append(articles.title_words.take(kept))
        openings.append(articles.openings.take(kept))
        features.append(articles.texts.take(kept))
        arriving.append(is_arriving[kept])
    joined = np.concatenate(entries)
    leads_to = Story.objects.redirects(day - REACH, day + REACH)
    return Window(
        day=day,
        offsets=np.concatenate(offsets),
        entries=joined,
        stories=redirected(joined["story"], leads_to).astype(np.int64),
        times=np.concatenate(times),
        title_words=rows.concatenate(titles),
        openings=rows.concatenate(openings),
        texts=texts.concatenate(features),
        arrivals=np.flatnonzero(np.concatenate(arriving)),
        stored=stored,
    )


def _aligned(articles: Day, stored: np.ndarray) -> np.ndarray:
    entries = np.zeros(len(articles.ids), ENTRY_COLUMNS)
    entries["id"] = articles.ids
    entries[np.isin(articles.ids, stored["id"])] = stored[np.isin(stored["id"], articles.ids)]
    return entries
