"""The texts that written rules are tried on: stored articles, a pasted one, or a name."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import cast

import numpy as np
from django.db.models import Q

from analytics.findings.articles.blocking import key_at
from analytics.findings.keywords.choice import contains
from analytics.findings.search import matching
from analytics.findings.search.language import Query, Term
from analytics.methods import rows
from analytics.models import Keyword
from analytics.models.keywords import TOP_KEYWORDS
from analytics.store import postings, table
from analytics.store.block_kinds import Located
from analytics.text.search_tokens import tokens
from common import clock
from crawler.models import Article

_FIELDS_SEARCHED = {"title": 1, "head": 2, "all": 3}


class Stored:
    """The articles of some days, or else of the whole archive."""

    def __init__(self, days: set[date] | None = None) -> None:
        self.table = table.unmasked() if days is None else table.unmasked_on(days)
        self.ids = self.table.id
        self.articles = Article.objects.all()
        if days is not None:
            self.articles = self.articles.filter(words__day__in=days)

    def holding(self, keyword: Keyword, first: date, last: date) -> np.ndarray:
        articles = self.table
        start, end = ((day - articles.first_day).days for day in (first, last))
        in_force = (articles.day >= start) & (articles.day <= end)
        return articles.id[postings.holding(articles, keyword.pk) & in_force]

    def matching(self, query: Query, place: str) -> np.ndarray:
        return self.ids[matching.matching_ids(self.ids, query, cast(matching.Fields, place))]

    def located(self, likely: Q) -> list[Located]:
        return [Located(*row) for row in self.articles.filter(likely).values_list(*Located._fields)]


class Pasted:
    """One text, as if it were collected now. Its id is 0."""

    def __init__(self, texts: Sequence[str], url: str = "") -> None:
        self.texts, self.url = texts, url

    def holding(self, keyword: Keyword, first: date, last: date) -> np.ndarray:
        return np.flatnonzero(first <= clock.today() <= last and self._holds(keyword))

    def matching(self, query: Query, place: str) -> np.ndarray:
        spelt = "\n".join(f" {' '.join(tokens(t))} " for t in self.texts[: _FIELDS_SEARCHED[place]])

        def holds(term: Term) -> np.bool_:
            pattern = " ".join(re.escape(token) + r"\S*" * loose for token, loose in term.phrase)
            return np.bool_(re.search(f" {pattern} ", spelt) is not None)

        return np.flatnonzero(query.evaluate(holds))

    def located(self, likely: Q) -> list[Located]:
        return [Located(0, *key_at(self.url), self.url)] if self.url else []

    def _holds(self, keyword: Keyword) -> bool:
        return keyword.key in self._keyword_keys

    @cached_property
    def _keyword_keys(self) -> set[str]:
        """Finds its keywords as the stage does, with word numbers that are this text's alone."""
        from analytics.findings.keywords import inputs
        from analytics.findings.names import linking
        from analytics.methods.keywords.extraction import Extractor
        from analytics.methods.keywords.reading import Articles
        from analytics.methods.names.reading import Reader
        from analytics.text.segmentation import segment_packed

        words, offsets, numbers = segment_packed(self.texts)
        if not words:
            return set()
        spelling = ["", *words]

        def spell(ids: np.ndarray) -> list[str]:
            return [spelling[id] for id in ids]

        extractor = Extractor(spell, inputs.load_lexicon(), inputs.load_rules())
        numbered = rows.from_lengths([len(numbers)], numbers)
        article = Articles(
            words=numbered,
            title_end=offsets[1:2],
            lead_end=offsets[2:3],
            source=np.array([(self.url and key_at(self.url)[0]) or 0]),
            day=[clock.today()],
            named=Reader(spell).named(numbered, linking.current().meant),
        )
        return {keyword.key for keyword in extractor.extract(article, TOP_KEYWORDS).keywords}


class Name(Pasted):
    """What an editor called something. It is too short to segment, so any keyword in it counts."""

    def _holds(self, keyword: Keyword) -> bool:
        return contains(self.texts[0], keyword.text)
