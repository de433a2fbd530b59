"""Crawls: those asked for, and those made."""

from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from common import clock
from common.problems import ProblemField
from crawler.models.source import Source

EARLIEST_DAY = date(2000, 1, 1)


class Backfill(models.Model):
    """A range of past days to collect from a source, newest first."""

    class State(models.TextChoices):
        ACTIVE = "active", _("In progress")
        CANCELLED = "cancelled", _("Cancelled")
        DONE = "done", _("Done")

    source = models.ForeignKey(
        Source, models.CASCADE, related_name="backfills", verbose_name=_("source")
    )
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    automatic = models.BooleanField(_("automatic"), default=False, editable=False)
    state = models.CharField(
        _("state"), max_length=10, choices=State, default=State.ACTIVE, editable=False
    )
    days_left = models.JSONField(default=list, editable=False)  # ISO dates, the next one first
    failures = models.PositiveIntegerField(default=0, editable=False)  # in a row
    retry_at = models.DateTimeField(null=True, editable=False)
    created = models.DateTimeField(_("created"), default=clock.now, editable=False)

    class Meta:
        verbose_name = _("back-fill")
        verbose_name_plural = _("back-fills")

    def __str__(self) -> str:
        return f"{self.source}, {self.first_day} – {self.last_day}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            days = clock.days_between(self.first_day, self.last_day)
            self.days_left = [day.isoformat() for day in reversed(days)]
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if not (self.first_day and self.last_day):
            return
        if self.first_day > self.last_day:
            raise ValidationError(_("The first day is after the last."))
        if self.last_day > clock.today():
            raise ValidationError(_("The last day is in the future."))
        if self.first_day < EARLIEST_DAY:
            raise ValidationError(_("Archives are read back to the year 2000 at most."))

    @property
    def days(self) -> int:
        return (self.last_day - self.first_day).days + 1

    @property
    def days_done(self) -> int:
        return self.days - len(self.days_left)


class CrawlRun(models.Model):
    """One poll of a source's feeds, or a few minutes of a back-fill."""

    class Kind(models.TextChoices):
        LATEST = "latest", _("Latest articles")
        BACKFILL = "archive", _("Back-fill")

    class Outcome(models.TextChoices):
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        YIELDED = "yielded", _("To be continued")
        INCOMPLETE = "incomplete", _("Some pages failed")
        FAILED = "failed", _("Failed")
        REFUSED = "refused", _("Refused")
        INTERRUPTED = "interrupted", _("Interrupted")

    source = models.ForeignKey(
        Source, models.CASCADE, related_name="runs", verbose_name=_("source")
    )
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    backfill = models.ForeignKey(Backfill, models.SET_NULL, null=True, related_name="runs")
    outcome = models.CharField(
        _("outcome"), max_length=12, choices=Outcome, default=Outcome.RUNNING
    )
    started = models.DateTimeField(_("started"), default=clock.now, db_index=True)
    finished = models.DateTimeField(_("finished"), null=True)
    requests = models.PositiveIntegerField(_("requests"), default=0)
    links = models.PositiveIntegerField(_("new links"), default=0)
    whole = models.PositiveIntegerField(_("pages read whole"), default=0)
    added = models.PositiveIntegerField(_("new articles"), default=0)
    updated = models.PositiveIntegerField(_("updated articles"), default=0)
    degraded = models.PositiveIntegerField(_("read by the fallback"), default=0)
    skipped = models.PositiveIntegerField(_("not articles"), default=0)
    failed = models.PositiveIntegerField(_("failed pages"), default=0)
    error = ProblemField(_("error"), blank=True)

    class Meta:
        verbose_name = _("crawl run")
        verbose_name_plural = _("crawl runs")

    def __str__(self) -> str:
        return f"{self.source}, {self.started.astimezone(clock.VIETNAM):%Y-%m-%d %H:%M}"
