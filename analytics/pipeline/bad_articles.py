"""Finds the articles that make a stage raise, and leaves them out of the analysis.

Such an article stays stored but loses its words, from which every other finding derives. It is
tried again when it is edited, and by `analyze`.
"""

import logging
from collections.abc import Callable, Iterator
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet

from analytics.models import ArticleWords, StaleDay
from analytics.models.search import PackedMatches, Passage
from analytics.pipeline import stages
from analytics.pipeline.stages import Stage
from common import incidents, leases
from common.models import Incident
from crawler.models import Article

MOST_CULPRITS = 50  # when more of one batch raise, the stage itself is broken
CONTROLS = 5

Trial = Callable[[list[int]], object]

log = logging.getLogger(__name__)


def is_blameless(error: BaseException) -> bool:
    """Whether the work was cut off from outside, and only needs doing again."""
    return isinstance(error, leases.Lost) or bool(incidents.outage(error))


def set_aside_on_days(marks: list[StaleDay]) -> int:
    """Leaves out the bad articles of the days on which a stage failed. Returns how many."""
    suspects = ArticleWords.objects.filter(day__in=[mark.day for mark in marks])
    return set_aside(stages.declared()[marks[0].stage], list(suspects.values_list("pk", flat=True)))


def set_aside(stage: Stage, suspects: list[int]) -> int:
    """Leaves out the suspects that raise alone, unless all articles do. Returns how many."""
    if not (trial := stage.trial):
        return 0
    controls = [*suspects[:CONTROLS], *ArticleWords.objects.values_list("pk", flat=True)[:CONTROLS]]
    if not suspects or all(_error(trial, [article]) for article in controls):
        return 0
    culprits = dict(islice(_culprits(trial, suspects), MOST_CULPRITS + 1))
    if len(culprits) > MOST_CULPRITS:
        return 0
    for article, error in culprits.items():
        log.error(
            "Article %d made the %s stage fail, and is left out",
            article,
            stage.name,
            exc_info=error,
        )
        _leave_out(article, stage.name, error)
    return len(culprits)


def records() -> QuerySet[Incident]:
    return Incident.objects.filter(kind=Incident.Kind.ARTICLE_LEFT_OUT)


def left_out() -> QuerySet[Article]:
    ids = [int(item) for item in records().values_list("item", flat=True)]
    return Article.objects.filter(id__in=ids, words=None)


@transaction.atomic
def readmit() -> None:
    left_out().update(changed=True)
    records().delete()


def _culprits(trial: Trial, ids: list[int]) -> Iterator[tuple[int, Exception]]:
    if not (error := _error(trial, ids)):
        return
    if len(ids) == 1:
        yield ids[0], error
    else:
        yield from _culprits(trial, ids[: len(ids) // 2])
        yield from _culprits(trial, ids[len(ids) // 2 :])


def _error(trial: Trial, ids: list[int]) -> Exception | None:
    try:
        trial(ids)
    except Exception as error:
        if is_blameless(error):
            raise
        return error
    return None


@transaction.atomic
def _leave_out(article: int, stage: str, error: Exception) -> None:
    Article.objects.filter(id=article).update(changed=False)
    words = ArticleWords.objects.filter(pk=article)
    stages.declared()["words"].outdate_readers(words.values_list("day", flat=True))
    words.delete()
    Passage.objects.filter(article=article).delete()
    PackedMatches.forget([article])
    incidents.note(Incident.Kind.ARTICLE_LEFT_OUT, stage, article, incidents.describe(error))
