"""The topics of each article in a table."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.models import WeekTopics
from analytics.models.topics import monday_of
from analytics.store.table import ArticleTable


@dataclass(frozen=True)
class TopicColumns:
    """Arrays aligned with an `ArticleTable`; 0 stands for no topic."""

    leaf: np.ndarray
    branch: np.ndarray
    mapped: np.ndarray  # whether the nightly job has seen the article

    def holding(self, topic: int) -> np.ndarray:
        return (self.leaf == topic) | (self.branch == topic)


def topic_columns(table: ArticleTable) -> TopicColumns:
    leaf, branch = np.zeros((2, len(table)), np.int32)
    mapped = np.zeros(len(table), bool)
    last = table.date_of(table.day.max(initial=0))
    trees = WeekTopics.objects.filter(week__range=(monday_of(table.first_day), last))
    for week, places, leaves in trees.values_list("week", "places", "leaves"):
        monday = (week - table.first_day).days
        span = slice(*np.searchsorted(table.day, [monday, monday + 7]))
        found = places[np.searchsorted(places["id"][:-1], table.id[span])]
        mapped[span] = found["id"] == table.id[span]
        leaf[span] = found["leaf"] * mapped[span]
        branch_of = np.zeros(leaves["id"].max(initial=0) + 1, np.int32)
        branch_of[leaves["id"]] = leaves["branch"]
        branch[span] = branch_of[leaf[span]]
    return TopicColumns(leaf, branch, mapped)


def in_topic(table: ArticleTable, topic: int) -> np.ndarray:
    """Which articles were in this leaf or branch, each in the tree of its own week."""
    return topic_columns(table).holding(topic)


def weeks_of(topic: int) -> list[date]:
    """The Mondays, in order, of the weeks in which the topic has articles, visible or not."""
    return [
        week
        for week, leaves in WeekTopics.objects.order_by("week").values_list("week", "leaves")
        if leaves["articles"][(leaves["id"] == topic) | (leaves["branch"] == topic)].any()
    ]
