"""What the phrases and keywords stages read: segmented articles, the lexicon and the rules."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import date
from typing import NamedTuple

import numpy as np
from django.db.models import Count, Max

from analytics.methods import rows
from analytics.methods.keywords import lexicon
from analytics.methods.keywords.lexicon import Lexicon, Rules
from analytics.methods.keywords.reading import Articles
from analytics.models import (
    Alias,
    ArticleWords,
    BlockRule,
    LearnedLexicon,
    Phrase,
    RuleChange,
    StopWord,
)
from crawler.models import Source

LEXICON_FIELDS = [field.name for field in fields(Lexicon)]
# With `values_list` on ArticleWords, these begin a row for `as_articles`.
WORD_COLUMNS = ("ids", "title_end", "lead_end", "article__source_id", "day")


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
    ids, title_end, lead_end, source = ([row[n] for row in found] for n in range(4))
    days: list[date] = [row[4] for row in found]
    words = rows.from_lengths([len(row) for row in ids], np.concatenate(ids))
    return Articles(words, np.array(title_end), np.array(lead_end), np.array(source), days)


def articles_among(ids: list[int]) -> Articles:
    return as_articles(list(ArticleWords.objects.filter(pk__in=ids).values_list(*WORD_COLUMNS)))
