"""Which articles have a name, and how they write it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from analytics.findings.names import ids
from analytics.findings.names.models import Name
from analytics.methods.ids import among
from analytics.methods.names.kinds import PLURALS, Kind
from analytics.models import DayNames
from analytics.store.table import ArticleTable

DAYS_READ = 8  # mentions are too many to read for a whole archive


def holding(articles: ArticleTable, names: Sequence[Name]) -> ArticleTable:
    """The articles that have any of these names."""
    if not names:
        return articles.at(np.zeros(0, int))
    packed = articles.columns.current(DayNames, "entries", *PLURALS.values()).columns
    entries = [packed[PLURALS[Kind(name.kind)]].holding(name.pk) for name in names]
    found = packed["entries"]["id"][np.concatenate(entries)]
    return articles.where(among(articles.id, found))


def spellings(
    articles: ArticleTable, names: Sequence[Name], most_days: int | None = DAYS_READ
) -> list[str]:
    """How these articles write the names on their busiest days, the commonest way first."""
    days, counts = np.unique(articles.day, return_counts=True)
    busiest = [articles.date_of(day) for day in days[np.argsort(-counts)[:most_days]]]
    wanted = [name.pk for name in names]
    uses: Counter[int] = Counter()
    stored = DayNames.objects.filter(day__in=busiest).values_list("mentions", flat=True)
    for mentions in stored.iterator(20):
        own = mentions[np.isin(mentions["name"], wanted)]
        uses.update(own["written"][np.isin(own["article"], articles.id)].tolist())
    spelt = ids.spellings(uses)
    by_text: Counter[str] = Counter()
    for id, count in uses.items():
        by_text[spelt[id].text] += count
    return [text for text, _ in by_text.most_common()]
