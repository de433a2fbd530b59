"""Which of a table's articles hold a keyword anywhere in their text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

import numpy as np

from analytics.models import DayKeywords, Postings, StaleDay
from analytics.models.postings import BUCKETS
from analytics.queries.table import ArticleTable

Found = Iterator[tuple[int, np.ndarray]]  # a keyword, and ids of articles that hold it


def holding(table: ArticleTable, keyword_id: int) -> np.ndarray:
    """A mask over the table."""
    mask = np.zeros(len(table), bool)
    mask[holders(table, [keyword_id])[keyword_id]] = True
    return mask


def holders(table: ArticleTable, keyword_ids: Iterable[int]) -> dict[int, np.ndarray]:
    """For each keyword, the positions of its articles in the table, ascending."""
    parts = {keyword: [np.empty(0, np.int32)] for keyword in keyword_ids}
    if len(table):
        span = table.date_of(table.day[0]), table.date_of(table.day[-1])
        marks = StaleDay.objects.filter(stage="postings", day__range=span)
        stale_days = list(marks.values_list("day", flat=True))
        is_stale = np.isin(table.day, [(day - table.first_day).days for day in stale_days])
        for answers_for, found in (
            (~is_stale, _from_months(span, list(parts))),
            (is_stale, _from_days(stale_days, list(parts))),
        ):
            # The last entry stands for every id beyond the table's.
            position_of = np.full(table.id.max() + 2, -1, np.int32)
            position_of[table.id[answers_for]] = np.flatnonzero(answers_for)
            for keyword, article_ids in found:
                positions = position_of.take(article_ids, mode="clip")
                parts[keyword].append(positions[positions >= 0])
    return {keyword: _distinct(np.concatenate(found)) for keyword, found in parts.items()}


def _distinct(positions: np.ndarray) -> np.ndarray:
    """`np.unique` hashes, which takes several times as long as this sort."""
    positions = np.sort(positions)
    return np.delete(positions, np.flatnonzero(positions[1:] == positions[:-1]))


def _from_months(span: tuple[date, date], keyword_ids: list[int]) -> Found:
    wanted = defaultdict(list)
    for keyword in keyword_ids:
        wanted[keyword % BUCKETS].append(keyword)
    stored = Postings.objects.filter(
        bucket__in=wanted, month__range=(span[0].replace(day=1), span[1])
    )
    for bucket, keywords, articles in stored.values_list("bucket", "keywords", "articles"):
        for keyword in wanted[bucket]:
            place = keywords.searchsorted(keyword)
            if place < len(keywords) and keywords[place] == keyword:
                yield keyword, articles.row(place)


def _from_days(days: list[date], keyword_ids: list[int]) -> Found:
    stored = DayKeywords.objects.filter(day__in=days).values_list("articles", "held")
    for articles, held in stored.iterator(chunk_size=20):
        hits = np.flatnonzero(np.isin(held.values, keyword_ids))
        owners = articles["id"][held.offsets.searchsorted(hits, side="right") - 1]
        for keyword in np.unique(held.values[hits]).tolist():
            yield keyword, owners[held.values[hits] == keyword]
