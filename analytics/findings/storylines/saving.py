"""Stores what a day changed. Call it inside `changes.writing`."""

from datetime import date, timedelta
from zlib import crc32

import numpy as np

from analytics.findings.storylines import changes
from analytics.findings.storylines.columns import REACH, as_changes
from analytics.findings.storylines.models import DayStorylines, Storyline, redirects
from analytics.findings.storylines.reading import Day
from analytics.methods.ids import among
from analytics.methods.storylines.gathering import Gathered
from analytics.models.stories import redirected


def save(read: Day, gathered: Gathered) -> bool:
    """Saves a day's changes, and returns whether its own articles differ from the last time."""
    day, window = read.day, read.window
    for pair in gathered.merges.items():
        _merge(read, *pair)
    after = _with_ids(read, gathered.storyline)
    leads_to = redirects(day)
    after = redirected(after, leads_to)
    moved = after != redirected(window.storyline, leads_to)
    spans: dict[int, tuple[date, date]] = {}
    for storyline in np.unique(after[moved]).tolist():
        ages = window.age[moved & (after == storyline)].tolist()
        spans[storyline] = day - timedelta(days=max(ages)), day - timedelta(days=min(ages))
    changes.reach(spans)

    changed = as_changes(read.ids[moved], after[moved])
    checksum, stored = _checksum(read), DayStorylines.objects.filter(day=day).first()
    if stored:
        # Editors have decided these since. What the day knew of them is kept for its readers.
        known = stored.changes[among(stored.changes["id"], read.ids[window.pinned & ~moved])]
        changed = np.concatenate([changed, known])
    changed.sort(order="id")
    is_new = not stored or stored.checksum != checksum
    if is_new or (stored and not np.array_equal(stored.changes, changed)):
        DayStorylines(day=day, changes=changed, checksum=checksum).save()
    return is_new


def _checksum(read: Day) -> int:
    own = read.window.age == 0
    keywords = read.keywords[read.window.keywords.where(own).values]
    columns = read.ids[own], read.window.story[own], np.sort(keywords[keywords > 0])
    return crc32(np.concatenate(columns).tobytes())


def _with_ids(read: Day, labels: np.ndarray) -> np.ndarray:
    """Gives new groups their ids. A storyline that was left without articles follows its founders.

    A group that is found again thus keeps its address, and one that turns out to be part of an
    earlier storyline redirects to that.
    """
    labels, day = labels.copy(), read.day
    near = Storyline.objects.filter(opened__range=(day - REACH, day + REACH))
    empty = near.exclude(id__in=np.unique(labels).tolist()).exclude(merged_on__lte=day)
    for storyline, opened, founders in empty.order_by("id").values_list("id", "opened", "founders"):
        homes, counts = np.unique(labels[among(read.ids, founders)], return_counts=True)
        if counts.max(initial=0) * 2 <= len(founders):
            continue
        home = int(homes[counts.argmax()])
        if home < 0:
            labels[labels == home] = storyline
        elif home > 0 and opened <= day:
            _merge(read, storyline, home)
    for label in np.unique(labels[labels < 0])[::-1]:
        labels[labels == label] = changes.open_storyline(day, read.ids[labels == label]).id
    return labels


def _merge(read: Day, one: int, another: int) -> None:
    leads_to = redirects(read.day)
    pair = Storyline.objects.filter(id__in=[leads_to.get(id, id) for id in (one, another)])
    if len(pair) == 2 and not all(storyline.curated for storyline in pair):
        changes.merge(pair[0], pair[1], on=read.day)
