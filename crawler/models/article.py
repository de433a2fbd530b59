from django.db import models
from django.utils.translation import gettext_lazy as _

from crawler.models.imports import Import
from crawler.models.source import Section, Source


class Article(models.Model):
    """A news article. Only `crawler.store` writes it; `expiry` empties it, `removal` deletes it."""

    source = models.ForeignKey(Source, models.PROTECT, db_index=False, verbose_name=_("source"))
    key = models.CharField(max_length=64)
    section = models.ForeignKey(
        Section, models.SET_NULL, null=True, blank=True, db_index=False, verbose_name=_("section")
    )
    published = models.DateTimeField(_("published"), null=True, blank=True)
    time_known = models.BooleanField(default=True)
    day = models.DateField(null=True, blank=True, db_index=True)  # of publication, in Vietnam
    first_seen = models.DateTimeField(_("first seen"))
    polled = models.BooleanField(db_default=False)  # it came as news, not by back-fill or import
    # Each edit sets the flag and raises the revision; analysis clears it for the revision it read.
    changed = models.BooleanField(default=True)
    revision = models.PositiveIntegerField(default=1)
    expired = models.BooleanField(_("text expired"), db_default=False)  # see `Retention`
    url = models.TextField(_("address"), blank=True)
    title = models.TextField(_("title"), blank=True)
    description = models.TextField(_("lead"), blank=True)
    author = models.TextField(_("author"), blank=True)
    tags = models.JSONField(_("tags"), default=list, blank=True)
    body = models.TextField(_("body"), blank=True)
    # The import that added it, until a crawl meets it too.
    imported_by = models.ForeignKey(
        Import, models.SET_NULL, null=True, editable=False, related_name="articles"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "key"], name="one_article")]
        indexes = [
            models.Index(fields=["day"], condition=models.Q(changed=True), name="changed"),
            models.Index(fields=["day"], condition=models.Q(expired=True), name="expired"),
            models.Index(fields=["day"], condition=models.Q(expired=False), name="unexpired"),
            models.Index(fields=["section", "day", "id"], name="by_section"),
        ]
        verbose_name = _("article")
        verbose_name_plural = _("articles")

    def __str__(self) -> str:
        return self.title
