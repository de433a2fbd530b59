from django.conf import settings
from django.db import models

from analytics.models.fields import ArrayField
from crawler.models import Article


class Save(models.Model):
    """Records that a reader saved an article. It is private to its owner."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="+"
    )
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "article"], name="saved_once")]
        default_permissions = []


class AdjustedMixture(models.Model):
    """A saved article's themes, moved towards the tastes of those who saved it: CTMP's μ."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="+")
    weights = ArrayField("<f4")  # by theme id

    class Meta:
        default_permissions = []
