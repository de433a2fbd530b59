"""What the crawler remembers of addresses, so that it fetches nothing twice."""

from datetime import datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from common import clock
from crawler.models.source import Source

MAX_ADDRESS = 2000


class Feed(models.Model):
    """An address that is polled for a source's latest articles."""

    class DateOrder(models.TextChoices):
        WORKED_OUT = "", _("Work it out")
        DAY_FIRST = "day", _("Day first: 3/4 is 3 April")
        MONTH_FIRST = "month", _("Month first: 3/4 is 4 March")

    source = models.ForeignKey(Source, models.CASCADE, related_name="feeds")
    url = models.URLField(_("address"), max_length=MAX_ADDRESS)
    section = models.CharField(
        _("section"),
        max_length=100,
        blank=True,
        help_text=_("For articles that do not name their own."),
    )
    date_order = models.CharField(
        _("order of dates"), max_length=5, choices=DateOrder, blank=True, default=""
    )
    etag = models.TextField(blank=True, editable=False)
    last_modified = models.TextField(blank=True, editable=False)
    # Checksums of the items' titles and addresses at the last poll: a new one is an edit.
    seen = models.JSONField(default=list, editable=False)
    created = models.DateTimeField(default=clock.now, editable=False)
    checked = models.DateTimeField(_("last read"), null=True, editable=False)
    newest = models.DateTimeField(_("newest item"), null=True, editable=False)
    error = models.TextField(_("error"), blank=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "url"], name="one_feed")]
        verbose_name = _("feed")
        verbose_name_plural = _("feeds")

    def __str__(self) -> str:
        return self.url

    @property
    def silent_since(self) -> datetime:
        return self.newest or self.created


class SkippedPage(models.Model):
    """A link that gave no article text. Only a failed one is fetched again."""

    class Reason(models.TextChoices):
        NOT_ARTICLE = "not_article", _("Not an article, or removed")
        NO_TEXT = "no_text", _("Stored, but it has no text")
        MOVED = "moved", _("Stored under another address")
        FAILED = "failed", _("Failed; will be tried again")

    source = models.ForeignKey(Source, models.CASCADE, db_index=False, verbose_name=_("source"))
    key = models.CharField(max_length=64)
    url = models.TextField(_("address"))
    published = models.DateTimeField(null=True)  # as the link gave it
    reason = models.CharField(_("reason"), max_length=20, choices=Reason)
    error = models.TextField(_("error"), blank=True)
    attempts = models.PositiveIntegerField(_("attempts"), default=1)
    retry_at = models.DateTimeField(_("next attempt"), null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "key"], name="one_skipped_page")]
        verbose_name = _("skipped page")
        verbose_name_plural = _("skipped pages")

    def __str__(self) -> str:
        return self.url
