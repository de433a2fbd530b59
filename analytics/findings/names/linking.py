"""Which name each spelling counts as: by editors' word, then the lists, then what was learned."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np

from analytics.findings.names.models import DayMentions, LearnedVariants, NameEdit
from analytics.methods.names import variants
from analytics.methods.names.in_article import Spelling
from analytics.methods.names.variants import Identity, Links, identity
from analytics.models import Alias
from analytics.store.cache import Cache

_current = Cache["Linking"]()


@dataclass(frozen=True)
class Linking:
    learned: Links
    listed: Links
    edited: Links
    every: Links

    @classmethod
    def of(cls, learned: Links, listed: Links, edited: Links) -> "Linking":
        return cls(learned, listed, edited, learned | listed | edited)

    def meant(self, written: Spelling, fullest: Spelling | None = None) -> Spelling:
        """The name that a spelling means. An editor overrules `fullest`, the article's own form."""
        if fullest and identity(written) not in self.edited:
            written = fullest
        return variants.follow(self.every, written)


def current() -> Linking:
    edits = list(NameEdit.objects.values_list("key", "kind", "to_text", "to_kind"))
    latest, aliases = LearnedVariants.objects.order_by("id"), lasting_aliases()

    def build(_: object) -> Linking:
        learned = _links(latest.values_list("links", flat=True).last() or [])
        return Linking.of(learned, variants.listed(map(tuple, aliases)), _links(edits))

    return _current.get(None, (latest.values_list("id", "learned").last(), edits, aliases), build)


def lasting_aliases() -> list[Any]:
    lasting = Alias.objects.filter(first=None, last=None).order_by("id")
    return [list(alias) for alias in lasting.values_list("text", "keyword")]


def _links(stored: Iterable[Any]) -> Links:
    return {Identity(key, kind): Spelling(text, to_kind) for key, kind, text, to_kind in stored}


def days_with(spelling_ids: Iterable[int]) -> list[date]:
    wanted = np.fromiter(spelling_ids, np.int32)
    if not len(wanted):
        return []
    return [
        day
        for day, mentions in DayMentions.objects.values_list("day", "mentions").iterator(20)
        if np.isin([mentions["written"], mentions["fullest"]], wanted).any()
    ]
