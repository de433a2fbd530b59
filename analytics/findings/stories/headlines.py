"""What to call a story or any other event, chosen among the articles that the reader can see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.findings.appraisals.columns import reports_of
from analytics.methods.news import headline
from analytics.store import bulk
from analytics.store.story_columns import StoryColumns
from analytics.store.table import ArticleTable
from analytics.store.visible import visible_names
from crawler.models import Article

SHOWN_FIELDS = ["url", "title", "description", "published", "time_known", "day", "source__name"]
_TITLES = f"SELECT id, title FROM {Article._meta.db_table} WHERE id IN ({{values}})"


@dataclass(frozen=True)
class Headline:
    name: str  # an editor's, or empty
    central: Article  # its title states the news
    latest: Article | None  # None unless it is known to be later than `central`

    @property
    def text(self) -> str:
        return self.name or self.central.title or self.central.description


def headlines(
    table: ArticleTable, columns: StoryColumns, groups: Sequence[np.ndarray]
) -> list[Headline]:
    """One headline for each group of positions in the table, in a fixed number of queries.

    No group may be empty. A digest or template is chosen only if the group has nothing else.
    """
    fit = [fit_to_name(columns, group) for group in groups]
    return _described(table, columns, fit, stating_the_news(table, columns, fit))


def headline_at(table: ArticleTable, columns: StoryColumns, position: int) -> Headline:
    """This article as the headline of the whole table."""
    return _described(table, columns, [fit_to_name(columns, np.arange(len(table)))], [position])[0]


def stating_the_news(
    table: ArticleTable, columns: StoryColumns, groups: Sequence[np.ndarray]
) -> list[int]:
    """For each group, the position of the article whose title best states its news."""
    reports = reports_of(table, columns.story)
    own = [reports.take(group) for group in groups]
    tried = [headline.shortlist(some) for some in own]
    ids = [table.id[group[places]].tolist() for group, places in zip(groups, tried, strict=True)]
    titles = titles_of([row if len(row) > 1 else [] for row in ids])
    return [
        int(group[headline.choose(some, places, row)] if len(row) else group[places[0]])
        for group, some, places, row in zip(groups, own, tried, titles, strict=True)
    ]


def titles_of(ids: Sequence[Sequence[int]]) -> list[list[str]]:
    """In one query. An article that has just been deleted has an empty one."""
    titles = dict(bulk.select(_TITLES, [id for row in ids for id in row]))
    return [[titles.get(id, "") for id in row] for row in ids]


def shown_articles(ids: Iterable[int]) -> dict[int, Article]:
    return Article.objects.select_related("source").only(*SHOWN_FIELDS).in_bulk(set(ids))


def fit_to_name(columns: StoryColumns, group: np.ndarray) -> np.ndarray:
    """The group without its digests, templates and reprints, as far as that leaves any."""
    for unfit in (columns.routine, columns.reprint_of):
        fit = group[unfit[group] == 0]
        group = fit if len(fit) else group
    return group


def _described(
    table: ArticleTable, columns: StoryColumns, groups: Sequence[np.ndarray], chosen: list[int]
) -> list[Headline]:
    picks = [
        (central, _latest(table, group, central))
        for group, central in zip(groups, chosen, strict=True)
    ]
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


def _latest(table: ArticleTable, group: np.ndarray, central: int) -> int:
    """The group's last article if it is known to be later than `central`, else `central`."""
    days, seconds = table.day, table.second
    latest = int(group[np.lexsort((seconds[group], days[group]))[-1]])
    is_later = days[latest] > days[central] or 0 <= seconds[central] < seconds[latest]
    return latest if is_later else central
