"""Editors correct an article's tone, or say whether it is promotion."""

from typing import Any

from django.db import transaction

from analytics.findings.tones.stage import STAGE
from analytics.models import ArticleWords, DayTones, ToneCorrection
from common import clock

# A correction teaches every later judgement. These days either side of its article, on which the
# same event is reported, are judged again. The rest of the archive keeps its figures.
DAYS_REJUDGED = 3


@transaction.atomic
def correct(article: int, editor: Any, **answers: int | bool) -> None:
    """`answers` are `tone`, `promotion` or both. They show at once."""
    fields = {**answers, "editor": editor, "made": clock.now()}
    ToneCorrection.objects.update_or_create(article_id=article, defaults=fields)
    _rejudge_around(article)


@transaction.atomic
def withdraw(article: int) -> None:
    ToneCorrection.objects.filter(article=article).delete()
    _rejudge_around(article)


def _rejudge_around(article: int) -> None:
    for own in ArticleWords.objects.filter(pk=article).values_list("day", flat=True):
        days = DayTones.objects.values_list("day", flat=True)
        STAGE.outdate([day for day in days if abs((day - own).days) <= DAYS_REJUDGED])
