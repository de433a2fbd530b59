"""Turns rising keywords into events, so that a storm is one row and not twelve."""

from dataclasses import dataclass, field

import numpy as np

from analytics.methods import rising
from analytics.methods.rising import Rises
from analytics.methods.rows import Rows

THRESHOLD = 12.0
COMPANION_THRESHOLD = 4.0
MIN_TIMES_NORMAL = 2.0
MIN_ARTICLES = 4
SAME_EVENT_SHARE = 0.5


@dataclass
class Event:
    lead: int  # a position in the `Rises`
    articles: np.ndarray  # positions in the window
    keywords: list[int] = field(default_factory=list)  # positions in the `Rises`, best first


def events(rises: Rises, keywords: Rows, story: np.ndarray, limit: int) -> list[Event]:
    """Group a window's articles, given the keywords and the story (0 for none) of each."""
    _, story = np.unique(
        np.where(story > 0, story, -1 - np.arange(len(story))), return_inverse=True
    )
    story_size = np.bincount(story)
    strong = np.flatnonzero(
        (rises.score >= COMPANION_THRESHOLD) & (rises.articles >= MIN_TIMES_NORMAL * rises.normal)
    )
    found: list[Event] = []
    event_of = np.full(len(story), -1)
    for place, held in zip(strong, holders(keywords, rises.keyword[strong]), strict=True):
        taken = event_of[held][event_of[held] >= 0]
        free = held[event_of[held] < 0]
        if len(taken) >= SAME_EVENT_SHARE * len(held):
            found[np.bincount(taken).argmax()].keywords.append(place)
            continue
        own = rises.articles[place] * len(free) / len(held)
        if rising.score(own, rises.expected[place], rises.history) < THRESHOLD:
            continue
        inside = np.bincount(story[free], minlength=len(story_size))
        articles = np.flatnonzero((2 * inside > story_size)[story] & (event_of < 0))
        if len(articles) >= MIN_ARTICLES:
            event_of[articles] = len(found)
            found.append(Event(place, articles, [place]))
    return found[:limit]


def holders(keywords: Rows, wanted: np.ndarray) -> list[np.ndarray]:
    """For each wanted keyword, the rows that hold it."""
    hits = np.flatnonzero(np.isin(keywords.values, wanted))
    hits = hits[np.argsort(keywords.values[hits], kind="stable")]
    values, owners = keywords.values[hits], keywords.owners()[hits]
    bounds = zip(values.searchsorted(wanted), values.searchsorted(wanted, "right"), strict=True)
    return [owners[start:end] for start, end in bounds]
