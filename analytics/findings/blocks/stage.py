"""Keeps each written rule's matches true as articles arrive and rules change."""

from collections.abc import Iterator

import numpy as np
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext_lazy as _

from analytics.findings.blocks import matches
from analytics.findings.bursts import stage as bursts_stage
from analytics.models import ArticleWords, BlockRule, StaleDay, Unchecked
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage
from analytics.store import block_kinds, bulk

MOST_DAYS = 30
MOST_ARTICLES = 5000

_CHECKED = "DELETE FROM analytics_unchecked WHERE id IN ({values})"


def backlog() -> int:
    return _ready().count() + bursts_stage.outdated_by_rules()


def run() -> Iterator[int]:
    while marks := _batch():
        days = [mark.day for mark in marks]
        unchecked = list(Unchecked.objects.filter(day__in=days).values_list("id"))
        # Asked again, since articles may have come between the marks and `unchecked`.
        if _ready().filter(day__in=days).count() < len(days):
            continue
        rules = list(_written())
        with stale.working_on(*marks):
            matched = matches.on_days(rules, days)
            with transaction.atomic():
                take_turn()
                if set(_written().values_list("id", "changed")) != {
                    (r.pk, r.changed) for r in rules
                }:
                    continue
                for rule in rules:
                    if not np.array_equal(rule.articles, matched[rule.pk]):
                        BlockRule.objects.filter(pk=rule.pk).update(articles=matched[rule.pk])
                bulk.execute(_CHECKED, unchecked)
                for mark in marks:
                    mark.finish()
        yield len(marks)
    if bursts_stage.outdated_by_rules():  # the one stored figure; it cannot wait for the night
        yield from bursts_stage.run()


def take_turn() -> None:
    """Waits for the running batch, so that it and a new rule cannot miss each other."""
    bulk.take_turn("blocks")


def _written() -> QuerySet[BlockRule]:
    return BlockRule.objects.filter(kind__in=block_kinds.written())


def _ready() -> QuerySet[StaleDay]:
    """The stale days that every stage on which a rule may depend has finished."""
    unindexed = ArticleWords.objects.filter(indexed=False).values("day")
    return STAGE.due_days().exclude(day__in=unindexed)


def _batch() -> list[StaleDay]:
    """The latest days that are ready."""
    marks = list(_ready().order_by("-day")[:MOST_DAYS])
    if marks and marks[0].failures:
        return marks[:1]  # alone, in case it is the one to blame
    waiting = Unchecked.objects.filter(day__in=[mark.day for mark in marks])
    sizes = dict(waiting.values_list("day").annotate(Count("id")))
    so_far = np.cumsum([sizes.get(mark.day, 0) for mark in marks])
    return marks[: so_far.searchsorted(MOST_ARTICLES) + 1]


STAGE = Stage(
    "blocks",
    _("Trying blocking rules"),
    run,
    waiting=backlog,
    reads=("names", "keywords"),
    exact=True,
    needs=tuple(kind.stage for kind in block_kinds.declared().values() if kind.stage),
)
