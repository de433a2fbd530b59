"""What the phrases and keywords stages read: segmented articles, the lexicon and the rules."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import date
from typing import NamedTuple
from zlib import crc32

import numpy as np
from django.db.models import Count, Max

from analytics.findings.names.ids import standard_forms
from analytics.methods import rows
from analytics.methods.keywords import lexicon
from analytics.methods.keywords.lexicon import Lexicon, Rules
from analytics.methods.keywords.named import as_named
from analytics.methods.keywords.reading import Articles, Named
from analytics.models import (
    Alias,
    ArticleWords,
    BlockRule,
    DayNames,
    LearnedLexicon,
    Phrase,
    RuleChange,
    StopWord,
)
from analytics.models.names import NAMED_COLUMNS
from crawler.models import Source

LEXICON_FIELDS = [field.name for field in fields(Lexicon)]
# With `values_list` on ArticleWords, these begin a row for `as_articles`.
WORD_COLUMNS = ("ids", "title_end", "lead_end", "article__source_id", "day", "pk")


class Version(NamedTuple):
    lexicon: int
    rule_changes: int


def version() -> Version:
    return Version(
        LearnedLexicon.objects.aggregate(latest=Max("id"))["latest"] or 0,
        RuleChange.objects.aggregate(made=Count("id"))["made"],
    )


def load_lexicon() -> Lexicon:
    stored = LearnedLexicon.objects.order_by("id").values(*LEXICON_FIELDS).last()
    return Lexicon(**stored or {})


def changes_since(lexicon: int) -> np.ndarray:
    """The codes of all that the latest lexicon reads otherwise than this one did."""
    changes = LearnedLexicon.objects.order_by("id").values_list("changes", flat=True).last()
    return (
        np.zeros(0, np.uint64)
        if changes is None
        else np.unique(changes["code"][changes["after"] >= lexicon])
    )


def load_rules() -> Rules:
    aliases = Alias.objects.order_by("id").values_list("text", "keyword", "first", "last")
    # A blocked phrase must stay a keyword, or its articles would show again.
    blocked = BlockRule.objects.filter(kind="keyword", allows=False, text__contains=" ")
    return Rules(
        stop_words=dict(StopWord.objects.values_list("key", "kind")),
        aliases=[lexicon.Alias(*alias) for alias in aliases],
        phrases=[
            *Phrase.objects.values_list("text", flat=True),
            *blocked.values_list("text", flat=True),
        ],
        hosts=dict(Source.objects.values_list("id", "host")),
    )


def as_articles(found: Sequence[tuple]) -> Articles:
    title_end, lead_end, source = (np.array([row[n] for row in found]) for n in range(1, 4))
    days: list[date] = [row[4] for row in found]
    named = _named(np.array([row[5] for row in found]), set(days))
    return Articles(words_of(found), title_end, lead_end, source, days, named)


def words_of(found: Sequence[tuple]) -> rows.Rows:
    ids = [row[0] for row in found]
    return rows.from_lengths(list(map(len, ids)), np.concatenate([np.zeros(0, np.int32), *ids]))


def name_checksums(day: date, articles: np.ndarray) -> np.ndarray:
    """For each of these ascending ids, a number that changes with the names in the article."""
    found = _mentions(articles, {day})
    distinct, name = np.unique(found["name"], return_inverse=True)
    # By text, as a name that gets another standard form may become another keyword.
    standard = standard_forms(distinct)
    spelt = np.array([crc32(standard[id].text.encode()) for id in distinct.tolist()], np.uint32)
    mixed = spelt[name] ^ found["start"].astype(np.uint32)
    checksums = np.zeros(len(articles), np.uint32)
    np.add.at(checksums, articles.searchsorted(found["article"]), mixed * mixed + mixed)
    return checksums


def _mentions(articles: np.ndarray, days: set[date]) -> np.ndarray:
    stored = DayNames.objects.filter(day__in=days).values_list("mentions", flat=True)
    found = np.concatenate([np.zeros(0, NAMED_COLUMNS), *stored])
    return found[np.isin(found["article"], articles)]


def _named(articles: np.ndarray, days: set[date]) -> Named:
    found = _mentions(articles, days)
    order = articles.argsort()
    place = order[articles.searchsorted(found["article"], sorter=order)]
    found, place = found[place.argsort(kind="stable")], np.sort(place)
    distinct, name = np.unique(found["name"], return_inverse=True)
    standard = standard_forms(distinct)
    spellings = [standard[id] for id in distinct.tolist()]
    return as_named(place, found["start"], found["end"], name, spellings)


def articles_among(ids: list[int]) -> Articles:
    return as_articles(list(ArticleWords.objects.filter(pk__in=ids).values_list(*WORD_COLUMNS)))
