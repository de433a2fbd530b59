"""Chooses the keywords of a batch of articles."""

from typing import NamedTuple

import numpy as np

from analytics.methods import ids, rows
from analytics.methods.keywords import (
    boilerplate,
    candidates,
    finding,
    mentions,
    ranker,
    reading,
)
from analytics.methods.keywords.candidates import Candidates
from analytics.methods.keywords.lexicon import Lexicon, Rules
from analytics.methods.keywords.mentions import Kind
from analytics.methods.keywords.reading import Articles
from analytics.methods.keywords.spellings import Spelling, Spellings
from analytics.methods.keywords.terms import Spell, Terms
from analytics.methods.rows import Rows

SHORTLIST = 40
RESERVES = 12
MARGIN = 3.0  # in log odds: how far behind an article's best keyword the others may be
ALWAYS = 5  # keywords, whatever their scores


class Extracted(NamedTuple):
    """A batch's keywords. The rows index `keywords`; see `analytics.models.DayKeywords`."""

    keywords: list[Spelling]
    head: Rows
    top: Rows
    held: Rows
    counts: np.ndarray
    sequence: Rows


class Extractor:
    """Chooses keywords. It remembers the words that it has met, so keep one for a whole run."""

    def __init__(self, spell: Spell, lexicon: Lexicon, rules: Rules) -> None:
        self.lexicon, self.rules = lexicon, rules
        self._terms = Terms(spell, rules.stop_words)
        self._spellings = Spellings(rules, lexicon.casing)

    def extract(self, articles: Articles, n: int) -> Extracted:
        lexicon, size = self.lexicon, articles.words.size
        text = reading.join_names(reading.cut(self._terms, articles), lexicon.casing)
        text = boilerplate.removed(text, lexicon.boilerplate)
        text = finding.without_split_grammar(text, self.rules)
        mentioned = finding.find(text, lexicon, self.rules)
        found = candidates.gather(text, mentioned)
        examples = ranker.matrix(ranker.features(text, mentioned, found, lexicon))
        scores = examples @ lexicon.weights.astype(np.float32)
        shortlist, close = _shortlist(found, scores, candidates.may_rank(found, self.rules))

        held = found.kind != Kind.REPEATED
        head = held & (found.in_title | found.in_lead) & (found.kind != Kind.UNLISTED)
        head &= ~candidates.mere_syllables(text, mentioned, found, lexicon.background)
        distinct = ids.distinct(np.concatenate([found.code[held], found.code[shortlist]]))
        spelt = self._spellings.of(distinct, text, mentioned)
        keyword = distinct.searchsorted(found.code)
        listed, place = np.unique(found.code[shortlist], return_inverse=True)
        form_of = self._spellings.forms(listed, text, mentioned)
        forms = [form_of[index] for index in place.tolist()]
        quotas = np.where(close, n, min(n, ALWAYS)).tolist()
        top = shortlist[_without_repeats(found.article[shortlist].tolist(), forms, quotas)]
        held[top] = True
        used = ids.distinct(keyword[held])

        def as_rows(owners: np.ndarray, codes: np.ndarray) -> Rows:
            lengths = np.bincount(owners, minlength=size)
            return rows.from_lengths(lengths, distinct[used].searchsorted(codes))

        settled = mentioned.where(mentioned.kind > Kind.PART)
        outermost = settled.where(~mentions.inside(settled, settled.kind > Kind.PART))
        return Extracted(
            keywords=[spelt[index] for index in used.tolist()],
            head=as_rows(found.article[head], found.code[head]),
            top=as_rows(found.article[top], found.code[top]),
            held=as_rows(found.article[held], found.code[held]),
            counts=np.minimum(found.uses[held], 255).astype(np.uint8),
            sequence=as_rows(text.article[outermost.start], outermost.code),
        )


def _shortlist(
    found: Candidates, scores: np.ndarray, may_rank: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Candidates by article and then best first, and whether each is close to the best."""
    order = np.lexsort((-scores, found.article))
    order = order[may_rank[order]]
    article, scores = found.article[order], scores[order]
    best = article.searchsorted(article)
    place, close = np.arange(len(order)) - best, scores >= scores[best] - MARGIN
    listed = place < np.where(close, SHORTLIST, RESERVES)
    return order[listed], close[listed]


def _without_repeats(articles: list[int], forms: list[str], quotas: list[int]) -> list[int]:
    """Takes each keyword that repeats no earlier one, if its article has fewer than its quota."""
    kept: list[int] = []
    chosen: list[str] = []
    current = -1
    for place, (article, form, quota) in enumerate(zip(articles, forms, quotas, strict=True)):
        if article != current:
            current, chosen = article, []
        if len(chosen) >= quota:
            continue
        for other in chosen:
            if form in other or other in form:
                break
        else:
            chosen.append(form)
            kept.append(place)
    return kept
