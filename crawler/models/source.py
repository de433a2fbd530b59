from django.db import models
from django.utils.translation import gettext_lazy as _

from crawler.models.category import Category


class Source(models.Model):
    """An outlet."""

    name = models.CharField(_("name"), max_length=100)
    host = models.CharField(_("host"), max_length=253, unique=True)
    parser = models.CharField(_("parser"), max_length=30, default="generic")
    paused = models.BooleanField(_("paused"), default=True)

    class Meta:
        ordering = ["name"]
        verbose_name = _("source")
        verbose_name_plural = _("sources")

    def __str__(self) -> str:
        return self.name


class Section(models.Model):
    """A part of an outlet, under the outlet's own name for it."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="sections")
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
