"""Keywords that go with one: used like it over the whole archive, or beside it in a period."""

from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Protocol, TypeVar

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords.choice import contains, without_overlaps
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.related.models import WordVectors
from analytics.findings.search.keyword_or_search import Subject, about, keyword_of, only_repeats
from analytics.findings.search.matching import Search
from analytics.methods.association import association
from analytics.store import postings, table
from analytics.store.cache import Cache
from analytics.store.scope import Scope
from analytics.store.visible import visible_keywords
from crawler.models import Category

if TYPE_CHECKING:
    import networkx as nx

    from analytics.methods.word_vectors.neighbours import Space

MEASURES = {
    "cosine": _("Cosine similarity"),
    "euclidean": _("Euclidean distance"),
    "manhattan": _("Manhattan distance"),
    "minkowski": _("Minkowski distance"),
    "jaccard": _("Jaccard similarity"),
}
LOOK_AHEAD = 8
CANDIDATES_FOR_EACH = 4
LEAST_SHARED = 2

_spaces: "Cache[Space | None]" = Cache()


@dataclass(frozen=True)
class RelatedWord:
    id: int
    text: str
    score: float


@dataclass(frozen=True)
class Companion:
    id: int
    text: str
    pair: list[str]  # the text of the keyword asked about, if it was one, and this one's
    articles: int  # that hold both keywords
    out_of: int  # that hold the one asked about


class HasText(Protocol):
    @property
    def text(self) -> str: ...


Found = TypeVar("Found", bound=HasText)


def related_words(
    keyword_id: int, n: int = 10, measure: str = "cosine", category: int | None = None
) -> list[RelatedWord]:
    """The nearest keywords in all news or in one category. Empty if this one has no vector."""
    space = _space(category)
    return _neighbours(space, [keyword_id], n, measure)[keyword_id] if space else []


def related_graph(
    keyword_id: int, text: str, n: int, measure: str, category: int | None
) -> "nx.Graph":
    """A keyword, its n nearest and their nearest. Nodes are texts, and know their `steps` away."""
    import networkx as nx

    graph = nx.Graph()
    graph.add_node(text, steps=0)
    if space := _space(category):
        first = _neighbours(space, [keyword_id], n, measure)[keyword_id]
        graph.add_nodes_from((word.text for word in first), steps=1)
        graph.add_edges_from((text, word.text, {"score": word.score}) for word in first)
        second = _neighbours(space, [word.id for word in first], LOOK_AHEAD, measure)
        for word in first:
            others = [other for other in second[word.id] if other.id != keyword_id]
            # Its nearest, which shows the groups, and the nearest that leads somewhere new.
            for other in others[:1] + [other for other in others if other.text not in graph][:1]:
                if other.text not in graph:
                    graph.add_node(other.text, steps=2)
                graph.add_edge(word.text, other.text, score=other.score)
    return graph


def learnt_categories() -> list[Category]:
    return list(Category.objects.filter(wordvectors__keyword_count__gt=1))


def cooccurring(scope: Scope, subject: Subject, n: int = 10) -> list[Companion]:
    return companions(table.load(scope), subject, n)


def companions(articles: table.ArticleTable, subject: Subject, n: int) -> list[Companion]:
    """The keywords most surely commoner in the subject's articles than in the table's others."""
    holds, keyword_id = about(articles, subject), keyword_of(subject)
    inside = int(np.count_nonzero(holds))
    found = articles.where(holds).tally("top")
    ids = np.sort(found.keywords[found.keywords != keyword_id])
    # Articles' best keywords name the candidates; these are then counted in the whole text.
    rough = association(found.of(ids), articles.tally("top").of(ids), inside, len(articles))
    ids = ids[np.argsort(-rough, kind="stable")[: CANDIDATES_FOR_EACH * n]]
    holders = postings.holders(articles, ids.tolist()).values()
    together = np.array([np.count_nonzero(holds[positions]) for positions in holders], int)
    overall = np.array([len(positions) for positions in holders], int)
    scores = association(together, overall, inside, len(articles))

    texts = keyword_texts([keyword_id, *ids.tolist()])
    own = [] if isinstance(subject, Search) else [texts[keyword_id]]
    ranked = [
        Companion(other, texts[other], [*own, texts[other]], shared, inside)
        for score, other, shared in sorted(
            zip((-scores).tolist(), ids.tolist(), together.tolist(), strict=True)
        )
        if score < 0 and shared >= LEAST_SHARED and not only_repeats(texts[other], subject)
    ]
    asked = [term.text for term in subject.query.sought] if isinstance(subject, Search) else own
    return varied(ranked, " ".join(asked), n)


def varied(ranked: list[Found], asked: str, n: int) -> list[Found]:
    """The first n words that are no part of the one asked about, and repeat no earlier one."""
    words = {word.text: word for word in reversed(ranked)}  # the first of any that are spelt alike
    texts = (word.text for word in ranked if not contains(asked, word.text))
    return [words[text] for text in without_overlaps(texts, n)]


def _neighbours(
    space: "Space", keyword_ids: list[int], n: int, measure: str
) -> dict[int, list[RelatedWord]]:
    nearest = {keyword: space.nearest(keyword, 2 * n, measure) for keyword in keyword_ids}
    visible = visible_keywords(chain(*nearest.values()))
    texts = keyword_texts(chain(nearest, visible))
    return {
        keyword: varied(
            [
                RelatedWord(other, texts[other], score)
                for other, score in found.items()
                if other in visible
            ],
            texts[keyword],
            n,
        )
        for keyword, found in nearest.items()
    }


def _space(category: int | None) -> "Space | None":
    """A category's vectors, kept in memory until the database has newer ones."""
    stored = WordVectors.objects.filter(category=category)

    def read(_: object) -> "Space | None":
        from analytics.methods.word_vectors.neighbours import Space

        found = stored.defer("articles").first()
        return Space(found.unpacked()) if found else None

    updated = stored.values_list("updated", flat=True).first()
    return _spaces.get(category, updated, read) if updated else None
