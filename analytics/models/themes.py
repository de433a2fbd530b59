from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

from analytics.models.fields import ArrayField
from analytics.models.stamped import Stamped

if TYPE_CHECKING:
    from analytics.methods.themes.growth import Model

THEMES_KEPT = 3
WHOLE = 255

# An article's largest themes by id, the main one first, and their parts of WHOLE. 0 is no theme.
MIXTURE_COLUMNS = [
    ("id", "<i4"),
    ("themes", "<i4", (THEMES_KEPT,)),
    ("parts", "u1", (THEMES_KEPT,)),
]


class Theme(models.Model):
    """A long-lived subject. None is ever deleted or given to another subject."""

    name = models.CharField(
        _("name"),
        max_length=80,
        blank=True,
        help_text=_("Leave it empty to call the theme by its first keywords."),
    )
    created = models.DateTimeField(_("found"), auto_now_add=True)
    label = models.TextField(_("keywords"), editable=False)  # for the admin, who sees past blocks
    keywords = ArrayField(default=list)  # best first

    class Meta:
        ordering = ["label"]
        default_permissions = ["view", "change"]
        verbose_name = _("theme")
        verbose_name_plural = _("themes")

    def __str__(self) -> str:
        return self.name or self.label


class ThemeModel(models.Model):
    """The latest `analytics.methods.themes.growth.Model`. There is at most one."""

    version = models.PositiveIntegerField(primary_key=True)
    counted = models.PositiveIntegerField()  # the articles behind `tally`
    founded_on = models.PositiveIntegerField()  # the archive's size when it last went through all
    themes = ArrayField()  # the id of each column
    # The large fields come last, since SQLite walks through a row to reach a column.
    articles = ArrayField()  # the ids of those it is done with
    keywords = ArrayField()
    tally = ArrayField()
    weights = ArrayField("<f4")

    class Meta:
        default_permissions = []

    @classmethod
    def current(cls) -> "ThemeModel | None":
        return cls.objects.last()

    def unpacked(self) -> "Model":
        from analytics.methods.themes.growth import Model

        weights = self.weights.reshape(len(self.keywords), len(self.themes))
        return Model(self.counted, self.tally, self.keywords, weights)


class DayThemes(Stamped):
    """The themes of one day's articles, in order of id."""

    day = models.DateField(primary_key=True)
    entries = ArrayField(MIXTURE_COLUMNS)

    class Meta:
        default_permissions = []
