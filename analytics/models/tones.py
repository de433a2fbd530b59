"""Each article's tone, and whether it is promotion: as guessed, and as editors corrected them."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from analytics.methods.tone.scale import REASONS
from analytics.models.fields import ArrayField
from analytics.models.stamped import Stamped
from crawler.models import Article

TONE_COLUMNS = [
    ("id", "<i4"),
    ("tone", "i1"),  # see `analytics.methods.tone.scale`
    ("badness", "<f4"),  # the probability that the tone is bad
    ("promotion", "?"),
    ("marked", "?"),  # as paid content, by its outlet
    ("tone_words", "<i4", (REASONS,)),  # the ids of the deciding words, then zeros
    ("promotion_words", "<i4", (REASONS,)),
]


class DayTones(Stamped):
    day = models.DateField(primary_key=True)
    entries = ArrayField(TONE_COLUMNS)  # in order of id

    class Meta:
        default_permissions = []


class ToneCorrection(Stamped):
    """An editor's word on an article. Where a field is null, the guess stands."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="+")
    tone = models.SmallIntegerField(null=True)
    promotion = models.BooleanField(null=True)
    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    made = models.DateTimeField()

    class Meta:
        default_permissions = ["change"]
        verbose_name = _("tone correction")
