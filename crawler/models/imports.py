"""What each import did, so that it can be undone."""

import hashlib
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.translation import gettext_lazy as _

from common import clock

TIME = ("published", "time_known", "day")  # an article's fields that change together


class Import(models.Model):
    """One upload, or one run of `import_articles`. The articles that it added point to it."""

    name = models.CharField(_("file"), max_length=200)
    who = models.CharField(_("who"), max_length=150, blank=True)
    started = models.DateTimeField(_("started"), default=clock.now)
    added = models.PositiveIntegerField(_("new articles"), default=0)
    updated = models.PositiveIntegerField(_("updated articles"), default=0)
    # The ids of what it made besides articles.
    sources = models.JSONField(default=list)
    sections = models.JSONField(default=list)
    categories = models.JSONField(default=list)
    days = models.JSONField(default=list)  # each [source id, ISO day] that it first collected

    class Meta:
        default_permissions = ["view", "delete"]
        verbose_name = _("import")
        verbose_name_plural = _("imports")

    def __str__(self) -> str:
        return f"#{self.pk} {self.name}"


class ImportEdit(models.Model):
    """An import's change to an article that was already stored."""

    made_by = models.ForeignKey(Import, models.CASCADE, related_name="edits")
    article = models.ForeignKey("crawler.Article", models.CASCADE, related_name="+")
    before = models.JSONField(encoder=DjangoJSONEncoder)  # by field
    written = models.JSONField()  # by field, a digest that tells whether it has changed since

    class Meta:
        default_permissions = []

    @staticmethod
    def digest(article: dict[str, Any], field: str) -> str:
        value = article[field]
        if field in TIME:
            value = article["published"] and article["published"].timestamp(), article["time_known"]
        return hashlib.blake2b(str(value).encode(), digest_size=8).hexdigest()
