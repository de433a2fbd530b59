"""Puts each new or edited article in the full-text index."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from analytics.models import ArticleWords
from analytics.models.search import PackedMatches, passage_rows
from analytics.pipeline import bad_articles
from analytics.pipeline.stages import Stage
from analytics.store import bulk
from crawler.models import Article

BATCH = 500

_REMOVE = "DELETE FROM analytics_passage WHERE article_id IN ({values})"
_ADD = "INSERT INTO analytics_passage (id, article_id, tokens) VALUES {values}"
_MARK = "UPDATE analytics_articlewords SET indexed = TRUE WHERE article_id IN ({values})"


def _waiting() -> QuerySet[ArticleWords, int]:
    unindexed = ArticleWords.objects.filter(indexed=False)
    return unindexed.order_by("-day").values_list("article_id", flat=True)


def backlog() -> int:
    return _waiting().count()


def run() -> Iterator[int]:
    while ids := list(_waiting()[:BATCH]):
        try:
            done = _save(_read(ids))
        except Exception as error:
            if bad_articles.is_blameless(error) or not (done := bad_articles.set_aside(STAGE, ids)):
                raise
        if not done:
            return  # all of them are being edited; the next run takes them
        yield done


def _read(ids: list[int]) -> dict[tuple[int, int], list[tuple[int, int, str]]]:
    """The index rows of each article, by its id and revision."""
    articles = Article.objects.filter(id__in=ids)
    texts = articles.values_list("id", "revision", "title", "description", "body")
    return {(id, revision): passage_rows(id, *text) for id, revision, *text in texts}


@transaction.atomic
def _save(read: dict[tuple[int, int], list[tuple[int, int, str]]]) -> int:
    """Saves the articles that are still at the revision that was read."""
    locked = Article.objects.select_for_update(skip_locked=True, no_key=True)
    present = locked.filter(id__in=[id for id, _ in read]).values_list("id", "revision")
    unchanged = sorted(read.keys() & set(present))
    ids = [(id,) for id, _ in unchanged]
    bulk.execute(_REMOVE, ids)
    bulk.execute(_ADD, [row for article in unchanged for row in read[article]])
    bulk.execute(_MARK, ids)
    PackedMatches.forget(id for id, _ in unchanged)
    return len(ids)


STAGE = Stage(
    "search",
    _("Indexing for search"),
    run,
    waiting=backlog,
    needs=("words",),
    aside=True,
    trial=_read,
    queued=_waiting,
)
