"""The changes to stored stories that both the stage and editors make."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date

import numpy as np
from django.db import connection, transaction
from django.db.models import F

from analytics.findings.stories.stage import STAGE
from analytics.models import DayStories, Story, StoryRevision
from analytics.models.stories import ALWAYS, NO_ENTRIES, redirected

_OPEN = """
    INSERT INTO analytics_story (born, first_day, last_day, name, curated)
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %s)
    SELECT %s, %s, %s, '', FALSE FROM numbers WHERE n <= %s RETURNING id
"""


def revision() -> int:
    return StoryRevision.objects.get_or_create(pk=1)[0].number


@contextmanager
def writing() -> Iterator[int]:
    """A transaction in which nobody else changes stories. Yields the revision that it found."""
    revision()
    with transaction.atomic():
        StoryRevision.objects.update(number=F("number") + 1)
        yield revision() - 1


def current(story: int) -> Story:
    return Story.objects.survivors([story])[story]


def stored_days(first: date, last: date) -> dict[date, np.ndarray]:
    days = DayStories.objects.filter(day__range=(first, last)).order_by("day")
    return dict(days.values_list("day", "entries"))


def stored_day(day: date) -> np.ndarray:
    return stored_days(day, day).get(day, NO_ENTRIES)


def save_day(day: date, entries: np.ndarray, *, in_hindsight: bool = False) -> None:
    """`in_hindsight`: only later days see the change, so the day need not be read again."""
    row = DayStories(day=day, entries=entries[np.argsort(entries["id"])])
    DayStories.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["day"], update_fields=["entries"]
    )
    if not in_hindsight:
        STAGE.outdate_readers([day])


def members(story: Story) -> dict[date, np.ndarray]:
    """The entries of a story's articles, for each day that has any."""
    leads_to = Story.objects.redirects(story.first_day, story.last_day)
    found = {
        day: entries[redirected(entries["story"], leads_to) == story.id]
        for day, entries in stored_days(story.first_day, story.last_day).items()
    }
    return {day: entries for day, entries in found.items() if len(entries)}


def open_stories(day: date, count: int) -> list[int]:
    """Creates so many stories and gives their ids. In SQL, as the ORM would add a tenth."""
    with connection.cursor() as cursor:
        cursor.execute(_OPEN, [count, day, day, day, count])
        return sorted(story for (story,) in cursor.fetchall())


def reach(stories: Iterable[int], day: date) -> None:
    """Widen these stories' spans to a day on which they now have articles."""
    chosen = Story.objects.filter(id__in=list(stories))
    chosen.filter(first_day__gt=day).update(first_day=day)
    chosen.filter(last_day__lt=day).update(last_day=day)


def relabel(day: date, articles: np.ndarray, story: int) -> None:
    entries = stored_day(day).copy()
    entries["story"][np.isin(entries["id"], articles)] = story
    save_day(day, entries)
    reach([story], day)


def merge(one: Story, another: Story, on: date) -> tuple[Story, Story]:
    """Merges two stories. Returns the older, which survives, and the one that now redirects."""
    survivor, absorbed = sorted([one, another], key=lambda story: story.id)
    survivor.first_day = min(survivor.first_day, absorbed.first_day)
    survivor.last_day = max(survivor.last_day, absorbed.last_day)
    survivor.name = survivor.name or absorbed.name
    survivor.curated |= absorbed.curated
    survivor.save()
    absorbed.merged_into, absorbed.merged_on = survivor, on
    absorbed.save()
    if on == ALWAYS:
        STAGE.outdate_readers(absorbed.days)
    return survivor, absorbed


def settle(left: int, heir: int) -> None:
    """Mends the span of a story that lost articles, or if it is empty redirects it to `heir`."""
    story = current(left)
    if days := members(story):
        Story.objects.filter(id=story.id).update(first_day=min(days), last_day=max(days))
    elif heir:
        successor = current(heir)
        story.first_day, story.last_day = successor.first_day, successor.last_day
        # An editor's name for the emptied story must not displace that of a living one.
        story.name = successor.name or story.name
        merge(story, successor, ALWAYS)


def heirs(left: np.ndarray, joined: np.ndarray) -> dict[int, int]:
    """For each story that articles left, the one that most of them joined."""
    pairs, counts = np.unique(np.column_stack([left, joined]), axis=0, return_counts=True)
    return dict(pairs[np.argsort(counts, kind="stable")].tolist())
