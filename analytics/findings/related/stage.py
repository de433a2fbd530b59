"""Teaches the word vectors, of all news and of each category, the articles they have not read."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords import postings_stage
from analytics.findings.keywords import stage as keywords_stage
from analytics.findings.related.models import VectorSettings, WordVectors
from analytics.findings.words.stage import THREADS
from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.methods.word_vectors import skipgram
from analytics.methods.word_vectors.settings import PRESETS
from analytics.models import DayKeywords
from analytics.pipeline import article_counts
from analytics.pipeline.stages import Stage
from analytics.store import table
from crawler.models import Section

BATCH_WORDS = 5_000_000

Unread = dict[int | None, np.ndarray]  # article ids by category; None stands for all news


class Batch(NamedTuple):
    ids: np.ndarray
    texts: Rows


def backlog() -> int:
    all_news = WordVectors.objects.filter(category=None, preset=VectorSettings.load().preset)
    read = all_news.values_list("article_count", flat=True).first() or 0
    return max(article_counts.with_keywords() - read, 0)


def run() -> Iterator[int]:
    preset = VectorSettings.load().preset
    unread, days, ids = _waiting(preset)
    with ThreadPoolExecutor(THREADS) as pool:
        for batch in _batches(days, ids):
            lessons = {
                category: Batch(batch.ids[chosen], batch.texts.take(chosen))
                for category, wanted in unread.items()
                if len(chosen := np.flatnonzero(np.isin(batch.ids, wanted)))
            }
            all_news = _stored(None, preset)
            if None in lessons:
                _teach(all_news, lessons.pop(None), None).save()
            overall = all_news.unpacked()
            taught = [
                pool.submit(_teach, _stored(category, preset), lesson, overall)
                for category, lesson in lessons.items()
            ]
            for vectors in taught:
                vectors.result().save()
            yield len(batch.ids)
    if len(retired := _retired()):
        # That of all news goes last, as it is the one that shows this work to be waiting.
        order = F("category").asc(nulls_last=True)
        # One at a time, and not by an open cursor: SQLite refuses a write from an older read.
        ids_in_order = list(WordVectors.objects.order_by(order).values_list("id", flat=True))
        for stored in (v for id in ids_in_order for v in WordVectors.objects.filter(id=id)):
            stored.pack(skipgram.without(stored.unpacked(), retired))
            stored.save()
        yield len(retired)


def _retired() -> np.ndarray:
    """Keywords with a vector that no article holds any more: new stop words and aliases."""
    known = WordVectors.objects.filter(category=None).values_list("keywords", flat=True).first()
    if known is None or keywords_stage.STAGE.backlog():
        return np.zeros(0, np.int32)
    return known[~np.isin(known, postings_stage.in_use())]


def _waiting(preset: str) -> tuple[Unread, list[date], np.ndarray]:
    """What each model has not read, and the days and ids of all those articles."""
    articles = table.unmasked()
    ids, section_of = articles.id, articles.pick(articles.columns.section)
    sections = defaultdict(list)
    for section, owner in Section.objects.exclude(category=None).values_list("id", "category"):
        sections[owner].append(section)
    stored_models = WordVectors.objects.filter(preset=preset)
    read: dict[int | None, Any] = dict(stored_models.values_list("category", "articles"))

    unread: Unread = {}
    waits = np.zeros(len(ids), bool)
    for category in [None, *sections]:
        members = np.flatnonzero(np.isin(section_of, sections[category]) if category else ids)
        members = members[~np.isin(ids[members], read.get(category, []))]
        unread[category], waits[members] = ids[members], True
    return unread, [*map(articles.date_of, np.unique(articles.day[waits]))], ids[waits]


def _batches(days: list[date], wanted: np.ndarray) -> Iterator[Batch]:
    """Yields the texts with days shuffled, so the vectors do not lean to the last months."""
    parts: list[Batch] = []
    words, wanted = 0, np.sort(wanted)
    for count, place in enumerate(np.random.default_rng(0).permutation(len(days)), 1):
        stored = DayKeywords.objects.filter(day=days[place])
        for articles, texts in stored.values_list("articles", "sequence"):
            ids = articles["id"]
            chosen = np.flatnonzero(wanted.take(wanted.searchsorted(ids), mode="clip") == ids)
            parts.append(Batch(ids[chosen], texts.take(chosen)))
            words += len(parts[-1].texts.values)
        if parts and (words >= BATCH_WORDS or count == len(days)):
            all_ids = np.concatenate([part.ids for part in parts])
            yield Batch(all_ids, rows.concatenate([part.texts for part in parts]))
            parts, words = [], 0


def _stored(category: int | None, preset: str) -> WordVectors:
    """The stored vectors, or empty ones if the preset changed. The old serve until saved over."""
    found = WordVectors.objects.filter(category=category).first()
    if found and found.preset == preset:
        return found
    return WordVectors(
        pk=found.pk if found else None,
        category_id=category,
        preset=preset,
        articles=np.zeros(0, np.int32),
        **skipgram.empty(PRESETS[preset])._asdict(),
    )


def _teach(stored: WordVectors, lesson: Batch, overall: skipgram.Model | None) -> WordVectors:
    from analytics.methods.word_vectors.neighbours import stability

    before, settings = stored.unpacked(), PRESETS[stored.preset]
    after = skipgram.update(before, lesson.texts, settings, stored.version, overall)
    stored.pack(after)
    stored.articles = np.append(stored.articles, lesson.ids)
    stored.article_count = len(stored.articles)
    stored.stability = stability(before, after)
    stored.version += 1
    return stored


STAGE = Stage(
    "related",
    _("Learning related words"),
    run,
    waiting=backlog,
    needs=("postings",),
    nightly=True,
    learns_from_text=True,
)
