import unicodedata

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _


class Category(models.Model):
    """An admin's label. Each outlet's sections map onto categories."""

    name = models.CharField(_("name"), max_length=100, unique=True)
    english_name = models.CharField(_("name in English"), max_length=100, blank=True)
    colour = models.CharField(
        _("colour"),
        max_length=7,
        default="#64748b",
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z")],
    )
    position = models.PositiveSmallIntegerField(_("position"), default=100)

    class Meta:
        ordering = ["position", "name"]
        verbose_name = _("category")
        verbose_name_plural = _("categories")

    def __str__(self) -> str:
        return self.english_name if get_language() == "en" and self.english_name else self.name

    def clean(self) -> None:
        """Refuses a new name that differs from another category's only in case."""
        names = dict(Category.objects.values_list("id", "name"))
        is_new = names.pop(self.pk, None) != self.name
        if is_new and _folded(self.name) in map(_folded, names.values()):
            raise ValidationError({"name": _("There is a category of this name already.")})


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
