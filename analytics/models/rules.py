"""What an admin decides about keywords: stop words, aliases and phrases."""

from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.utils.translation import gettext_lazy as _

from analytics.models.blocks import BlockRule
from analytics.text import places, stop_words
from analytics.text.keyword_keys import keyword_key
from analytics.text.spelling import normalise
from analytics.text.stop_words import Stop

LONGEST_TEXT = 100


class RuleChange(models.Model):
    """An edit of a rule, whose days the phrases stage finds. Their count is the rules' version."""

    key = models.TextField()
    first = models.DateField(default=date.min)  # the next day to search
    last = models.DateField(default=date.max)
    done = models.BooleanField(default=False)


class Rule(models.Model):
    text = models.CharField(_("text"), max_length=LONGEST_TEXT)
    key = models.TextField(editable=False, db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text

    @transaction.atomic
    def save(self, **options: Any) -> None:
        self.text = _tidy(self.text)
        self.key = keyword_key(self.text)
        earlier = list(type(self)._default_manager.filter(pk=self.pk))
        super().save(**options)
        RuleChange.objects.bulk_create(
            change for rule in (*earlier, self) for change in rule.changes()
        )

    def clean(self) -> None:
        self.key = keyword_key(_tidy(self.text))
        if self.text and not self.key:
            raise ValidationError({"text": _("Enter a word or phrase.")})
        if twin := self.rivals().exclude(pk=self.pk).first():
            raise ValidationError({"text": _("“%(text)s” is already listed.") % {"text": twin}})

    def rivals(self) -> models.QuerySet[Any]:
        return type(self)._default_manager.filter(key=self.key)

    def changes(self) -> list[RuleChange]:
        return [RuleChange(key=self.key)]


class StopWord(Rule):
    kind = models.PositiveSmallIntegerField(
        _("effect"),
        default=Stop.VAGUE.value,
        choices=[
            (Stop.GRAMMAR.value, _("Not a keyword, nor the start or end of a phrase")),
            (Stop.VAGUE.value, _("Not a keyword, but may be part of a phrase")),
            (Stop.GENERIC.value, _("Keeps its page, but is left out of the top keywords")),
        ],
    )

    class Meta:
        ordering = ["text"]
        verbose_name = _("stop word")
        verbose_name_plural = _("stop words")

    def clean(self) -> None:
        super().clean()
        rules = BlockRule.objects.filter(kind="keyword")
        blocked = set(map(keyword_key, rules.values_list("text", flat=True)))
        # A rule follows an alias that was made after it.
        followed = Alias.objects.filter(key__in=blocked, first=None, last=None)
        blocked.update(map(keyword_key, followed.values_list("keyword", flat=True)))
        if self.kind != Stop.GENERIC and self.key in blocked:
            raise ValidationError({"text": _("A blocking rule needs this to be a keyword.")})


class Phrase(Rule):
    """A phrase that an admin has kept whole, without its having been learned."""

    class Meta:
        ordering = ["text"]
        verbose_name = _("phrase")
        verbose_name_plural = _("phrases")


class Alias(Rule):
    keyword = models.CharField(
        _("counts as"), max_length=LONGEST_TEXT, help_text=_("Write it as it should be shown.")
    )
    first = models.DateField(
        _("from"), null=True, blank=True, help_text=_("Leave both dates empty for always.")
    )
    last = models.DateField(_("until"), null=True, blank=True)

    class Meta:
        ordering = ["keyword", "text"]
        verbose_name = _("alias")
        verbose_name_plural = _("aliases")

    def __str__(self) -> str:
        return f"{self.text} → {self.keyword}"

    def save(self, **options: Any) -> None:
        self.keyword = _tidy(self.keyword)
        super().save(**options)

    def clean(self) -> None:
        if self.first and self.last and self.first > self.last:
            raise ValidationError({"last": _("This is before the first day.")})
        super().clean()
        meant = keyword_key(_tidy(self.keyword))
        if self.keyword and not meant:
            raise ValidationError({"keyword": _("Enter a word or phrase.")})
        if StopWord.objects.filter(key=meant).exclude(kind=Stop.GENERIC).exists():
            raise ValidationError({"keyword": _("This is a stop word.")})
        for other in self._concurrent().exclude(pk=self.pk):
            if meant != self.key and (other.key == meant or keyword_key(other.keyword) == self.key):
                raise ValidationError(
                    _("With “%(alias)s” this would make a chain. Point both at one keyword.")
                    % {"alias": other}
                )

    def rivals(self) -> models.QuerySet[Any]:
        return self._concurrent().filter(key=self.key)

    def changes(self) -> list[RuleChange]:
        return [
            RuleChange(key=self.key, first=self.first or date.min, last=self.last or date.max),
            RuleChange(key=keyword_key(self.keyword)),  # which the alias keeps whole at all times
        ]

    def _concurrent(self) -> models.QuerySet["Alias"]:
        return Alias.objects.exclude(first__gt=self.last or date.max).exclude(
            last__lt=self.first or date.min
        )


def _tidy(text: str) -> str:
    return " ".join(normalise(text).split())


def _note_deletion(instance: Rule, **_others: Any) -> None:
    RuleChange.objects.bulk_create(instance.changes())


for model in (StopWord, Phrase, Alias):
    post_delete.connect(_note_deletion, sender=model)


@transaction.atomic
def seed() -> None:
    """Creates the default stop words and aliases, only once, so that deletions last."""
    if RuleChange.objects.exists():
        return
    RuleChange.objects.create(done=True)
    StopWord.objects.bulk_create(
        StopWord(key=keyword_key(text), text=text, kind=kind)
        for text, kind in stop_words.DEFAULT_STOPS.items()
    )
    Alias.objects.bulk_create(
        Alias(key=keyword_key(text), text=text, keyword=keyword)
        for keyword, others in places.SPELLINGS.items()
        for text in others
    )
