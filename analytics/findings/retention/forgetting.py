"""Takes articles that are being deleted out of the findings."""

import numpy as np

from analytics.findings.bursts import stage as bursts_stage
from analytics.findings.keywords import stage as keywords_stage
from analytics.findings.words import stage as words_stage
from analytics.models import ArticleWords, DayKeywords, StageRecord
from analytics.models.search import PackedMatches
from analytics.store.visible import DELETION


def forget(ids: list[int]) -> None:
    """Takes articles out of the packed findings. Call it in the transaction that deletes them."""
    days = set(ArticleWords.objects.filter(article__in=ids).values_list("day", flat=True))
    # Every query starts from `DayKeywords`, so they leave all pages now. The stages do the rest.
    for day in list(DayKeywords.objects.select_for_update().filter(day__in=days).order_by("day")):
        keywords_stage.keep_only(day, np.flatnonzero(~np.isin(day.articles["id"], ids)))
    PackedMatches.forget(ids)
    words_stage.STAGE.outdate_readers(days)
    keywords_stage.STAGE.outdate_readers(days)
    if days:
        StageRecord.objects.get_or_create(name=DELETION)
        bursts_stage.outdate()
