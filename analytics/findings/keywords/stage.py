"""Derives each stale day's keywords from its articles' words. The expired keep theirs."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords import inputs
from analytics.methods import rows
from analytics.methods.keywords.extraction import Extracted, Extractor
from analytics.methods.keywords.spellings import Spelling
from analytics.methods.rows import Rows
from analytics.models import ArticleWords, DayKeywords, Keyword, StaleDay
from analytics.models.keywords import ARTICLE_COLUMNS, TOP_KEYWORDS
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage
from analytics.store import bulk
from analytics.store.vocabulary import Vocabulary
from common import clock

if TYPE_CHECKING:
    from analytics.methods.keywords.occurrences import Finder

RECENT_DAYS = 42  # a trend's baseline must know a new phrase, or the phrase would seem to rise

_DETAILS = ("article__published", "article__time_known", "article__section_id")
_KINDS = ("head", "top", "held", "sequence")
_TABLE = Keyword._meta.db_table
_SELECT = f'SELECT "key", id, text, is_name, support FROM {_TABLE} WHERE "key" IN ({{values}})'
_SAVE = f"""
    INSERT INTO {_TABLE} ("key", text, is_name, support) VALUES {{values}} ON CONFLICT ("key")
    DO UPDATE SET text = excluded.text, is_name = excluded.is_name, support = excluded.support
    WHERE excluded.support >= {_TABLE}.support
"""


def run() -> Iterator[int]:
    # This brings in numba, which the web process does without.
    from analytics.methods.keywords.occurrences import Finder

    vocabulary, ids = Vocabulary(), KeywordIds()
    finder, version = Finder(vocabulary.texts), None
    for mark in stale.days(STAGE):
        with stale.working_on(mark):
            # Checked after the mark is read: whatever caused the mark is then surely seen.
            if version != (version := inputs.version()):
                lexicon, rules = inputs.load_lexicon(), inputs.load_rules()
                extractor = Extractor(vocabulary.texts, lexicon, rules)
            while not _renew(mark, version.lexicon, extractor, finder, ids):
                pass
        yield 1


def recent_days() -> list[date]:
    """The days that follow each new phrase and each joined name at once."""
    days = DayKeywords.objects.order_by("-day").values_list("day", flat=True)
    return list(days[:RECENT_DAYS])


def _renew(
    mark: StaleDay, lexicon: int, extractor: Extractor, finder: "Finder", ids: "KeywordIds"
) -> bool:
    """Derives and saves a day. If articles expired meanwhile, saves nothing and gives False."""
    of_day = ArticleWords.objects.filter(day=mark.day).order_by("pk")
    found = list(of_day.values_list(*inputs.WORD_COLUMNS, *_DETAILS, "article__expired"))
    articles = np.array([_columns(*row[3:-1]) for row in found], ARTICLE_COLUMNS)
    expired = np.array([row[-1] for row in found], bool)
    stored = DayKeywords.objects.filter(day=mark.day)
    names = inputs.name_checksums(mark.day, articles["id"])
    before = stored.first() if expired.any() or not mark.whole else None
    settled = expired.copy()
    if before and not mark.whole:
        settled |= _has_same_names(before, articles["id"], names)
    if before and not mark.whole and before.lexicon != lexicon:
        touched = finder.find(inputs.words_of(found), inputs.changes_since(before.lexicon)).article
        settled[touched] = expired[touched]
    kept = settled & np.isin(articles["id"], before.articles["id"] if before else [])
    has_same_articles = before is not None and np.array_equal(articles, before.articles)
    if has_same_articles and kept.all():
        with transaction.atomic():
            stored.update(lexicon=lexicon)
            mark.finish()
        return True

    derived = _extract(list(compress(found, ~kept)), extractor, ids)
    if before:
        places = np.cumsum(~kept) - 1
        places[kept] = (~kept).sum() + before.articles["id"].searchsorted(articles["id"][kept])
        derived = {
            name: rows.concatenate([derived[name], carried]).take(places)
            for name, carried in _rows_of(before).items()
        }
    counts = derived.pop("counts").values
    with transaction.atomic():
        stored.delete()
        if of_day.filter(article__expired=True).count() > expired.sum():
            transaction.set_rollback(True)
            return False
        if found:
            stored.create(
                day=mark.day,
                lexicon=lexicon,
                articles=articles,
                names=names,
                counts=counts,
                **derived,
            )
        if has_same_articles and not mark.whole:
            STAGE.outdate_exact_readers([mark.day])
        else:
            STAGE.outdate_readers([mark.day])
        mark.finish()
    return True


def _has_same_names(before: DayKeywords, articles: np.ndarray, names: np.ndarray) -> np.ndarray:
    if not len(before.names):
        return np.zeros(len(articles), bool)
    return before.names.take(before.articles["id"].searchsorted(articles), mode="clip") == names


def keep_only(day: DayKeywords, places: np.ndarray) -> None:
    """Drops the day's other articles, without deriving anything again."""
    if not len(places):
        day.delete()
        return
    kept = {name: every.take(places) for name, every in _rows_of(day).items()}
    counts = kept.pop("counts").values
    stored = DayKeywords.objects.filter(day=day.day)
    names = day.names[places] if len(day.names) else day.names
    stored.update(articles=day.articles[places], names=names, counts=counts, **kept)


def _extract(found: list[tuple], extractor: Extractor, ids: "KeywordIds") -> dict[str, Rows]:
    if not found:
        return dict.fromkeys([*_KINDS, "counts"], rows.from_lists([]))
    extracted = extractor.extract(inputs.as_articles(found), TOP_KEYWORDS)
    id_of, local = ids.of(extracted.keywords), _rows_of(extracted)
    return local | {kind: local[kind]._replace(values=id_of[local[kind].values]) for kind in _KINDS}


def _rows_of(day: DayKeywords | Extracted) -> dict[str, Rows]:
    counts = day.held._replace(values=day.counts)
    return {kind: getattr(day, kind) for kind in _KINDS} | {"counts": counts}


def _columns(
    source: int, _day: date, id: int, published: datetime | None, timed: bool, section: int | None
) -> tuple[int, int, int, int]:
    second = _second(published) if published and timed else -1
    return id, second, source, section or 0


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
            bulk.execute(_SAVE, list(changed.values()))
        added = [key for key in changed if key not in self._ids]
        self._ids.update(row[:2] for row in bulk.select(_SELECT, added))
        self._saved.update(keywords)


def _trial(ids: list[int]) -> object:
    extractor = Extractor(Vocabulary().texts, inputs.load_lexicon(), inputs.load_rules())
    return extractor.extract(inputs.articles_among(ids), TOP_KEYWORDS)


STAGE = Stage(
    "keywords",
    _("Choosing keywords"),
    run,
    reads=("words",),
    needs=("mentions", "names", "phrases"),
    shared=True,
    waits_for_archive=True,
    trial=_trial,
)
