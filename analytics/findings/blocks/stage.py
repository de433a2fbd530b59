"""Keeps each written rule's matches true as articles arrive and rules change."""

from collections.abc import Iterator

import numpy as np
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext_lazy as _

from analytics.findings.blocks import matches as block_matches
from analytics.findings.bursts import stage as bursts
from analytics.models import ArticleWords, BlockChange, BlockRule, StaleDay, Unchecked
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage
from analytics.store import bulk

MOST_DAYS = 30
MOST_ARTICLES = 5000

_CHECKED = "DELETE FROM analytics_unchecked WHERE id IN ({values})"


def backlog() -> int:
    return _ready().count() + bursts.outdated_by_rules()


def run() -> Iterator[int]:
    while marks := _batch():
        days = [mark.day for mark in marks]
        unchecked = dict(Unchecked.objects.filter(day__in=days).values_list("id", "article"))
        # Asked again, since articles may have come between the marks and `unchecked`.
        if _ready().filter(day__in=days).count() < len(days):
            continue
        rules = list(_written())
        with stale.working_on(*marks):
            matches = block_matches.on_days(rules, days, list(unchecked.values()))
            with transaction.atomic():
                _take_turn()
                if set(_written().values_list("id", "changed")) != {
                    (r.pk, r.changed) for r in rules
                }:
                    continue
                for rule in rules:
                    if not np.array_equal(rule.articles, matches[rule.pk]):
                        BlockRule.objects.filter(pk=rule.pk).update(articles=matches[rule.pk])
                bulk.execute(_CHECKED, [(row,) for row in unchecked])
                for mark in marks:
                    mark.finish()
        yield len(marks)
    if bursts.outdated_by_rules():  # the one stored figure; it cannot wait for the night
        yield from bursts.run()


@transaction.atomic
def put(rule: BlockRule, who: str) -> BlockRule:
    """Adds or changes a rule. It holds for the whole archive from the moment this commits."""
    _take_turn()
    before = BlockRule.objects.filter(pk=rule.pk).first()
    rule.articles = block_matches.in_archive(rule)
    if before and (before.kind, before.text, before.place) == (rule.kind, rule.text, rule.place):
        # What it matched in text that has since expired cannot be found again.
        rule.articles = np.union1d(rule.articles, before.articles)
    rule.save()
    action = BlockChange.Action.CHANGED if before else BlockChange.Action.ADDED
    BlockChange.objects.create(
        who=who, action=action, rule=str(rule), before=str(before or ""), reason=rule.reason
    )
    return rule


@transaction.atomic
def always(rule: BlockRule, who: str) -> BlockRule:
    """Like `put`, but a rule that says the opposite of the same thing is turned round."""
    twin = next(iter(block_matches.twins(rule)), None)
    if twin is None:
        return put(rule, who)
    if twin.allows == rule.allows:
        return twin
    twin.allows, twin.reason = rule.allows, rule.reason
    return put(twin, who)


@transaction.atomic
def lift(rule: BlockRule, who: str) -> None:
    BlockChange.objects.create(
        who=who, action=BlockChange.Action.REMOVED, rule=str(rule), reason=rule.reason
    )
    rule.delete()


def _take_turn() -> None:
    """Waits for the running batch, so that it and a new rule cannot miss each other."""
    bulk.take_turn("blocks")


def _written() -> QuerySet[BlockRule]:
    return BlockRule.objects.filter(kind__in=BlockRule.WRITTEN)


def _ready() -> QuerySet[StaleDay]:
    """The days that every stage which a rule may judge by is through with."""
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
    reads=("keywords",),
    needs=("search", "labels", "stories", "mixtures"),
)
