"""Events that compete for one page's rows, and which of them repeat each other."""

from collections.abc import Sequence

import numpy as np

from analytics.findings.stories.headlines import titles_of
from analytics.methods.news import grouping, same_event
from analytics.methods.news.reports import Reports
from analytics.methods.news.same_event import Told
from analytics.store.table import ArticleTable


class Rivals:
    def __init__(
        self,
        news: ArticleTable,
        reports: Reports,
        rarity: np.ndarray,
        members: Sequence[np.ndarray],
    ) -> None:
        """`members` has each event's positions among the news."""
        self.cosines = grouping.cosines(news.head, members, rarity)
        promise = reports.appraisal["plain"] + reports.appraisal["weight"]
        best = (own[np.argsort(-promise[own], kind="stable")] for own in members)
        read = [news.id[own[: same_event.MOST_READ]].tolist() for own in best]
        self.told = list(map(Told, map(len, members), titles_of(read)))

    def are_one(self, first: int, second: int) -> bool:
        return same_event.are_one(self.told[first], self.told[second], self.cosines[first, second])
