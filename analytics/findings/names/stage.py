"""Turns each stale day's mentions into names and provinces. It reads no text."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.findings.names import ids, linking
from analytics.findings.names.linking import Linking
from analytics.findings.names.models import DayMentions, LearnedVariants
from analytics.methods import rows
from analytics.methods.keywords.boilerplate import spells_host
from analytics.methods.names import locating
from analytics.methods.names.in_article import Spelling
from analytics.methods.names.kinds import PLURALS, Kind
from analytics.methods.names.variants import identity, is_given_name
from analytics.models import DayNames
from analytics.models.names import NAME_ENTRY_COLUMNS, NAMED_COLUMNS
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage
from analytics.store import bulk

_HOSTS = """SELECT article.id, host FROM crawler_article AS article
            JOIN crawler_source AS source ON source.id = source_id WHERE article.id IN ({values})"""


def run() -> Iterator[int]:
    namer = None
    for mark in stale.days(STAGE):
        with stale.working_on(mark):
            # Read after the mark: whatever caused the mark is then surely seen.
            links = linking.current()
            namer = namer if namer and namer.links is links else _Namer(links)
            found = DayMentions.objects.filter(day=mark.day).first()
            day = _renewed(found, namer, mark.whole) if found else None
            with transaction.atomic():
                DayNames.objects.filter(day=mark.day).delete()
                if day:
                    day.save(force_insert=True)
                STAGE.outdate_readers([mark.day])
                mark.finish()
        yield 1


class _Namer:
    """Remembers what each pair of a written and a fullest spelling comes to."""

    def __init__(self, links: Linking) -> None:
        self.links = links
        self.texts: dict[int, str] = {}  # of organisations, by id
        self._ids = ids.Ids()
        self._known: dict[int, tuple[int, Kind, Spelling]] = {}

    def of(self, pairs: list[int]) -> list[tuple[int, Kind, Spelling]]:
        """The name's id or 0, the kind that it is listed under, and the form that locates it."""
        new = {pair: divmod(pair, 1 << 32) for pair in pairs if pair not in self._known}
        spelt = ids.spellings(id for both in new.values() for id in both)
        meant = {pair: self.links.meant(spelt[a], spelt[b]) for pair, (a, b) in new.items()}
        name_ids = self._ids.of_names({identity(m): m.text for m in meant.values() if m.kind})
        for pair, name in meant.items():
            listed = Kind.OTHER if is_given_name(name) else Kind(name.kind)
            locator = Spelling(spelt[new[pair][1]].text, name.kind)
            self._known[pair] = name_ids.get(identity(name), 0), listed, locator
            if name.kind == Kind.ORGANISATION:
                self.texts[name_ids[identity(name)]] = name.text
        return [self._known[pair] for pair in pairs]


def _renewed(day: DayMentions, namer: _Namer, whole: bool) -> DayNames:
    """Unless it is done `whole`, it names only new articles and those with a moved spelling."""
    if whole or not (before := DayNames.objects.filter(day=day.day).first()):
        return _named(day, namer)
    found = day.mentions
    moved = LearnedVariants.objects.order_by("id").values_list("moved", flat=True).last()
    has_moved = np.isin([found["written"], found["fullest"]], [] if moved is None else moved)
    kept = np.isin(day.articles, before.entries["id"])
    kept &= ~np.isin(day.articles, found["article"][has_moved.any(axis=0)])
    rest = day.articles[~kept]
    some = DayMentions(day=day.day, articles=rest, mentions=found[np.isin(found["article"], rest)])
    new = _named(some, namer)

    places = np.cumsum(~kept) - 1
    places[kept] = len(rest) + before.entries["id"].searchsorted(day.articles[kept])
    new.entries = np.append(new.entries, before.entries)[places]
    for field in PLURALS.values():
        both = rows.concatenate([getattr(new, field), getattr(before, field)])
        setattr(new, field, both.take(places))
    carried = before.mentions[np.isin(before.mentions["article"], day.articles[kept])]
    mentions = np.append(new.mentions, carried)
    new.mentions = mentions[mentions["article"].argsort(kind="stable")]
    return new


def _named(day: DayMentions, namer: _Namer) -> DayNames:
    found = day.mentions
    pairs, index = np.unique(
        found["written"].astype(np.int64) << 32 | found["fullest"], return_inverse=True
    )
    known = namer.of(pairs.tolist())
    name, kind = (np.array([one[n] for one in known], np.int32)[index] for n in range(2))
    mentions = np.zeros(len(found), NAMED_COLUMNS)
    for column in ("article", "start", "end", "written"):
        mentions[column] = found[column]
    mentions["name"] = name

    owner = day.articles.searchsorted(found["article"])
    first = np.sort(np.unique(owner << 32 | name, return_index=True)[1])
    first = first[~_names_its_outlet(day, namer, mentions[first])]
    by_kind = {}
    for listed, field in PLURALS.items():
        chosen = first[kind[first] == listed]
        lengths = np.bincount(owner[chosen], minlength=len(day.articles))
        by_kind[field] = rows.from_lengths(lengths, name[chosen])

    locators = [known[n][2] for n in index.tolist()]
    edges = owner.searchsorted(np.arange(len(day.articles) + 1)).tolist()
    entries = np.zeros(len(day.articles), NAME_ENTRY_COLUMNS)
    entries["id"] = day.articles
    entries["provinces"] = [locating.provinces_of(locators[a:b]) for a, b in pairwise(edges)]
    return DayNames(day=day.day, entries=entries, mentions=mentions[name > 0], **by_kind)


def _names_its_outlet(day: DayMentions, namer: _Namer, mentions: np.ndarray) -> np.ndarray:
    """Which mentions are of the article's own outlet, which does not put it in the news."""
    hosts = dict(bulk.select(_HOSTS, day.articles.tolist()))
    return np.array(
        [
            name in namer.texts and _is_outlet(namer.texts[name], hosts.get(article, ""))
            for article, name in mentions[["article", "name"]].tolist()
        ],
        bool,
    )


@lru_cache(maxsize=100_000)
def _is_outlet(name: str, host: str) -> bool:
    """Whether the name is the outlet's, also as in "YouTube Báo Ban Mai"."""
    return spells_host(name.rpartition(" Báo ")[2], host)


STAGE = Stage(
    "names",
    _("Listing names and provinces"),
    run,
    reads=("mentions",),
    needs=("variants",),
    waits_for_archive=True,
)
