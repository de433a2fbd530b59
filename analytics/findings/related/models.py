from django.db import models
from django.db.models.functions import Coalesce
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from analytics.methods.word_vectors.settings import PRESETS
from analytics.methods.word_vectors.skipgram import TALLY, Model
from analytics.models.fields import ArrayField
from crawler.models import Category
from crawler.models.preferences import Singleton

PRESET_CHOICES = [
    ("default", _("Default: 128 dimensions")),
    ("thesis", _("Võ (2021): 300 dimensions, several times slower")),
]


class VectorSettings(Singleton):
    preset = models.CharField(
        _("settings"),
        max_length=10,
        choices=PRESET_CHOICES,
        default="default",
        help_text=_("After a change, the next nightly analysis learns from all articles again."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("settings for related words")


class WordVectors(models.Model):
    """The skip-gram model of one category, or with none, of all news."""

    category = models.OneToOneField(Category, models.CASCADE, null=True, verbose_name=_("category"))
    preset = models.CharField(_("settings"), max_length=10, choices=PRESET_CHOICES)
    version = models.PositiveIntegerField(_("updates"), default=0)
    updated = models.DateTimeField(_("updated"), auto_now=True)
    article_count = models.PositiveIntegerField(_("articles read"), default=0)
    keyword_count = models.PositiveIntegerField(_("keywords"), default=0)
    stability = models.FloatField(null=True)
    # The large fields come last, since SQLite walks through a row to reach a column.
    articles = ArrayField()  # the ids of those it has read
    keywords = ArrayField()
    vectors = ArrayField("<f4")
    tally = ArrayField(TALLY)

    class Meta:
        constraints = [models.UniqueConstraint(Coalesce("category", 0), name="one_for_all_news")]
        verbose_name = verbose_name_plural = _("related words")

    def __str__(self) -> str:
        return str(self.category or gettext("All news"))

    def pack(self, model: Model) -> None:
        self.tally, self.keywords, self.vectors = model
        self.keyword_count = len(model.keywords)

    def unpacked(self) -> Model:
        shape = len(self.keywords), PRESETS[self.preset].dimensions
        return Model(self.tally, self.keywords, self.vectors.reshape(shape))
