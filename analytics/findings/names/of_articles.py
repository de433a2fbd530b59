"""The names of given articles, with how each article spells them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analytics.findings.names import ids
from analytics.methods.names.kinds import PLURALS, Kind
from analytics.models import DayNames
from analytics.models.days import filing_day
from analytics.text import provinces
from crawler.models import Article


@dataclass(frozen=True)
class Named:
    name: str  # the standard form
    written: list[str]

    def __str__(self) -> str:
        return self.name


class ArticleNames(NamedTuple):
    """An article's names, in order of first mention. People include lone given names."""

    people: list[Named]
    organisations: list[Named]
    places: list[Named]
    provinces: list[str]


def names_of_articles(articles: Sequence[Article]) -> dict[int, ArticleNames]:
    """Each article's names, by id. The caller must know that the reader may see these articles."""
    found = {article.id: ArticleNames([], [], [], []) for article in articles}
    days = {filing_day(article.id, article.day) for article in articles}
    written: dict[tuple[int, int], dict[int, None]] = defaultdict(dict)
    for entries, mentions in DayNames.objects.filter(day__in=days).values_list(
        "entries", "mentions"
    ):
        for article, bits in entries[np.isin(entries["id"], list(found))].tolist():
            found[article].provinces.extend(provinces.named(bits))
        own = mentions[np.isin(mentions["article"], list(found))]
        for article, name, spelling in own[["article", "name", "written"]].tolist():
            written[article, name][spelling] = None
    standard = ids.standard_forms(name for _, name in written)
    spelt = ids.spellings(id for some in written.values() for id in some)
    for (article, name), some in written.items():
        text, kind = standard[name]
        spellings = list(dict.fromkeys(spelt[id].text for id in some))
        getattr(found[article], PLURALS[Kind(kind)]).append(Named(text, spellings))
    return found
