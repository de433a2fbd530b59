"""Every label that is not a publisher's: guesses, corrections and extra labels."""

from enum import IntEnum

import numpy as np
from django.conf import settings
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from analytics.models.fields import ArrayField
from analytics.models.stamped import Stamped
from crawler.models import Article, Category

LABEL_COLUMNS = [("article", "<i4"), ("category", "<i4"), ("kind", "u1")]


class LabelKind(IntEnum):
    GUESS = 0  # counts only while the article's section gives it no category
    CORRECTION = 1  # overrules the section; category 0 says that none fits
    EXTRA = 2


class DayLabels(Stamped):
    """The labels of one day's articles."""

    day = models.DateField(primary_key=True)
    labels = ArrayField(LABEL_COLUMNS)


class Correction(models.Model):
    """An editor's choice of an article's category. Without a category, it says that none fits."""

    article = models.OneToOneField(Article, models.CASCADE, verbose_name=_("article"))
    category = models.ForeignKey(Category, models.CASCADE, null=True, verbose_name=_("category"))
    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name=_("editor")
    )
    made = models.DateTimeField(_("made"))

    class Meta:
        verbose_name = _("category correction")
        verbose_name_plural = _("category corrections")

    def __str__(self) -> str:
        return str(self.article)


class Classifier(models.Model):
    """One night's training. Its id is its version, and only the live one keeps its arrays."""

    trained = models.DateTimeField(_("trained"))
    live = models.BooleanField(_("live"), default=False)
    taught = models.CharField(max_length=64)  # a digest of the labels that there were to learn from
    examples = models.PositiveIntegerField(_("articles learnt from"))
    labelled_at_rebuild = models.PositiveIntegerField()  # when every day was last labelled again
    categories = ArrayField()
    confusion = ArrayField()  # on held-out articles; see `matrix`
    sure = ArrayField()  # for each category, the held-out articles that would get a label
    rival_accuracy = models.FloatField(null=True)  # of the live one before it, on the same articles
    arrays = models.BinaryField()

    class Meta:
        verbose_name = _("classifier")
        verbose_name_plural = _("classifiers")

    def __str__(self) -> str:
        return gettext("Classifier %(version)s") % {"version": self.pk}

    @property
    def matrix(self) -> np.ndarray:
        """The confusion matrix: a row for each true category, a column for each likeliest one."""
        return self.confusion.reshape(len(self.categories), -1)

    @property
    def accuracy(self) -> float:
        return float(self.matrix.trace() / self.matrix.sum())


class Definition(models.Model):
    """Makes a category an extra label, learnt from keywords and answers."""

    category = models.OneToOneField(Category, models.CASCADE, verbose_name=_("category"))
    keywords = models.TextField(_("keywords"), blank=True)  # one a line
    learnt = models.DateTimeField(_("learnt"), null=True)
    arrays = models.BinaryField(default=b"")
    questions = ArrayField(default=list)  # the articles to ask about next

    class Meta:
        verbose_name = _("defined category")
        verbose_name_plural = _("defined categories")

    def __str__(self) -> str:
        return str(self.category)


class Answer(models.Model):
    """Whether an article belongs to a defined category. It overrules what is learnt."""

    definition = models.ForeignKey(Definition, models.CASCADE, related_name="answers")
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    belongs = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["definition", "article"], name="one_answer")]
        default_permissions = ()
