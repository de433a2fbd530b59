"""Learns the lexicon from a sample of the archive, and finds the days that an edit touches."""

import random
from collections.abc import Iterator
from datetime import date

import numpy as np
from django.db import transaction
from django.db.models import Min
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords import inputs
from analytics.findings.keywords import stage as keywords_stage
from analytics.findings.words import stage as words_stage
from analytics.methods.keywords import learning
from analytics.methods.keywords.lexicon import Lexicon
from analytics.methods.keywords.reading import Articles
from analytics.methods.keywords.spellings import BY_RULE
from analytics.models import ArticleWords, DayKeywords, Keyword, LearnedLexicon, RuleChange
from analytics.models.keywords import CHANGE_COLUMNS
from analytics.pipeline import article_counts
from analytics.pipeline.stages import Stage
from analytics.store.vocabulary import Vocabulary
from analytics.text.keyword_keys import keyword_key, letters
from common import clock
from crawler.models import Article

SAMPLE_WORDS = 5_000_000
SAMPLE_ARTICLES_A_DAY = 2000
NEWEST_DAYS = 7  # always in the sample

WORDS_BACKLOG = 2000  # a longer one means that an import is under way

REBUILD_GROWTH = 1.5  # at one step, or bit by bit while the archive is small
SMALL_ARCHIVE = 10_000
CATCH_UP_WORDS = 2_500_000  # about so many are read again for the changes of one relearning
OLDER_DAYS = 30

DAYS_A_SEARCH = 20


def backlog() -> int:
    return RuleChange.objects.filter(done=False).count() + _is_time_to_learn()


def run() -> Iterator[int]:
    vocabulary = Vocabulary()
    _release_spellings()
    if _is_time_to_learn():
        _learn(vocabulary)
        yield 1
    yield from _mark_edited_days(vocabulary)


def _release_spellings() -> None:
    """Lets articles spell again the keywords whose alias or phrase has been deleted."""
    rules = inputs.load_rules()
    ruled = map(keyword_key, [*rules.phrases, *(alias.keyword for alias in rules.aliases)])
    Keyword.objects.filter(support=BY_RULE).exclude(key__in=list(ruled)).update(support=0)


def _is_time_to_learn() -> bool:
    if not Article.objects.filter(expired=False, words__isnull=False).exists():
        return False
    articles = article_counts.segmented()
    last = LearnedLexicon.objects.only("learned", "articles").order_by("id").last()
    if not last:
        return True
    due = article_counts.call_for_relearning(articles, last.articles, last.learned)
    return due and words_stage.backlog() < WORDS_BACKLOG


def _learn(vocabulary: Vocabulary) -> None:
    articles, days = article_counts.segmented(), _days()
    last = LearnedLexicon.objects.order_by("id").last()
    if last and _is_outgrown(last, articles):
        last = None
    found = _sample(days)
    sample = inputs.as_articles(found)
    lexicon = learning.learn(
        sample,
        [row[-1] for row in found],
        vocabulary.texts,
        inputs.load_rules(),
        Lexicon(phrases=last.phrases) if last else Lexicon(),
    )
    changes = np.zeros(0, CHANGE_COLUMNS)
    if last:
        lexicon, changes = _revise(last, lexicon, sample, vocabulary)
        # Older days catch up a few at a time, so that the daily cost stays the same.
        days = keywords_stage.recent_days()
        behind = DayKeywords.objects.exclude(day__in=days).order_by("lexicon", "-day")
        days += behind.values_list("day", flat=True)[:OLDER_DAYS]
    with transaction.atomic():
        saved = LearnedLexicon.objects.create(
            learned=clock.now(),
            articles=articles,
            articles_at_rebuild=last.articles_at_rebuild if last else articles,
            changes=changes,
            **{name: getattr(lexicon, name) for name in inputs.LEXICON_FIELDS},
        )
        LearnedLexicon.objects.exclude(id=saved.id).delete()
        keywords_stage.STAGE.outdate(days, whole=not last)


