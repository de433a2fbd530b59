"""Stories. Their only state is which story each article was given, packed by day."""

from collections.abc import Iterable
from datetime import date

import numpy as np
from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from analytics.models.days import FIRST_REAL_DAY
from analytics.models.fields import ArrayField
from analytics.models.stamped import Stamped
from common import clock

ENTRY_COLUMNS = [
    ("id", "<i4"),  # the article's
    ("story", "<i4"),  # as it was given: merges are applied on reading
    ("reprint_of", "<i4"),  # the earliest article with nearly the same text, or 0
    ("centrality", "<f4"),  # among the articles that were out by the end of its day
    ("hindsight", "<f4"),  # the same, with those of the next HINDSIGHT_DAYS too
    ("kind", "<i4"),  # see `analytics.text.routine.Kind`
    ("text", "<u4"),  # a checksum of the words, by which an edit is noticed
    ("opening", "<u4"),  # a checksum of the outlet and of the title's opening formula, or 0
    ("stamp", "<u4"),  # a checksum of the date in that formula, or 0
]
NO_ENTRIES = np.zeros(0, ENTRY_COLUMNS)
HINDSIGHT_DAYS = 5
NAME_LENGTH = 200
# The day of a merge that holds for every past day.
ALWAYS = date.min
MAY_REDIRECT = models.Q(merged_into__isnull=False) | models.Q(split_from__isnull=False)


class StoryQuerySet(models.QuerySet["Story"]):
    def redirects(self, first: date, last: date, as_of: date | None = None) -> dict[int, int]:
        """Maps each story of these days that stands for another to that other story."""
        found = self.filter(MAY_REDIRECT, last_day__gte=first, first_day__lte=last)
        leads_to: dict[int, int] = {}
        # Each step leads to a lower id, whose own end is therefore known by then.
        for story, step in sorted(found.values_list("id", _step(as_of))):
            if step:
                leads_to[story] = leads_to.get(step, step)
        return leads_to

    def survivors(self, ids: Iterable[int], as_of: date | None = None) -> dict[int, "Story"]:
        """The story that each id stands for. Unknown ids are left out."""
        found = self.annotate(step=_step(as_of)).in_bulk(list(ids))
        onward = {id: story.step for id, story in found.items() if story.step}
        ends = self.survivors(set(onward.values()), as_of) if onward else {}
        return {id: ends[onward[id]] if id in onward else story for id, story in found.items()}


def _step(as_of: date | None) -> models.Expression | models.F:
    """The story that a row leads to. A past day sees no merge or split caused by later news."""
    if as_of is None:
        return models.F("merged_into")
    return models.Case(
        models.When(split_on__gt=as_of, then="split_from"),
        models.When(merged_on__lte=as_of, then="merged_into"),
    )


class Story(models.Model):
    """The articles about one event. Never deleted, so that its address works for ever."""

    born = models.DateField()  # the day of the article that opened it
    # These days cover its articles and those of the stories merged into it.
    first_day = models.DateField()
    last_day = models.DateField()
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)  # an editor's
    # An editor shaped it: its articles stay, and it is not merged with another such story.
    curated = models.BooleanField(default=False)
    merged_into = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, db_index=False, related_name="+"
    )
    merged_on = models.DateField(null=True)  # the day of the articles that caused the merge
    # When a day's articles draw earlier ones out of a story, those get a row that remembers it.
    split_from = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, db_index=False, related_name="+"
    )
    split_on = models.DateField(null=True)

    objects = StoryQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["last_day", "first_day"],
                condition=MAY_REDIRECT,
                name="redirecting_stories",
            )
        ]
        default_permissions = ["change"]
        verbose_name = _("story")
        verbose_name_plural = _("stories")

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def days(self) -> list[date]:
        return clock.days_between(self.first_day, self.last_day)

    @property
    def is_dated(self) -> bool:
        return self.last_day >= FIRST_REAL_DAY


class DayStories(Stamped):
    """One day's articles in order of id, with the story of each."""

    day = models.DateField(primary_key=True)
    entries = ArrayField(ENTRY_COLUMNS)

    class Meta:
        default_permissions = []


class StoryLink(models.Model):
    """Two stories on much the same subject. The one that began later grew out of the other."""

    lower = models.ForeignKey(Story, models.CASCADE, db_index=False, related_name="+")
    higher = models.ForeignKey(Story, models.CASCADE, related_name="+")
    strength = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lower", "higher"], name="one_story_link")]
        default_permissions = []


class StoryEvent(models.Model):
    """What happened to a story after its birth."""

    class Kind(models.TextChoices):
        MERGE = "merge"  # `other` was merged into `story`
        SPLIT = "split"  # `other` was split from `story`
        MOVE = "move"  # an article went from `story` to `other`
        RENAME = "rename"

    kind = models.CharField(max_length=10, choices=Kind)
    story = models.ForeignKey(Story, models.CASCADE, related_name="+")
    other = models.ForeignKey(Story, models.CASCADE, null=True, related_name="+")
    articles = ArrayField(default=list)  # those that an editor's merge moved, to undo it
    day = models.DateField()
    by_editor = models.BooleanField(default=False)
    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    class Meta:
        default_permissions = []


class StoryRevision(Stamped):
    """One row, raised by every change to stories, so that the stage and editors take turns."""

    number = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = []


def redirected(stories: np.ndarray, leads_to: dict[int, int]) -> np.ndarray:
    """These story ids after the given merges."""
    result = stories.copy()
    if leads_to:
        old, new = np.array(sorted(leads_to.items())).T
        moved = np.isin(stories, old)
        result[moved] = new[np.searchsorted(old, stories[moved])]
    return result
