"""The storyline of each article in a table."""

from datetime import date, timedelta

import numpy as np

from analytics.findings.storylines.models import (
    CHANGE_COLUMNS,
    DayStorylines,
    Storyline,
    StorylineEdit,
    redirects,
)
from analytics.methods.storylines import WINDOW_DAYS
from analytics.models.stories import redirected
from analytics.store.cache import Cache
from analytics.store.table import ArticleTable

REACH = timedelta(days=WINDOW_DAYS - 1)  # no later day changes an article's storyline
KEPT_PERIODS = 16

_by_article = Cache[np.ndarray](KEPT_PERIODS)


def storyline_column(table: ArticleTable, as_of: date | None = None) -> np.ndarray:
    """Each article's storyline, or 0. With `as_of`, nothing that later days caused is seen."""
    if not len(table):
        return np.zeros(0, np.int32)
    first, last = table.span()
    last = min(last + REACH, as_of or date.max)
    days = DayStorylines.objects.filter(day__range=(first, last))
    version = days.version(), Storyline.objects.version(), StorylineEdit.objects.version()
    found = _by_article.get((first, last, as_of), version, lambda _: by_article(first, last, as_of))
    return found.take(table.id, mode="clip")


def in_storyline(table: ArticleTable, storyline_id: int, as_of: date | None = None) -> np.ndarray:
    """Which articles are in this storyline, or in the one that it had been merged into."""
    return storyline_column(table, as_of) == (
        redirects(as_of).get(storyline_id, storyline_id) or -1
    )


def members_by_article(storyline_id: int) -> np.ndarray:
    """By article id, whether it is in this storyline today. Take from it with "clip"."""
    found = Storyline.objects.filter(id=redirects().get(storyline_id, storyline_id)).first()
    if not found:
        return np.zeros(1, bool)
    return by_article(found.first_day, found.last_day + REACH, None) == found.id


def storyline_groups(table: ArticleTable, as_of: date | None = None) -> dict[int, np.ndarray]:
    """Each storyline's ascending positions in the table, the one with most articles first."""
    column = storyline_column(table, as_of)
    places = np.flatnonzero(column)
    places = places[np.argsort(column[places], kind="stable")]
    ids, starts, counts = np.unique(column[places], return_index=True, return_counts=True)
    return {
        int(ids[n]): places[starts[n] : starts[n] + counts[n]]
        for n in np.argsort(-counts, kind="stable")
    }


def by_article(
    first: date, last: date, as_of: date | None, edits: np.ndarray | None = None
) -> np.ndarray:
    """Storylines by article id, after the changes of these days. Take from it with "clip".

    `edits` take the place of the `pins` that a reader of that day sees.
    """
    edits = pins(as_of) if edits is None else edits
    days = DayStorylines.objects.filter(day__range=(first, last)).order_by("day")
    stored = days.values_list("changes", flat=True)
    changes = np.frombuffer(b"".join(day.data for day in [*stored, edits]), CHANGE_COLUMNS)
    # Of an article's changes, the last holds.
    ids, latest = np.unique(changes["id"][::-1], return_index=True)
    found = np.zeros(ids.max(initial=0) + 2, np.int32)
    found[ids] = redirected(changes["storyline"][::-1][latest], redirects(as_of))
    return found


def pins(as_of: date | None = None) -> np.ndarray:
    """Editors' changes, in the order in which they were made.

    A past day sees their corrections, but no storyline or member that only later days found.
    """
    day, parts = as_of or date.max, [np.zeros(0, CHANGE_COLUMNS)]
    edits = StorylineEdit.objects.order_by("id").values_list("kept_from", "kept", "pins")
    for kept_from, kept, moved in edits:
        parts += [kept, moved] if kept_from <= day else [moved]
    found = np.concatenate(parts)
    if not (as_of and len(found)):
        return found
    unopened = Storyline.objects.filter(opened__gt=as_of).values_list("id", flat=True)
    return found[~np.isin(found["storyline"], list(unopened))]


def as_changes(articles: np.ndarray, storylines: np.ndarray | int) -> np.ndarray:
    changes = np.zeros(len(articles), CHANGE_COLUMNS)
    changes["id"], changes["storyline"] = articles, storylines
    return changes
