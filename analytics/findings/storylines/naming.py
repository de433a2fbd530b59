"""What to call a storyline, from the articles that the reader can see."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analytics.findings.articles.whole_articles import segmented
from analytics.findings.blocks.matches import unblocked
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.models import Storyline, redirects
from analytics.methods.storylines.naming import name_of
from analytics.methods.storylines.texts import Text
from analytics.methods.storylines.titles import typical_title
from analytics.models import BlockRule
from analytics.store import mask, table
from analytics.store.cache import Cache
from analytics.store.table import ArticleTable
from analytics.store.vocabulary import Vocabulary
from crawler.models import Article

LEAST_SAMPLE, MOST_SAMPLE = 60, 300  # between these, a name is made from one article in four
KEPT_NAMES = 2000


class Reports(NamedTuple):
    articles: ArticleTable
    story: np.ndarray  # of each


@dataclass
class _Name:
    sample: dict[int, int]  # each article's story
    text: str | None = None  # until it is made


_names = Cache[_Name](KEPT_NAMES)


def names(reports: Mapping[Storyline, Reports]) -> dict[int, str]:
    """Each storyline's name by id: an editor's, or else one made from these visible articles."""
    given = _given([storyline for storyline in reports if storyline.name])
    kept = {one.id: _kept(one, own) for one, own in reports.items() if one.id not in given}
    _make([name for name in kept.values() if name.text is None])
    made = {id: name.text or f"#{id}" for id, name in kept.items()}
    uses = Counter([*given.values(), *made.values()])
    # Two cold spells, or a tournament and its qualifiers, differ by when they began.
    dated = {
        one.id: f"{made[one.id]} ({articles.span()[0]:%d/%m/%Y})"
        for one, (articles, _) in reports.items()
        if one.id in made and uses[made[one.id]] > 1
    }
    return given | made | dated


def _given(named: list[Storyline]) -> dict[int, str]:
    """The editors' names, without those that may be drawn from a blocked article."""
    if named and mask.any_blocks():
        first, last = min(one.first_day for one in named), max(one.last_day for one in named)
        around = table.unmasked_days(first, last)
        blocked = mask.verdicts(around, list(BlockRule.objects.all()), []).hidden
        tainted, leads_to = set(storyline_column(around.where(blocked)).tolist()), redirects()
        named = [one for one in named if leads_to.get(one.id, one.id) not in tainted]
    return unblocked({one.id: one.name for one in named})


def _make(lacking: list[_Name]) -> None:
    """Gives each a phrase, or else one of its titles."""
    ids = [id for name in lacking for id in name.sample]
    words = segmented(ids, Vocabulary(), bodies=False)
    titles = dict(Article.objects.filter(id__in=ids).values_list("id", "title"))
    for name in lacking:
        sample = [id for id in name.sample if id in words and id in titles]
        texts = [Text(*words[id]) for id in sample]
        own, stories = [titles[id] for id in sample], [name.sample[id] for id in sample]
        name.text = name_of(texts, stories) or typical_title(texts, own, stories)


def version_of(articles: ArticleTable) -> tuple[bytes, int]:
    """A version that changes when these are other articles, or when any of them is edited."""
    stamps = articles.columns.packed.stamps
    days = map(articles.date_of, np.unique(articles.day))
    return articles.id.tobytes(), sum(stamps[day] for day in days)


def _kept(storyline: Storyline, reports: Reports) -> _Name:
    articles = reports.articles
    size = min(max(len(articles) // 4, LEAST_SAMPLE), MOST_SAMPLE)
    places = np.unique(np.linspace(0, len(articles) - 1, size).astype(int))
    sample, stories = articles.at(places), reports.story[places]
    name = _Name(dict(zip(sample.id.tolist(), stories.tolist(), strict=True)))
    key = storyline.id, len(articles)  # so that a past day's name does not push out today's
    return _names.get(key, (version_of(sample), stories.tobytes()), lambda _: name)
