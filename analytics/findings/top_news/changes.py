"""What has changed in the news since the period before: what is new, developing and over."""

from dataclasses import dataclass, field, replace

import numpy as np

from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.top_news.queries import Row, rows_of
from analytics.findings.top_news.ranking import Ranking
from analytics.findings.trends.period import Period
from analytics.methods.news.headline import adding_news

LEAST_EARLIER = 2  # one earlier article is more often a preview than the news
LEAST_OVER = 3  # articles that an event must have had, for its end to be worth a line
MOST_OVER = 5
REWORDED = 0.6  # a cosine; high, since leaving out real news costs more than repeating old


@dataclass(frozen=True)
class Developing:
    row: Row  # its headline is what is new
    before: Headline


@dataclass(frozen=True)
class Changes:
    new: list[Row] = field(default_factory=list)
    developing: list[Developing] = field(default_factory=list)
    over: list[Row] = field(default_factory=list)  # of the period before
    leads_with_new: bool = True  # whether the foremost event is a new one

    @property
    def parts(self) -> list[str]:
        """Of "new" and "developing", those with rows. The one with the foremost event is first."""
        order = ["new", "developing"] if self.leads_with_new else ["developing", "new"]
        return [part for part in order if getattr(self, part)]


def changes(period: Period, is_whole: bool) -> Changes:
    """Unless the period was collected whole, silence does not show that an event is over."""
    if not len(period.news):
        return Changes()
    ranking = Ranking.of(period)
    events = ranking.page()
    rows = dict(zip(events, rows_of(ranking, events), strict=True))
    earlier = {event: ranking.alike(event, ranking.earlier(event)) for event in events}
    known = [event for event in events if len(earlier[event]) >= LEAST_EARLIER]
    last_told = [_last_period(period, earlier[event]) for event in known]
    before = headlines(period.weeks.articles, period.weeks.stories, last_told)
    moved = [_moved_on(rows[event], title) for event, title in zip(known, before, strict=True)]
    return Changes(
        new=[row for event, row in rows.items() if event not in known],
        developing=[one for one in moved if one],
        over=_over(ranking) if is_whole else [],
        leads_with_new=not (known and known[0] == events[0]),
    )


def _last_period(period: Period, earlier: np.ndarray) -> np.ndarray:
    """Those of the latest period, of the same length, that has any."""
    periods_back = (-period.weeks.moment[earlier] - 1) // period.weeks.seconds
    return earlier[periods_back == periods_back.min()]


def _moved_on(row: Row, before: Headline) -> Developing | None:
    """The row without what was already told; None if that leaves nothing."""
    told = [row.headline.central, *(step.article for step in row.developments)]
    new = adding_news([before.central.title], [article.title for article in told], REWORDED)
    if not new:
        return None
    steps = [row.developments[n - 1] for n in new if n]
    if new[0]:
        first = steps.pop(0)
        row = replace(row, headline=Headline("", first.article, None), story=first.story)
    return Developing(replace(row, developments=steps), before)


def _over(now: Ranking) -> list[Row]:
    """The rows of the period before that nothing in this one follows."""
    scope, weeks = now.period.scope, now.period.weeks
    past = Period.load(
        replace(scope, start=scope.start - (scope.end - scope.start), end=scope.start)
    )
    if not len(past.news):
        return []
    then = Ranking.of(past)
    goes_on = np.isin(weeks.stories.story, now.reports.story)
    goes_on |= (now.storylines > 0) & np.isin(now.storylines, now.storyline)
    followed = weeks.articles.id[goes_on]
    ended = [
        event
        for event in then.page()
        if len(ids := past.news.id[then.members(event)]) >= LEAST_OVER
        and not np.isin(ids, followed).any()
        and not now.has_one_like(past.news.head.take(then.members(event)))
    ]
    return rows_of(then, ended[:MOST_OVER])