def _is_outgrown(last: LearnedLexicon, articles: int) -> bool:
    """Whether so much is new that nothing learned before is worth keeping."""
    is_small = last.articles < SMALL_ARCHIVE
    return articles >= REBUILD_GROWTH * (last.articles_at_rebuild if is_small else last.articles)


def _revise(
    last: LearnedLexicon, learned: Lexicon, sample: Articles, vocabulary: Vocabulary
) -> tuple[Lexicon, np.ndarray]:
    """As much of what was learned as can be afforded, and all changes that some day lacks."""
    # These bring in numba, which `backlog` does without.
    from analytics.methods.keywords import occurrences, revising

    derived = article_counts.by_day(DayKeywords.objects.values("day"))
    costs = revising.costs_of(sample, derived, CATCH_UP_WORDS)
    old = Lexicon(**{name: getattr(last, name) for name in inputs.LEXICON_FIELDS})
    finder = occurrences.Finder(vocabulary.texts)
    lexicon, codes = revising.revise(old, learned, sample, finder, costs)
    made = np.zeros(len(codes), CHANGE_COLUMNS)
    made["code"], made["after"] = codes, last.id
    oldest = DayKeywords.objects.aggregate(oldest=Min("lexicon"))["oldest"] or 0
    return lexicon, np.append(last.changes[last.changes["after"] >= oldest], made)


def _days(first: date = date.min, last: date = date.max) -> list[date]:
    days = ArticleWords.objects.filter(day__range=(first, last)).order_by("day")
    return list(days.values_list("day", flat=True).distinct())


def _sample(days: list[date]) -> list[tuple]:
    """Samples the newest days, then days from all over the archive, so that old news counts."""
    older = days[:-NEWEST_DAYS]
    random.Random(0).shuffle(older)
    newest = days[-NEWEST_DAYS:][::-1]
    sample: list[tuple] = []
    size = 0
    for day in newest + older:
        if size >= (SAMPLE_WORDS / 2 if day in newest else SAMPLE_WORDS):
            continue
        found = ArticleWords.objects.filter(day=day, article__expired=False).order_by("-pk")
        columns = found.values_list(*inputs.WORD_COLUMNS, "article__tags")
        for row in columns[:SAMPLE_ARTICLES_A_DAY]:
            sample.append(row)
            size += len(row[0])
    return sample


def _mark_edited_days(vocabulary: Vocabulary) -> Iterator[int]:
    """Marks stale each day whose text has an edited key's letters, however they are spaced."""
    spelt: dict[int, str] = {}
    while changes := list(RuleChange.objects.filter(done=False)):
        days = _days(min(edit.first for edit in changes), max(edit.last for edit in changes))
        days, later = days[:DAYS_A_SEARCH], days[DAYS_A_SEARCH:]
        touched = []
        for day in days:
            found = ArticleWords.objects.filter(day=day).values_list("ids", flat=True)
            ids = np.concatenate([np.zeros(0, np.int32), *found]).tolist()
            new = list(set(ids).difference(spelt))
            spelt.update(zip(new, map(letters, vocabulary.texts(new)), strict=True))
            text = "".join(map(spelt.__getitem__, ids))
            if any(c.first <= day <= c.last and letters(c.key) in text for c in changes):
                touched.append(day)
        with transaction.atomic():
            keywords_stage.STAGE.outdate(touched)
            searched = RuleChange.objects.filter(id__in=[edit.id for edit in changes])
            finished = searched.filter(last__lt=later[0]) if later else searched
            done = finished.update(done=True)
            if later:
                searched.filter(first__lt=later[0]).update(first=later[0])
        yield done


STAGE = Stage(
    "phrases",
    _("Learning phrases"),
    run,
    waiting=backlog,
    needs=("words", "names"),
    waits_for_archive=True,
    learns_from_text=True,
)
