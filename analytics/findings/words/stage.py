"""Segments each new or edited article, once."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.models.days import filing_day
from analytics.models.words import SENTENCE_END
from analytics.pipeline import bad_articles, stale
from analytics.pipeline.stages import Stage
from analytics.store import bulk
from analytics.store.vocabulary import Vocabulary
from crawler.models import Article

if TYPE_CHECKING:
    from analytics.text.segmentation import Segmented

BATCH = 1000
# Threads, because a Celery worker's children may not fork. Past eight, the database is the limit.
THREADS = min(os.cpu_count() or 1, 8)

_SAVE = """
    INSERT INTO analytics_articlewords (article_id, day, title_end, lead_end, ids) VALUES {values}
    ON CONFLICT (article_id) DO UPDATE SET day = excluded.day, title_end = excluded.title_end,
        lead_end = excluded.lead_end, ids = excluded.ids, indexed = FALSE
"""
_HOLD_BACK = "INSERT INTO analytics_unchecked (article, day) VALUES {values}"
_CLEAR_FLAG = "UPDATE crawler_article SET changed = FALSE WHERE id IN ({values})"


class Pending(NamedTuple):
    id: int
    revision: int
    day: date | None
    title: str
    description: str
    body: str


class Record(NamedTuple):
    """A row of `ArticleWords`."""

    article_id: int
    day: date
    title_end: int
    lead_end: int
    ids: bytes


def backlog() -> int:
    return Article.objects.filter(changed=True).count()


def run() -> Iterator[int]:
    vocabulary = Vocabulary()
    with ThreadPoolExecutor(THREADS) as pool:
        while days := _newest_free_days():
            with stale.claim(STAGE, days) as won:
                pending = _newest(won)
                batches = [pending[n : n + BATCH] for n in range(0, len(pending), BATCH)]
                saved = 0
                for batch, work in [(batch, pool.submit(_segment, batch)) for batch in batches]:
                    if not work.exception():
                        done = _save(batch, _records(batch, work.result(), vocabulary))
                    elif not (done := bad_articles.set_aside(STAGE, [r.id for r in batch])):
                        work.result()  # raises what no article is to blame for
                    saved += done
                    yield done
            if pending and not saved:
                return  # all of them are being edited; the next run takes them


def _newest_free_days() -> set[date | None]:
    """The days of the next articles that no other worker has. None stands for the undated."""
    claimed, limit = stale.claimed(STAGE), BATCH * THREADS
    waiting = Article.objects.filter(changed=True).values_list("day", flat=True)
    dated = waiting.filter(day__isnull=False).exclude(day__in=claimed - {None})
    days = list(dated.order_by("-day")[:limit])
    if len(days) < limit and None not in claimed:
        days += waiting.filter(day__isnull=True)[:1]
    return set(days)


def _newest(days: set[date | None]) -> list[Pending]:
    limit = BATCH * THREADS
    waiting = Article.objects.filter(changed=True).values_list(*Pending._fields)
    found = list(waiting.filter(day__in=days - {None}).order_by("-day")[:limit])
    if None in days:
        found += waiting.filter(day__isnull=True)[: limit - len(found)]
    return [Pending(*article) for article in found]


def _segment(batch: Sequence[Pending]) -> "Segmented":
    """Segments the batch, as three texts for each article: title, lead and body."""
    from analytics.text.segmentation import segment_packed

    return segment_packed(
        [text for row in batch for text in (row.title, row.description, row.body)]
    )


def _records(
    batch: Sequence[Pending], segmented: "Segmented", vocabulary: Vocabulary
) -> list[Record]:
    ids = np.append(SENTENCE_END, vocabulary.ids(segmented.words)).astype("<i4")[segmented.numbers]
    offsets = segmented.offsets.tolist()
    records = []
    for place, article in enumerate(batch):
        start, title_end, lead_end, end = offsets[3 * place : 3 * place + 4]
        day, packed = filing_day(article.id, article.day), ids[start:end].tobytes()
        records.append(Record(article.id, day, title_end - start, lead_end - start, packed))
    return records


@transaction.atomic
def _save(batch: Sequence[Pending], records: list[Record]) -> int:
    """Saves the articles that are still as they were read. The others keep their flag."""
    read = {(article.id, article.revision) for article in batch}
    # Waiting for a row that an import holds could deadlock with it.
    locked = Article.objects.select_for_update(skip_locked=True, no_key=True, of=["self"])
    rows = locked.filter(id__in=[article.id for article in batch], changed=True)
    old_days = {
        article: day
        for article, revision, day in rows.values_list("id", "revision", "words__day")
        if (article, revision) in read
    }
    records = [record for record in records if record.article_id in old_days]
    bulk.execute(_SAVE, records)
    bulk.execute(_HOLD_BACK, [(record.article_id, record.day) for record in records])
    bulk.execute(_CLEAR_FLAG, [(article,) for article in old_days])
    edited = [record for record in records if old_days[record.article_id]]
    whole = {day for record in edited for day in (record.day, old_days[record.article_id])}
    STAGE.outdate_readers(whole)
    STAGE.outdate_readers({record.day for record in records} - whole, whole=False)
    return len(records)


def _trial(ids: list[int]) -> object:
    found = Article.objects.filter(id__in=ids).values_list(*Pending._fields)
    return _segment([Pending(*article) for article in found])


STAGE = Stage(
    "words",
    _("Splitting articles into words"),
    run,
    waiting=backlog,
    shared=True,
    trial=_trial,
    queued=lambda: (
        Article.objects.filter(changed=True).order_by("-day").values_list("id", flat=True)
    ),
)
