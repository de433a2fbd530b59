"""What an admin hides from readers, what they allow regardless, and who decided so."""

from django.conf import settings
from django.db import models
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from analytics.models.fields import ArrayField
from analytics.models.stories import Story
from analytics.models.themes import Theme
from crawler.models import Category, Source
from crawler.outlets.fields import MAX_LENGTHS


def kind_choices() -> list[tuple[str, str]]:
    return [(kind.name, kind.label) for kind in map(import_string, settings.BLOCK_KINDS)]


class BlockRule(models.Model):
    """Hides articles, or allows them. Save and delete it through `findings.blocks.editing`."""

    class Place(models.TextChoices):
        ALL = "all", _("anywhere in the article")
        HEAD = "head", _("in the title or lead")
        TITLE = "title", _("in the title")

    allows = models.BooleanField(
        _("effect"), default=False, choices=[(False, _("Block")), (True, _("Always allow"))]
    )
    kind = models.CharField(_("kind"), max_length=10, choices=kind_choices, default="mention")
    text = models.CharField(_("text"), max_length=MAX_LENGTHS["url"], blank=True)
    place = models.CharField(_("where"), max_length=5, choices=Place, default=Place.ALL)
    # Protected, or deleting one would quietly lift its block.
    category = models.ForeignKey(
        Category, models.PROTECT, null=True, blank=True, verbose_name=_("category")
    )
    story = models.ForeignKey(Story, models.PROTECT, null=True, blank=True, verbose_name=_("story"))
    storyline = models.ForeignKey(
        "analytics.Storyline", models.PROTECT, null=True, blank=True, verbose_name=_("storyline")
    )
    theme = models.ForeignKey(Theme, models.PROTECT, null=True, blank=True, verbose_name=_("theme"))
    source = models.ForeignKey(
        Source, models.PROTECT, null=True, blank=True, verbose_name=_("source")
    )
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    changed = models.DateTimeField(_("changed"), auto_now=True)
    # The ids that a written rule matches, ascending. The other kinds are judged on reading.
    articles = ArrayField(default=list)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("blocking rule")
        verbose_name_plural = _("blocking rules")

    def __str__(self) -> str:
        return f"{self.get_allows_display()} · {self.get_kind_display()}: {self.subject}"

    @classmethod
    def naming_fields(cls) -> list[str]:
        """The kinds that name a row. Each has a field of the same name."""
        return [field.name for field in cls._meta.fields if field.is_relation]

    @property
    def row_id(self) -> int:
        """The id of the row that it names, or 0."""
        return getattr(self, f"{self.kind}_id", 0)

    @property
    def subject(self) -> str:
        if self.row_id:
            return f"#{self.row_id} {self.text}" if self.text else str(getattr(self, self.kind))
        placed = self.place != self.Place.ALL
        return f"{self.text} ({self.get_place_display()})" if placed else self.text


class BlockChange(models.Model):
    """A line of the blocking log. It is all text, so it outlives the rule and the account."""

    class Action(models.TextChoices):
        ADDED = "added", _("Added")
        CHANGED = "changed", _("Changed")
        REMOVED = "removed", _("Removed")

    when = models.DateTimeField(_("when"), auto_now_add=True)
    who = models.TextField(_("who"))
    action = models.CharField(_("action"), max_length=10, choices=Action)
    rule = models.TextField(_("rule"))
    before = models.TextField(_("was"), blank=True)
    reason = models.TextField(_("reason"), blank=True)

    class Meta:
        ordering = ["-id"]
        default_permissions = ["view"]
        verbose_name = _("change to a blocking rule")
        verbose_name_plural = _("log of blocking rules")

    def __str__(self) -> str:
        return self.rule


class Unchecked(models.Model):
    """A new or edited article that is segmented, but that no rule has been tried on yet."""

    article = models.IntegerField()
    day = models.DateField(db_index=True)

    class Meta:
        default_permissions = []
