"""Who and where some articles are about."""

from dataclasses import dataclass

from analytics.findings.names.queries import CountedName, most_named, province_counts
from analytics.methods.names.kinds import PLURALS
from analytics.store.table import ArticleTable

NAMES_SHOWN = 8
# A name in fewer of the articles is a passer-by.
LEAST_ARTICLES, LEAST_SHARE = 2, 0.005


@dataclass(frozen=True)
class Cast:
    """Each list has the most named first."""

    people: list[CountedName]
    organisations: list[CountedName]
    places: list[CountedName]
    provinces: list[tuple[str, int]]


def cast_of(articles: ArticleTable, n: int = NAMES_SHOWN) -> Cast:
    least = max(min(LEAST_ARTICLES, len(articles)), LEAST_SHARE * len(articles), 1)
    people, organisations, places = (
        [name for name in most_named(articles, kind, n) if name.articles >= least]
        for kind in PLURALS
    )
    provinces = sorted(province_counts(articles).items(), key=lambda one: -one[1])
    return Cast(people, organisations, places, [one for one in provinces[:n] if one[1] >= least])
