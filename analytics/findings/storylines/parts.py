"""The part of a storyline that lies among some articles, such as a burst's or a search's."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.storylines import queries
from analytics.findings.storylines.columns import storyline_column
from analytics.store.table import ArticleTable


@dataclass(frozen=True)
class StorylinePart:
    id: int
    name: str
    articles: int
    first_day: date
    last_day: date


def parts(
    table: ArticleTable, groups: Sequence[tuple[int, np.ndarray]], as_of: date | None = None
) -> list[StorylinePart | None]:
    """Describes each storyline's part, given its positions in the table. None where the id is 0."""
    ids = {id for id, _ in groups if id}
    names = queries.names(ids, as_of) if ids else {}
    return [
        StorylinePart(id, names[id], len(places), *table.at(places).span()) if id in names else None
        for id, places in groups
    ]


def storyline_of(articles: ArticleTable) -> StorylinePart | None:
    """The whole storyline that a story or one article is in."""
    id = commonest(storyline_column(articles), least_share=0.5)
    found = queries.one_storyline(id) if id else None
    if not found:
        return None
    return StorylinePart(found.id, found.name, len(found.articles), *found.articles.span())


def commonest(ids: np.ndarray, least_share: float) -> int:
    """The id that most of these articles have, or 0 if too few have it.

    >>> commonest(np.array([0, 0, 0, 7, 7, 9]), 1 / 3), commonest(np.array([0, 0, 7]), 0.5)
    (7, 0)
    """
    counts = np.bincount(ids, minlength=1)
    counts[0] = 0
    best = int(counts.argmax())
    return best if counts[best] >= least_share * len(ids) else 0
