"""Empties the lead and body of articles older than the retention window, wherever they are kept.

What was found in them stays. No stage derives an expired article again: each carries over what it
stored for it. So a day is emptied only when every stage has finished with it.
"""

from collections.abc import Iterator
from datetime import date

import numpy as np
from django.db import connection, transaction
from django.db.models import F, Model, QuerySet
from django.utils.translation import gettext_lazy as _

from analytics.methods import rows
from analytics.methods.storylines import PAIRED_KEYWORDS, TITLE_KEYWORDS
from analytics.methods.tfidf import tfidf_order
from analytics.models import ArticleWords, DayKeywords, Passage, StageRecord, StaleDay
from analytics.models.days import UNDATED_PER_DAY, filing_day
from analytics.models.search import FIELD_MASK, TITLE, PackedMatches, compact_index
from analytics.pipeline import stages
from analytics.pipeline.stages import Stage
from analytics.store import bulk, table
from analytics.store.scope import Scope
from crawler import expiry
from crawler.models import Article

_KEEP_TITLES = """
    UPDATE analytics_articlewords SET ids = substr(ids, 1, 4 * title_end), lead_end = title_end
    WHERE article_id IN ({values})
"""


def backlog() -> int:
    return expiry.due().count()


def run() -> Iterator[int]:
    expiry.note_applied()
    learners = [name for name, stage in stages.declared().items() if stage.learns_from_text]
    if StageRecord.objects.filter(name__in=learners, failed__isnull=False).exists():
        return
    emptied = 0
    for day, articles in _days():
        done = _empty(day, articles)
        emptied += done
        yield done
    if emptied:
        yield from (0 for _batch in compact_index())


def _days() -> Iterator[tuple[date, QuerySet[Article]]]:
    """Each filing day's due articles. The window is read anew, so an admin can stop a long run."""
    for day in list(expiry.due().order_by("day").values_list("day", flat=True).distinct()):
        if day:
            yield day, expiry.due().filter(day=day)
    undated = expiry.due().filter(day=None).annotate(batch=F("id") / UNDATED_PER_DAY)
    for batch in list(undated.values_list("batch", flat=True).distinct()):
        first = batch * UNDATED_PER_DAY
        ids = (first, first + UNDATED_PER_DAY - 1)
        yield filing_day(first, None), expiry.due().filter(day=None, id__range=ids)


@transaction.atomic
def _empty(day: date, due: QuerySet[Article]) -> int:
    analysed = due.filter(changed=False).exclude(words__indexed=False)
    locked = analysed.select_for_update(skip_locked=True, no_key=True, of=["self"])
    ids = list(locked.values_list("id", flat=True))
    # Locked before the marks are read: the keywords stage may be saving this day.
    list(DayKeywords.objects.select_for_update().filter(day=day).values("day"))
    if not ids or StaleDay.objects.filter(day=day).exists():
        return 0
    for keywords in DayKeywords.objects.filter(day=day):
        _forget_order(keywords, ids)
    expiry.empty(ids)
    bulk.execute(_KEEP_TITLES, [(id,) for id in ids])
    passages = Passage.objects.filter(article__in=ids).alias(field=F("id").bitand(FIELD_MASK))
    passages.exclude(field=TITLE).delete()
    PackedMatches.forget(ids)
    if connection.vendor == "sqlite":
        _repack(Article, ids)
        _repack(ArticleWords, ids)
    return len(ids)


def _forget_order(day: DayKeywords, ids: list[int]) -> None:
    """Drops the order of these articles' keywords, since in order they are nearly the text."""
    expired = np.isin(day.articles["id"], ids)
    sequence, head, held = day.sequence, day.head, day.held
    day.sequence = rows.from_lengths(
        sequence.lengths() * ~expired, sequence.values[~expired[sequence.owners()]]
    )
    # Storylines need to know which came first, and those are mostly the title's, which stays.
    part = np.digitize(head.places(), [TITLE_KEYWORDS, PAIRED_KEYWORDS])
    by_id = np.lexsort((head.values * expired[head.owners()], part, head.owners()))
    day.head = head._replace(values=head.values[by_id])
    # The ranking by the day's idf breaks ties by this order, so it must stay true to that one.
    order = tfidf_order(held, day.counts, _categories(day))
    order = np.where(expired[held.owners()], order, np.arange(len(order)))
    day.held, day.counts = held._replace(values=held.values[order]), day.counts[order]
    day.save()


def _categories(day: DayKeywords) -> np.ndarray:
    visible = table.load(Scope.of_days(day.day, day.day))
    categories = np.full(len(day.articles), -1)
    categories[np.isin(day.articles["id"], visible.id)] = visible.category
    return categories


def _repack(model: type[Model], ids: list[int]) -> None:
    """Rewrites these rows, since SQLite frees a page when rows go but not when they shrink."""
    name, key = model._meta.db_table, model._meta.pk.column
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMP TABLE repacked AS SELECT * FROM {name} LIMIT 0")
        chosen = f"FROM {name} WHERE {key} IN ({{values}})"
        bulk.execute(f"INSERT INTO repacked SELECT * {chosen}", [(id,) for id in ids])
        cursor.execute(f"DELETE FROM {name} WHERE {key} IN (SELECT {key} FROM repacked)")
        cursor.execute(f"INSERT INTO {name} SELECT * FROM repacked ORDER BY {key}")
        cursor.execute("DROP TABLE repacked")


STAGE = Stage(
    "retention", _("Emptying old articles"), run, waiting=backlog, needs_all=True, nightly=True
)
