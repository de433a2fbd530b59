"""A scope and the weeks before it, against which its trends are measured."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from analytics.methods import rising, rows
from analytics.methods.rising import BASELINE_DAYS, DAY, Rises, Stream
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from common import clock

SPARK_DAYS = 14
LONG_AGO = timedelta(weeks=8)


def with_baseline(scope: Scope) -> Scope:
    return replace(scope, start=scope.start - timedelta(BASELINE_DAYS))


@dataclass(frozen=True)
class Weeks:
    articles: ArticleTable  # less digests and daily templates
    stories: StoryColumns
    moment: np.ndarray  # seconds since the scope began
    seconds: int  # the scope's length

    @classmethod
    def of(cls, articles: ArticleTable, stories: StoryColumns, scope: Scope) -> "Weeks":
        """From the articles of `with_baseline(scope)`."""
        news = articles.where(~stories.routine)
        lead_in = int((scope.start - clock.start_of(news.first_day)).total_seconds())
        seconds = int((scope.end - scope.start).total_seconds())
        return cls(news, stories.where(~stories.routine), news.moments() - lead_in, seconds)

    def rises(self) -> Rises | None:
        """The rising keywords, or None while there is no baseline to compare with."""
        return _rises(self._stream(), self.seconds) if (self.moment < 0).any() else None

    def rises_over_months(self, scope: Scope) -> Rises | None:
        """The rises against an older baseline, which a long war or tournament has not lifted."""
        then = scope.start - LONG_AGO
        past = replace(scope, start=then, end=then)
        articles = table.load(with_baseline(past))
        old = Weeks.of(articles, story_columns(articles, as_of=past.last_day), past)._stream()
        now = self._stream().where(self.moment >= 0)
        stream = Stream(
            rows.concatenate([old.keywords, now.keywords]),
            np.concatenate([old.source, now.source]),
            np.concatenate([old.moment, now.moment]),
        )
        return _rises(stream, self.seconds)

    def _stream(self) -> Stream:
        return Stream(self.articles.head, self.articles.source, self.moment)

    def history(self, article_ids: np.ndarray, keyword: int, story: int) -> np.ndarray:
        """Positions: these articles, and the earlier ones of the keyword or, if 0, of the story."""
        of_story = self.stories.story == story
        alike = self.articles.head.holding(keyword) if keyword else np.flatnonzero(of_story)
        return np.append(alike[self.moment[alike] < 0], self.articles.position_of[article_ids])

    def since(self, history: np.ndarray, normal: float) -> date:
        """The first day of the run above normal that leads up to the scope's busiest day."""
        days = self.articles.day[history]
        by_day = np.bincount(days, minlength=1)
        usual = normal * DAY / max(self.seconds, DAY)
        day = int(np.bincount(days[self.moment[history] >= 0], minlength=1).argmax())
        while day > 0 and by_day[day - 1] > usual + 1.5 * np.sqrt(usual):
            day -= 1
        return self.articles.date_of(day)

    def spark(self, history: np.ndarray) -> list[int]:
        """Articles in each 24 hours up to the scope's end, oldest first."""
        days = max(SPARK_DAYS, -(-self.seconds // DAY))
        days_back = np.maximum(self.seconds - 1 - self.moment[history], 0) // DAY
        return np.bincount(days_back, minlength=days)[:days][::-1].tolist()


def _rises(stream: Stream, seconds: int) -> Rises | None:
    stream = rising.pooled(stream)
    known, now = rising.with_history(stream), stream.moment >= 0
    if not known.any() or (now.any() and not known[now].any()):
        return None
    return rising.rises(stream.where(known), seconds)
