from django.db import models
from django.utils.translation import gettext_lazy as _

from analytics.methods.names.kinds import Kind
from analytics.models.fields import ArrayField

KINDS = [
    (Kind.PERSON.value, _("Person")),
    (Kind.ORGANISATION.value, _("Organisation")),
    (Kind.PLACE.value, _("Place")),
]
# `written` and `fullest` are NameSpelling ids: see `analytics.methods.names.reading.Mentions`.
MENTION_COLUMNS = [(name, "<i4") for name in ("article", "start", "end", "written", "fullest")]


class NameSpelling(models.Model):
    """Capitals as an article wrote them, with the Kind that the tagger gave them. Append-only."""

    text = models.TextField()
    kind = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["text", "kind"], name="one_name_spelling")]


class DayMentions(models.Model):
    """What the tagger found in one day's articles, before any variants are joined."""

    day = models.DateField(primary_key=True)
    articles = ArrayField()  # ids, ascending
    mentions = ArrayField(MENTION_COLUMNS)  # by article, in reading order

    class Meta:
        default_permissions = []


class Name(models.Model):
    """A person, organisation or place. One that was joined to another stays, in no article."""

    key = models.TextField()  # see `analytics.methods.names.forms`
    kind = models.PositiveSmallIntegerField(_("kind"), choices=KINDS)
    text = models.TextField()  # the standard form

    class Meta:
        default_permissions = ["change"]
        constraints = [models.UniqueConstraint(fields=["key", "kind"], name="one_name")]

    def __str__(self) -> str:
        return self.text


class NameEdit(models.Model):
    """An editor's decision that a name counts as another, as another kind, or as itself alone."""

    key = models.TextField()
    kind = models.PositiveSmallIntegerField()
    text = models.TextField()
    to_text = models.TextField()
    to_kind = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["key", "kind"], name="one_name_edit")]


class LearnedVariants(models.Model):
    """The latest links that `analytics.methods.names.variants` learned. Its id is its version."""

    learned = models.DateTimeField()
    articles = models.PositiveIntegerField()  # in the archive at that time
    aliases = models.JSONField()  # those that it followed
    links = models.JSONField()  # [key, kind, text of what it counts as, kind of that]
    moved = ArrayField(default=list)  # spelling ids whose articles must be named again

    class Meta:
        default_permissions = []
