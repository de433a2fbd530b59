"""A scope's news with the weeks before it, which trends and top news both start from."""

from dataclasses import dataclass
from functools import cached_property

from analytics.findings.trends.weeks import Weeks, with_baseline
from analytics.methods.rising import Rises
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable


@dataclass(frozen=True)
class Period:
    scope: Scope
    articles: ArticleTable  # all of the scope's
    news: ArticleTable  # the same, less digests and daily templates
    stories: StoryColumns  # of `news`
    weeks: Weeks

    @classmethod
    def load(cls, scope: Scope) -> "Period":
        """Reads nothing published after the scope's end."""
        return cls.of(table.load(with_baseline(scope)), scope)

    @classmethod
    def of(cls, articles: ArticleTable, scope: Scope) -> "Period":
        """`articles` are those of the scope and of its baseline."""
        stories = story_columns(articles, as_of=scope.last_day)
        inside = articles.within(scope)
        news = inside & ~stories.routine
        weeks = Weeks.of(articles, stories, scope)
        return cls(scope, articles.where(inside), articles.where(news), stories.where(news), weeks)

    @cached_property
    def rises(self) -> Rises | None:
        """The rising keywords, or None while there is no baseline to compare with."""
        return self.weeks.rises()
