"""Builds each month's postings, so that a keyword finds its articles without a scan."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from analytics.methods import rows
from analytics.models import Alias, DayKeywords, Keyword, Postings, StaleDay, StopWord
from analytics.models.postings import BUCKETS
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage
from analytics.text.keyword_keys import keyword_key
from analytics.text.stop_words import Stop
from common import clock


def backlog() -> int:
    return _settled().count()


def run() -> Iterator[int]:
    while first := _settled().order_by("day").first():
        month = first.day.replace(day=1)
        days = (month, (month + timedelta(days=31)).replace(day=1) - timedelta(days=1))
        marks = list(StaleDay.objects.filter(stage=STAGE.name, day__range=days))
        with stale.working_on(*marks):
            buckets = _invert(month, DayKeywords.objects.filter(day__range=days))
            with transaction.atomic():
                Postings.objects.filter(month=month).delete()
                Postings.objects.bulk_create(buckets, batch_size=16)
                for mark in marks:
                    mark.finish()
        yield len(marks)


def in_use() -> np.ndarray:
    """The keywords that some article holds, with repeats. New stop words and aliases are not."""
    stale_days = StaleDay.objects.filter(stage=STAGE.name).values("day")
    unsettled = DayKeywords.objects.filter(day__in=stale_days).values_list("held", flat=True)
    # In this order, a day that is settled meanwhile is read twice rather than never.
    parts = [np.unique(held.values) for held in unsettled.iterator(chunk_size=20)]
    parts += Postings.objects.values_list("keywords", flat=True)
    held = np.concatenate([np.zeros(0, np.int32), *parts])
    return held[~np.isin(held, _superseded(), kind="table")]


def _superseded() -> np.ndarray:
    """The keywords that are now stop words or aliases. Expired articles may still hold them."""
    stop_words = StopWord.objects.exclude(kind=Stop.GENERIC).values("key")
    lasting = Alias.objects.filter(first=None, last=None).values_list("key", "keyword")
    aliases = [key for key, keyword in lasting if key != keyword_key(keyword)]
    keywords = Keyword.objects.filter(Q(key__in=stop_words) | Q(key__in=aliases))
    return np.array(keywords.values_list("id", flat=True), np.int32)


def _settled() -> QuerySet[StaleDay]:
    # Yesterday and today change with every crawl; queries read stale days directly instead.
    return STAGE.due_days().filter(day__lt=clock.today() - timedelta(days=1))


def _invert(month: date, days: QuerySet[DayKeywords]) -> list[Postings]:
    found = list(days.order_by("day").values_list("articles", "held"))
    if not found:
        return []
    held = rows.concatenate([held for _, held in found])
    article_ids = np.concatenate([articles["id"] for articles, _ in found])
    # One sort of (keyword, article's place) pairs, packed into single integers.
    pairs = np.sort(held.values.astype(np.int64) << 32 | held.owners())
    keywords, counts = np.unique(pairs >> 32, return_counts=True)
    articles = rows.from_lengths(counts, article_ids[pairs & 0xFFFFFFFF])
    bucket_of = keywords % BUCKETS
    buckets = []
    for bucket in np.unique(bucket_of).tolist():
        chosen = np.flatnonzero(bucket_of == bucket)
        buckets.append(
            Postings(
                month=month,
                bucket=bucket,
                keywords=keywords[chosen],
                articles=articles.take(chosen),
            )
        )
    return buckets


STAGE = Stage(
    "postings", _("Indexing keywords"), run, waiting=backlog, reads=("keywords",), exact=True
)
