"""What the crawler remembers of addresses, so that it fetches nothing twice."""

from datetime import datetime, timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from common import clock
from common.problems import ProblemField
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
    is_xml = models.BooleanField(default=False, editable=False)  # so a web page there is a fault
    error = ProblemField(_("error"), blank=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "url"], name="one_feed")]
        verbose_name = _("feed")
        verbose_name_plural = _("feeds")

    def __str__(self) -> str:
        return self.url

    @property
    def silent_since(self) -> datetime:
        return self.newest or self.created

    @property
    def has_just_broken(self) -> bool:
        """Whether it broke in the last day. Only then do its articles count as missing."""
        return bool(self.error) and (self.checked or self.created) > clock.now() - timedelta(days=1)


class SkippedPage(models.Model):
    """A link whose article is not stored whole. It is fetched again while it has a `retry_at`."""

    class Reason(models.TextChoices):
        WAITING = "waiting", _("Not fetched yet")
        FAILED = "failed", _("Failed")
        REFUSED = "refused", _("Refused")
        GONE = "gone", _("Not found")
        NOT_ARTICLE = "not_article", _("Not an article")
        DISALLOWED = "disallowed", _("Disallowed by robots.txt")
        NO_TEXT = "no_text", _("Stored, but it has no text")
        MOVED = "moved", _("Stored under another address")

    # A few of these are normal on any site: videos, quizzes, a closed section.
    ORDINARY = (Reason.DISALLOWED, Reason.NO_TEXT)

    source = models.ForeignKey(Source, models.CASCADE, db_index=False, verbose_name=_("source"))
    key = models.CharField(max_length=64)
    url = models.TextField(_("address"))
    # As the link gave them, since its feed may have dropped it by the next attempt.
    title = models.TextField(blank=True)
    description = models.TextField(blank=True)
    section = models.TextField(blank=True)
    published = models.DateTimeField(null=True)
    time_known = models.BooleanField(default=True)
    day = models.DateField(null=True)  # from which it is missing
    since = models.DateTimeField(default=clock.now)  # the start of the run that met the link
    reason = models.CharField(_("reason"), max_length=20, choices=Reason)
    error = ProblemField(_("error"), blank=True)
    attempts = models.PositiveIntegerField(_("attempts"), default=0)
    retry_at = models.DateTimeField(_("next attempt"), null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "key"], name="one_skipped_page")]
        verbose_name = _("skipped page")
        verbose_name_plural = _("skipped pages")

    def __str__(self) -> str:
        return self.url
