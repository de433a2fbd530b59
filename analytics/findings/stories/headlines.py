"""What to call a story, chosen among the articles that the reader can see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.store.story_columns import StoryColumns
from analytics.store.table import ArticleTable
from analytics.store.visible import visible_names
from crawler.models import Article

SHOWN_FIELDS = ["url", "title", "description", "published", "time_known", "day", "source__name"]


@dataclass(frozen=True)
class Headline:
    name: str  # an editor's, or empty
    central: Article
    latest: Article | None  # None unless it is known to be later than `central`

    @property
    def text(self) -> str:
        return self.name or self.central.title or self.central.description


def headlines(
    table: ArticleTable, columns: StoryColumns, groups: Sequence[np.ndarray]
) -> list[Headline]:
    """One headline for each group of positions in the table, in two queries.

    No group may be empty. A digest or template is chosen only if the group has nothing else.
    """
    picks = [_central_and_latest(table, columns, group) for group in groups]
    articles = shown_articles(int(table.id[place]) for pick in picks for place in pick)
    stories = [int(columns.story[central]) for central, _ in picks]
    names = visible_names(stories)
    return [
        Headline(
            names.get(story, ""),
            articles[table.id[central]],
            articles[table.id[latest]] if latest != central else None,
        )
        for story, (central, latest) in zip(stories, picks, strict=True)
    ]


def shown_articles(ids: Iterable[int]) -> dict[int, Article]:
    return Article.objects.select_related("source").only(*SHOWN_FIELDS).in_bulk(set(ids))


def fit_to_name(columns: StoryColumns, group: np.ndarray) -> np.ndarray:
    """The group without its digests, templates and reprints, as far as that leaves any."""
    for unfit in (columns.routine, columns.reprint_of):
        fit = group[unfit[group] == 0]
        group = fit if len(fit) else group
    return group


def _central_and_latest(
    table: ArticleTable, columns: StoryColumns, group: np.ndarray
) -> tuple[int, int]:
    group = fit_to_name(columns, group)
    days, seconds = table.day[group], table.second[group]
    # The busy days are what a story is known for.
    weight = (columns.centrality[group] + 1e-6) * np.bincount(days)[days] ** 0.25
    central = int(weight.argmax())
    latest = int(np.lexsort((seconds, days))[-1])
    is_later = days[latest] > days[central] or 0 <= seconds[central] < seconds[latest]
    return int(group[central]), int(group[latest if is_later else central])
