"""Tags each stale day's articles. The expired keep what was found in their whole text."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.findings.names.ids import Ids
from analytics.findings.names.models import MENTION_COLUMNS, DayMentions
from analytics.methods import rows
from analytics.models import ArticleWords, StaleDay
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage
from analytics.store.vocabulary import Vocabulary

if TYPE_CHECKING:
    from analytics.methods.names.reading import Mentions, Reader

WORDS_AT_ONCE = 100_000  # the tagger needs about 1 KB for each


def run() -> Iterator[int]:
    reader, ids = None, Ids()
    for mark in stale.days(STAGE):
        with stale.working_on(mark):
            reader = reader or _reader()
            _renew(mark, reader, ids)
        yield 1


def _reader() -> "Reader":
    from analytics.methods.names.reading import Reader

    return Reader(Vocabulary().texts)


def _renew(mark: StaleDay, reader: "Reader", ids: Ids) -> None:
    of_day = ArticleWords.objects.filter(day=mark.day).order_by("pk")
    found = list(of_day.values_list("pk", "ids", "article__expired"))
    stored = DayMentions.objects.filter(day=mark.day)
    settled = {article for article, _words, expired in found if expired or not mark.whole}
    parts, kept = [np.zeros(0, MENTION_COLUMNS)], set()
    if settled and (before := stored.first()):
        kept = settled.intersection(before.articles.tolist())
        parts.append(before.mentions[np.isin(before.mentions["article"], list(kept))])
    for batch in _batches([row for row in found if row[0] not in kept]):
        read = _read(reader, [row[1] for row in batch])
        parts.append(_records([row[0] for row in batch], read, ids))
    mentions = np.concatenate(parts)
    with transaction.atomic():
        stored.delete()
        if found:
            mentions = mentions[mentions["article"].argsort(kind="stable")]
            stored.create(day=mark.day, articles=[row[0] for row in found], mentions=mentions)
        STAGE.outdate_readers([mark.day], whole=mark.whole)
        mark.finish()


def _batches(found: list[tuple]) -> Iterator[list[tuple]]:
    start = size = 0
    for end, row in enumerate(found, start=1):
        size += len(row[1])
        if size >= WORDS_AT_ONCE or end == len(found):
            yield found[start:end]
            start, size = end, 0


def _read(reader: "Reader", words: Sequence[np.ndarray]) -> "Mentions":
    return reader.read(rows.from_lengths(list(map(len, words)), np.concatenate(words)))


def _records(articles: list[int], read: "Mentions", ids: Ids) -> np.ndarray:
    records = np.zeros(len(read.start), MENTION_COLUMNS)
    records["article"] = np.repeat(articles, np.diff(read.offsets))
    records["start"], records["end"] = read.start, read.end
    records["written"], records["fullest"] = np.split(
        ids.of_spellings(read.written + read.fullest), 2
    )
    return records


def _trial(ids: list[int]) -> object:
    words = list(ArticleWords.objects.filter(pk__in=ids).values_list("ids", flat=True))
    return words and _read(_reader(), words)


STAGE = Stage("mentions", _("Finding names"), run, reads=("words",), shared=True, trial=_trial)
