"""Names by their text, their articles, and those most named, rising or named together."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np

from analytics.findings.names import ids, linking
from analytics.findings.names.models import Name
from analytics.methods import rising
from analytics.methods.association import association
from analytics.methods.names.in_article import Spelling
from analytics.methods.names.kinds import PLURALS, Kind
from analytics.methods.names.variants import identity, is_given_name
from analytics.store import table
from analytics.store.name_columns import name_rows, province_column
from analytics.store.scope import Scope
from analytics.store.table import ArticleTable
from analytics.text.provinces import PROVINCES
from analytics.text.spelling import normalise
from common import clock

LONGEST_QUERY = 200
LEAST_RISE = 4.0  # the log likelihood ratio below which a rise may well be chance
LEAST_TOGETHER = 2  # articles


@dataclass(frozen=True)
class CountedName:
    id: int
    text: str
    kind: Kind
    articles: int


@dataclass(frozen=True)
class RisingName(CountedName):
    compared: int  # of its articles, those from sources that have a history
    normal: float  # how many of those would be usual


def find_names(text: str, kinds: Iterable[Kind] = PLURALS) -> list[Name]:
    """The names that this may mean, in any spelling or variant, at most one of each kind.

    Only blocked articles may hold one, or none at all: count its articles before showing it.
    """
    if len(text) > LONGEST_QUERY:
        return []
    links = linking.current()
    meant = [links.meant(Spelling(normalise(text), kind)) for kind in kinds]
    wanted = dict.fromkeys(identity(one) for one in meant if not is_given_name(one))
    stored = Name.objects.filter(key__in=[name.key for name in wanted])
    found = {(name.key, name.kind): name for name in stored}
    return [found[name] for name in wanted if name in found]


def naming(articles: ArticleTable, name: Name) -> np.ndarray:
    """A mask of the table's articles that have this name."""
    mask = np.zeros(len(articles), bool)
    mask[name_rows(articles, Kind(name.kind)).holding(name.pk)] = True
    return mask


def most_named(articles: ArticleTable, kind: Kind, n: int) -> list[CountedName]:
    counts = np.bincount(name_rows(articles, kind).values)
    return _counted(_best(counts, n), counts)


def named_beside(articles: ArticleTable, name: Name, kind: Kind, n: int) -> list[CountedName]:
    """The names commoner in this name's articles than in the others, counted in its own."""
    own, every = naming(articles, name), name_rows(articles, kind)
    overall = np.bincount(every.values)
    inside = np.bincount(every.where(own).values, minlength=len(overall))
    inside[name.pk : name.pk + 1] = 0
    often = np.flatnonzero(inside >= LEAST_TOGETHER)
    scores = association(inside[often], overall[often], int(own.sum()), len(articles))
    return _counted(often[_best(scores, n)], inside)


def rising_names(scope: Scope, n: int) -> dict[Kind, list[RisingName]] | None:
    """The names that rose against the four weeks before, or None if those have too little."""
    baseline = scope.start - timedelta(days=rising.BASELINE_DAYS)
    articles = table.load(replace(scope, start=baseline))
    start = (scope.start - clock.start_of(articles.first_day)).total_seconds()
    inside = articles.within(scope)
    moment = articles.moments() - int(start)
    moment = np.where(inside, moment.clip(0), moment.clip(-rising.BASELINE_DAYS * rising.DAY, -1))
    stream = rising.Stream(name_rows(articles), articles.source, moment)
    known = rising.with_history(stream)
    if not known.any():
        return None
    rises = rising.rises(stream.where(known), (scope.end - scope.start).total_seconds())
    clear = rises.score >= LEAST_RISE
    counts = np.bincount(stream.keywords.where(inside).values)
    found: dict[Kind, list[RisingName]] = {kind: [] for kind in PLURALS}
    columns = _counted(rises.keyword[clear], counts), rises.articles[clear], rises.normal[clear]
    for name, compared, normal in zip(*columns, strict=True):
        found[name.kind].append(RisingName(**vars(name), compared=int(compared), normal=normal))
    return {kind: names[:n] for kind, names in found.items()}


def province_counts(articles: ArticleTable) -> dict[str, int]:
    """How many of the table's articles concern each of the 34 provinces."""
    sets, counts = np.unique(province_column(articles), return_counts=True)
    return {
        province: int(counts[sets >> np.uint64(place) & np.uint64(1) > 0].sum())
        for place, province in enumerate(PROVINCES)
    }


def _best(scores: np.ndarray, n: int) -> np.ndarray:
    positive = np.flatnonzero(scores > 0)
    return positive[np.argsort(-scores[positive], kind="stable")[:n]]


def _counted(names: np.ndarray, counts: np.ndarray) -> list[CountedName]:
    standard = ids.standard_forms(names)
    return [
        CountedName(id, standard[id].text, Kind(standard[id].kind), int(counts[id]))
        for id in names.tolist()
    ]
