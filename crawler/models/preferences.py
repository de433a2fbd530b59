"""Settings of which an installation has one."""

from datetime import datetime, time, timedelta
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from common.version import VERSION
from crawler.models.source import next_time_of_day

AGENT_NAME = "Trendsite"
FEWEST_DAYS_KEPT = 60  # today's trends, stories and phrases are found from the weeks before
MOST_DAYS_KEPT = 36_500


class Singleton(models.Model):
    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def load(cls) -> Self:
        return cls._default_manager.get_or_create(pk=1)[0]


class NightlySchedule(Singleton):
    time = models.TimeField(
        _("start at"),
        default=time(2, 30),
        help_text=_("In Vietnam time. Bursts and related words are brought up to date then."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("nightly analysis")

    def last_due(self, now: datetime) -> datetime:
        return next_time_of_day([self.time], now) - timedelta(days=1)


class Retention(Singleton):
    """How long an article keeps its lead and body. The retention stage empties them."""

    days = models.PositiveIntegerField(
        _("days to keep the text"),
        null=True,
        blank=True,
        validators=[MinValueValidator(FEWEST_DAYS_KEPT), MaxValueValidator(MOST_DAYS_KEPT)],
        help_text=_(
            "Older articles lose their lead and body at night. Titles, addresses, dates and "
            "findings stay. Leave it empty to keep everything."
        ),
    )
    # The day on which the window was last saved, or followed by a night.
    applied = models.DateField(auto_now=True)

    class Meta:
        verbose_name = verbose_name_plural = _("retention")


class Identity(Singleton):
    """How the crawler introduces itself."""

    contact = models.CharField(
        _("contact"),
        max_length=200,
        blank=True,
        validators=[
            RegexValidator(
                r"\A(?=[!-'*-~]+\Z)(https?://.+|[^@]+@[^@]+\.[^@]+)\Z",
                _("Give an e-mail address or a web address, without spaces or accents."),
            )
        ],
        help_text=_(
            "An e-mail or web address, sent with every request so that an outlet can reach you."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("crawler's contact")

    @property
    def user_agent(self) -> str:
        contact = f"; +{self.contact}" if self.contact else ""
        return f"{AGENT_NAME}/{VERSION} (self-hosted news monitor{contact})"
