from datetime import date, datetime, time, timedelta

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from common import clock
from crawler.models.category import Category
from crawler.models.times_of_day import parse_times


def next_time_of_day(times: list[time], after: datetime) -> datetime:
    day = clock.day_of(after)
    days: list[date] = [day, day + timedelta(days=1)]
    moments = (datetime.combine(d, t, clock.VIETNAM) for d in days for t in times)
    return min(moment for moment in moments if moment > after)


class Source(models.Model):
    """An outlet."""

    class Interval(models.IntegerChoices):
        FIVE_MINUTES = 5, _("Every 5 minutes")
        QUARTER_HOUR = 15, _("Every 15 minutes")
        HALF_HOUR = 30, _("Every 30 minutes")
        HOUR = 60, _("Every hour")
        THREE_HOURS = 180, _("Every 3 hours")
        SIX_HOURS = 360, _("Every 6 hours")
        AT_TIMES = 0, _("At these times of day")

    name = models.CharField(_("name"), max_length=100)
    host = models.CharField(_("host"), max_length=253, unique=True)
    parser = models.CharField(_("parser"), max_length=30, default="generic")
    paused = models.BooleanField(
        _("paused"), default=True, help_text=_("Nothing is collected from a paused source.")
    )
    feeds_only = models.BooleanField(
        _("feeds only"),
        default=False,
        help_text=_("Keep the title and lead from the feeds, and never open an article's page."),
    )
    interval = models.PositiveSmallIntegerField(
        _("look for new articles"), choices=Interval, default=Interval.QUARTER_HOUR
    )
    times = models.CharField(
        _("times of day"),
        max_length=200,
        blank=True,
        help_text=_("In Vietnam time, for example: 06:00, 12:30, 18:00."),
    )

    # The crawler's own notes.
    requested = models.BooleanField(default=False, editable=False)  # "crawl now"
    last_attempt = models.DateTimeField(null=True, editable=False)
    last_success = models.DateTimeField(_("last success"), null=True, editable=False)
    failures = models.PositiveIntegerField(default=0, editable=False)  # in a row
    wait_until = models.DateTimeField(null=True, editable=False)  # the site's Retry-After
    filled_until = models.DateField(null=True, editable=False)  # by automatic back-fills
    degraded = models.BooleanField(default=False, editable=False)
    losing = models.BooleanField(default=False, editable=False)  # most of its news; see `losses`

    class Meta:
        ordering = ["name"]
        verbose_name = _("source")
        verbose_name_plural = _("sources")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        try:
            times = parse_times(self.times)
        except ValidationError as error:
            raise ValidationError({"times": error}) from None
        if self.interval == self.Interval.AT_TIMES and not times:
            raise ValidationError({"times": _("Give at least one time of day.")})
        self.times = ", ".join(f"{moment:%H:%M}" for moment in times)

    @property
    def schedule(self) -> str:
        at_times = self.interval == self.Interval.AT_TIMES
        return self.times if at_times else self.get_interval_display()

    def scheduled_after(self, moment: datetime) -> datetime:
        if self.interval == self.Interval.AT_TIMES:
            return next_time_of_day(parse_times(self.times), moment)
        return moment + timedelta(minutes=self.interval)


class Section(models.Model):
    """A part of an outlet, under the outlet's own name for it."""

    source = models.ForeignKey(
        Source, models.CASCADE, related_name="sections", verbose_name=_("source")
    )
    name = models.CharField(_("name"), max_length=100)
    category = models.ForeignKey(
        Category, models.SET_NULL, null=True, blank=True, verbose_name=_("category")
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="one_section")]
        verbose_name = _("section")
        verbose_name_plural = _("sections")

    def __str__(self) -> str:
        return self.name
