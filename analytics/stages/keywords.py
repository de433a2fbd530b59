"""Derives each stale day's keywords from its articles' words."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime

import numpy as np
from django.db import transaction

from analytics.methods.keywords.extraction import Extractor
from analytics.methods.keywords.spellings import Spelling
from analytics.methods.rows import Rows
from analytics.models import ArticleWords, DayKeywords, Keyword, StaleDay
from analytics.models.keywords import ARTICLE_COLUMNS, TOP_KEYWORDS
from analytics.stages import bulk, keyword_inputs, stale
from analytics.stages.vocabulary import Vocabulary
from crawler import clock

_DETAILS = ("pk", "article__published", "article__time_known", "article__section_id")
_TABLE = Keyword._meta.db_table
_SELECT = f'SELECT "key", id, text, is_name, support FROM {_TABLE} WHERE "key" IN ({{values}})'
_SAVE = f"""
    INSERT INTO {_TABLE} ("key", text, is_name, support) VALUES {{values}} ON CONFLICT ("key")
    DO UPDATE SET text = excluded.text, is_name = excluded.is_name, support = excluded.support
    WHERE excluded.support >= {_TABLE}.support
"""


def backlog() -> int:
    return stale.count("keywords")


def run() -> Iterator[int]:
    vocabulary, ids = Vocabulary(), KeywordIds()
    version = None
    for mark in stale.days("keywords"):
        # Checked after the mark is read: whatever caused the mark is then surely seen.
        if version != (version := keyword_inputs.version()):
            lexicon, rules = keyword_inputs.load_lexicon(), keyword_inputs.load_rules()
            extractor = Extractor(vocabulary.texts, lexicon, rules)
        derived = _derive(mark.day, extractor, ids)
        with transaction.atomic():
            DayKeywords.objects.filter(day=mark.day).delete()
            if derived:
                derived.lexicon = version.lexicon
                derived.save(force_insert=True)
            StaleDay.add(["postings", "mixtures", "blocks", "topics"], [mark.day])
            mark.finish()
        yield 1


def _derive(day: date, extractor: Extractor, ids: "KeywordIds") -> DayKeywords | None:
    of_day = ArticleWords.objects.filter(day=day).order_by("pk")
    found = list(of_day.values_list(*keyword_inputs.WORD_COLUMNS, *_DETAILS))
    if not found:
        return None
    extracted = extractor.extract(keyword_inputs.as_articles(found), TOP_KEYWORDS)
    id_of = ids.of(extracted.keywords)
    columns = [
        (article, _second(published) if published and timed else -1, source, section or 0)
        for *_, source, _, article, published, timed, section in found
    ]

    def stored(rows: Rows) -> Rows:
        return rows._replace(values=id_of[rows.values])

    return DayKeywords(
        day=day,
        articles=np.array(columns, ARTICLE_COLUMNS),
        head=stored(extracted.head),
        top=stored(extracted.top),
        held=stored(extracted.held),
        counts=extracted.counts,
        sequence=stored(extracted.sequence),
    )


def _second(published: datetime) -> int:
    return int((published - clock.start_of(clock.day_of(published))).total_seconds())


class KeywordIds:
    """Adds new keywords, and respells one when another spelling has better support."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._saved: dict[str, Spelling] = {}

    def of(self, keywords: Sequence[Spelling]) -> np.ndarray:
        saved = self._saved
        unsaved = {new.key: new for new in keywords if saved.get(new.key) is not new}
        if unsaved:
            self._save(unsaved)
        return np.array([self._ids[keyword.key] for keyword in keywords], np.int32)

    def _save(self, keywords: dict[str, Spelling]) -> None:
        changed = dict(keywords)
        for key, id_, text, is_name, support in bulk.select(_SELECT, list(keywords)):
            self._ids[key] = id_
            new = keywords[key]
            same = (new.text, new.is_name) == (text, is_name)
            if new.support < support or (same and new.support == support):
                del changed[key]
        with transaction.atomic():
            bulk.take_turn("keyword ids")
            bulk.execute(_SAVE, [new[:4] for new in changed.values()])
        added = [key for key in changed if key not in self._ids]
        self._ids.update(row[:2] for row in bulk.select(_SELECT, added))
        self._saved.update(keywords)
