from django.db import models

from crawler.models import Category


class StarterCategory(models.Model):
    """What a default category is in this installation, after any renaming, merge or deletion."""

    name = models.CharField(max_length=100, primary_key=True)  # as in `crawler.defaults`
    category = models.ForeignKey(Category, models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
