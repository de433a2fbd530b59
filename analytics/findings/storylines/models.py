"""Storylines. Their state is what each day changed, with editors' changes laid over that."""

from datetime import date

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from analytics.models.fields import ArrayField
from analytics.models.stamped import Stamped
from analytics.models.stories import ALWAYS, NAME_LENGTH

CHANGE_COLUMNS = [("id", "<i4"), ("storyline", "<i4")]  # an article's; 0 takes it out


class Storyline(Stamped):
    """The stories of one running event. Never deleted, so that its address works for ever."""

    opened = models.DateField(db_index=True)
    # The articles that it began with. They give it the same id when its days are done again.
    founders = ArrayField()
    # All its articles, and those of the storylines merged into it, lie within these days.
    first_day = models.DateField()
    last_day = models.DateField()
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)  # an editor's
    # An editor shaped it, so it is not merged with another such storyline.
    curated = models.BooleanField(default=False)
    merged_into = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    merged_on = models.DateField(null=True)  # the day of the articles that caused the merge

    class Meta:
        default_permissions = ["change"]
        verbose_name = _("storyline")
        verbose_name_plural = _("storylines")


class DayStorylines(Stamped):
    """The articles whose storyline this day changed: its own, and some of the days before it."""

    day = models.DateField(primary_key=True)
    changes = ArrayField(CHANGE_COLUMNS)
    checksum = models.BigIntegerField()  # of the day's own articles, their stories and keywords

    class Meta:
        default_permissions = []


class StorylineEdit(Stamped):
    """What an editor did. The storylines that it shaped keep the articles that they then had."""

    class Kind(models.TextChoices):
        RENAME = "rename"
        MERGE = "merge"  # `other` was merged into `storyline`
        SPLIT = "split"  # `other` was split from `storyline`
        ADD = "add"
        REMOVE = "remove"

    kind = models.CharField(max_length=10, choices=Kind)
    storyline = models.ForeignKey(Storyline, models.CASCADE, related_name="+")
    other = models.ForeignKey(Storyline, models.CASCADE, null=True, related_name="+")
    pins = ArrayField(CHANGE_COLUMNS)  # the articles that the editor moved
    # The other articles of the storylines. A day before `kept_from` may not have known of them.
    kept = ArrayField(CHANGE_COLUMNS, default=list)
    kept_from = models.DateField(default=ALWAYS)
    day = models.DateField()
    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    class Meta:
        default_permissions = []


def redirects(as_of: date | None = None) -> dict[int, int]:
    """The storyline that each merged id stands for. A past day sees no later merge."""
    merged = Storyline.objects.filter(merged_into__isnull=False, merged_on__lte=as_of or date.max)
    leads_to: dict[int, int] = {}
    # Each merge leads to a lower id, whose own end is therefore known by then.
    for storyline, survivor in sorted(merged.values_list("id", "merged_into")):
        leads_to[storyline] = leads_to.get(survivor, survivor)
    return leads_to
