"""A period's articles, parted into events and ranked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from analytics.findings.appraisals.columns import reports_of
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.top_news.rivals import Rivals
from analytics.findings.trends.period import Period
from analytics.methods import rows
from analytics.methods.ids import among
from analytics.methods.news import grouping, importance, same_event
from analytics.methods.news.reports import Evidence, Reports, shipped_weights, weigh
from analytics.methods.rows import Rows
from analytics.store.tone_columns import tone_columns

Order = Literal["importance", "rise"]
CLEAR_RISE = 4.0  # a lower score is too often chance to be shown
ALIKE_COSINE = 0.08  # of one article with an event


@dataclass(frozen=True)
class Ranking:
    """Of a period that has some news."""

    period: Period
    reports: Reports  # of `period.news`

    @classmethod
    def of(cls, period: Period) -> "Ranking":
        return cls(period, reports_of(period.news, period.stories.story))

    @cached_property
    def storylines(self) -> np.ndarray:
        """Of each article of `period.weeks`."""
        return storyline_column(self.period.weeks.articles, as_of=self.period.scope.last_day)

    @cached_property
    def storyline(self) -> np.ndarray:
        """Of each article of `period.news`."""
        return self.storylines[self.period.weeks.articles.position_of[self.period.news.id]]

    @cached_property
    def rarity(self) -> np.ndarray:
        """By keyword id, over the period and the weeks before it."""
        keywords = self.period.weeks.articles.head
        return np.log((keywords.size + 2) / (np.bincount(keywords.values, minlength=1) + 1))

    @cached_property
    def events(self) -> grouping.Events:
        return grouping.events(self.reports, self.storyline, self.period.news.head, self.rarity)

    @cached_property
    def rises(self) -> importance.EventRises:
        return importance.event_rises(self.period.rises, self.period.news.head, self.events.number)

    @cached_property
    def evidence(self) -> Evidence:
        copied = self.period.stories.reprint_of != 0
        promotion = tone_columns(self.period.news).promotion
        number, rise = self.events.number, self.rises.score
        echo = grouping.echoes(self.reports, self._members, self.period.news.head, self.rarity)
        return importance.evidence(self.reports, number, copied, promotion, rise, echo)

    @cached_property
    def _members(self) -> Rows:
        number = self.events.number
        return rows.from_lengths(np.bincount(number), np.argsort(number, kind="stable"))

    @cached_property
    def _vectors(self) -> csr_array:
        return grouping.vectors(self.period.news.head, self.events.number, self.rarity)

    def members(self, event: int) -> np.ndarray:
        return self._members.row(event)

    def storyline_of(self, event: int) -> int:
        """The storyline that most of the event is in, if the event is most of it here. Else 0."""
        members = self.members(event)
        counts = np.bincount(self.storyline[members])
        id = int(counts.argmax())
        return id if 2 * counts[id] > max(len(members), np.sum(self.storyline == id)) else 0

    def earlier(self, event: int) -> np.ndarray:
        """The event's articles from before the period, as positions in `period.weeks`."""
        weeks, stories = self.period.weeks, self.reports.story[self.members(event)]
        own = among(weeks.stories.story, stories[stories > 0])
        own |= self.storylines == (self.storyline_of(event) or -1)
        return np.flatnonzero(own & (weeks.moment < 0))

    def alike(self, event: int, others: np.ndarray) -> np.ndarray:
        """Those of these positions in `period.weeks` that are like the event as it now stands."""
        if not len(others):
            return others
        now, then = self.period.news.head.take(self.members(event)), self.period.weeks.articles.head
        whole = grouping.vectors(now, np.zeros(now.size, int), self.rarity)
        each = grouping.vectors(then.take(others), np.arange(len(others)), self.rarity)
        return others[(each @ whole.T).toarray()[:, 0] >= ALIKE_COSINE]

    def has_one_like(self, keywords: Rows) -> bool:
        """Whether an event here would repeat the one whose articles have these keywords."""
        known = keywords._replace(values=np.minimum(keywords.values, len(self.rarity) - 1))
        other = grouping.vectors(known, np.zeros(known.size, int), self.rarity)
        return (self._vectors @ other.T).max() >= same_event.SURE_COSINE

    def rivals(self, members: Sequence[np.ndarray]) -> Rivals:
        return Rivals(self.period.news, self.reports, self.rarity, members)

    def filled(self, order: np.ndarray) -> list[int]:
        """The rows of a page that takes events in this order."""
        tried = importance.candidates(order, self.evidence)
        if not len(tried):
            return []
        rivals = self.rivals([self.members(event) for event in tried])
        storyline, is_settled = self.events.storyline[tried], self.events.is_settled[tried]

        def repeats(place: int, row: int) -> bool:
            are_kin = storyline[place] == storyline[row] > 0
            return are_kin or (not is_settled[place] and rivals.are_one(place, row))

        return importance.fill(tried, self.evidence, repeats)

    def page(self, order: Order = "importance") -> list[int]:
        """By rise, the events that rose most surely come first, the steepest of them on top."""
        scores = weigh(self.evidence, shipped_weights("importance"))
        scores = importance.with_main_parts_first(scores, self.events)
        rises, places = self.period.rises, self.rises.place
        if order == "importance" or rises is None:
            return self.filled(np.argsort(-scores, kind="stable"))
        rise = np.where(self.rises.score >= CLEAR_RISE, self.rises.score, 0)
        chosen = self.filled(np.lexsort((-scores, -rise)))
        return sorted(
            chosen,
            key=lambda event: (
                rises.normal[places[event]] / rises.articles[places[event]]
                if rise[event]
                else np.inf
            ),
        )
