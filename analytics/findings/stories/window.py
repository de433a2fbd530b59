"""The articles around one day, with their stories: all that placing an article looks at."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from analytics.findings.stories import changes
from analytics.findings.stories.reading import Day, Reader
from analytics.methods import rows
from analytics.methods.gowstream import texts
from analytics.methods.gowstream.feature_index import UNASSIGNED
from analytics.methods.gowstream.settings import NEWS
from analytics.methods.gowstream.vectors import Features, features_of
from analytics.methods.rows import Rows
from analytics.models import Story
from analytics.models.stories import ENTRY_COLUMNS, NO_ENTRIES, redirected

REACH = timedelta(days=NEWS.memory)
# Once the other days hold this many articles, no further one is read, so a batch's cost is bounded.
ENOUGH_ARTICLES = 10_000


@dataclass(frozen=True)
class Window:
    """Arrays with one item for each article that has a story or is about to get one."""

    day: date
    offsets: np.ndarray  # days after `day`
    entries: np.ndarray  # to be filled in and saved
    stories: np.ndarray  # after merges; 0 for a new article
    times: np.ndarray
    sources: np.ndarray
    expired: np.ndarray
    title_words: Rows
    openings: Rows
    features: Features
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
            # The entries of re-dated articles stay until `redating` has seen to their stories.
            after = np.concatenate([present, before[~np.isin(before["id"], present["id"])]])
            if after.tobytes() != before.tobytes():
                changed[day] = after
        return changed


def nearest_days(day: date) -> dict[date, np.ndarray]:
    """The stored entries of this day and of those around it, as far as the window reaches."""
    stored = changes.stored_days(day - REACH, day + REACH)
    kept, articles = {}, 0
    for other in sorted(stored, key=lambda other: abs(other - day)):
        if articles < ENOUGH_ARTICLES or abs(other - day).days <= 1:
            kept[other] = stored[other]
            articles += len(stored[other]) * (other != day)
    return kept


def waiting(articles: Day, stored: np.ndarray) -> np.ndarray:
    """The positions of the day's articles that are new or edited, earliest first."""
    entries = _aligned(articles, stored)
    edited = (entries["text"] != articles.checksums) & ~articles.expired
    places = np.flatnonzero((entries["story"] == 0) | edited)
    return places[np.argsort(articles.times[places], kind="stable")]


def load(day: date, batch: np.ndarray, stored: dict[date, np.ndarray], reader: Reader) -> Window:
    """Loads a day's window. `batch` has the ascending positions of the articles to place."""
    days = {other: reader.day(other) for other in sorted({day, *stored})}
    entries = np.concatenate(
        [_aligned(days[other], stored.get(other, NO_ENTRIES)) for other in days]
    )
    articles = list(days.values())
    offsets = np.repeat(
        [(other - day).days for other in days], [len(read.ids) for read in articles]
    )
    arriving = np.zeros(len(entries), bool)
    arriving[np.flatnonzero(offsets == 0)[batch]] = True
    entries["text"][arriving] = days[day].checksums[batch]
    is_kept = (entries["story"] != 0) | arriving
    kept = np.flatnonzero(is_kept)
    by_day = np.split(is_kept, np.cumsum([len(read.ids) for read in articles[:-1]], dtype=int))
    described = texts.concatenate(
        [
            read.texts if own.all() else read.texts.take(np.flatnonzero(own))
            for read, own in zip(articles, by_day, strict=True)
        ]
    )
    leads_to = Story.objects.redirects(day - REACH, day + REACH)
    stories = redirected(entries["story"][kept], leads_to).astype(np.int64)
    return Window(
        day=day,
        offsets=offsets[kept],
        entries=entries[kept],
        stories=stories,
        times=np.concatenate([read.times for read in articles])[kept],
        sources=np.concatenate([read.sources for read in articles])[kept],
        expired=np.concatenate([read.expired for read in articles])[kept],
        title_words=rows.concatenate([read.title_words for read in articles]).take(kept),
        openings=rows.concatenate([read.openings for read in articles]).take(kept),
        features=features_of(described, np.where(stories, stories, UNASSIGNED), NEWS),
        arrivals=np.flatnonzero(arriving[kept]),
        stored=stored,
    )


def _aligned(articles: Day, stored: np.ndarray) -> np.ndarray:
    entries = np.zeros(len(articles.ids), ENTRY_COLUMNS)
    entries["id"] = articles.ids
    entries[np.isin(articles.ids, stored["id"])] = stored[np.isin(stored["id"], articles.ids)]
    return entries
