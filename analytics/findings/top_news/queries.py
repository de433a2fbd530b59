"""The front page's rows: one for each of a period's foremost events."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.top_news import developments
from analytics.findings.top_news.developments import Development
from analytics.findings.top_news.ranking import CLEAR_RISE, Order, Ranking
from analytics.findings.trends.labels import Group, describing_keywords
from analytics.findings.trends.period import Period
from analytics.findings.trends.queries import Rise
from analytics.methods.news.reports import DAY
from analytics.text.statements import is_reaction

AFTERMATH = 2  # times the articles of a day of reactions, that the day before must have had


@dataclass(frozen=True)
class Row:
    headline: Headline  # from the day before the period, if the period only has reactions to it
    story: int  # that of the headline; 0 until it is clustered
    storyline: int  # 0 if it is none
    article_ids: list[int]
    outlets: int
    keywords: list[str]
    rise: Rise | None  # None unless a keyword of its own is clearly above normal
    since: date | None  # None if its run began before the weeks that were read
    spark: list[int]  # its articles in each 24 hours up to the scope's end
    developments: list[Development]

    @property
    def articles(self) -> int:
        return len(self.article_ids)


def top_news(period: Period, order: Order = "importance") -> list[Row]:
    if not len(period.news):
        return []
    ranking = Ranking.of(period)
    return rows_of(ranking, ranking.page(order))


def row_with(period: Period, article_id: int) -> Row | None:
    """The row of this article's event, whether or not it is among the first ten."""
    place = period.news.position_of.take(article_id, mode="clip")
    if place < 0:
        return None
    ranking = Ranking.of(period)
    return rows_of(ranking, [ranking.events.number[place]])[0]


def rows_of(ranking: Ranking, events: Sequence[int]) -> list[Row]:
    news, stories, weeks = ranking.period.news, ranking.period.stories, ranking.period.weeks
    members = [ranking.members(event) for event in events]
    titles = _with_what_they_answer(ranking, events, headlines(news, stories, members))
    leads = weeks.stories.story[weeks.articles.position_of[[one.central.id for one in titles]]]
    further = developments.further(ranking, members, titles, leads)
    keywords = describing_keywords(news, [_group(ranking, own) for own in members])
    rises = _rises(ranking, events)
    rows = []
    for n, (event, own) in enumerate(zip(events, members, strict=True)):
        history = np.append(ranking.earlier(event), weeks.articles.position_of[news.id[own]])
        since = weeks.since(history, normal=0)
        rows.append(
            Row(
                headline=titles[n],
                story=int(leads[n]),
                storyline=ranking.storyline_of(event),
                article_ids=news.id[own].tolist(),
                outlets=len(np.unique(news.source[own])),
                keywords=keywords[n],
                rise=rises.get(event),
                since=since if since > weeks.articles.first_day else None,
                spark=weeks.spark(history),
                developments=further[n],
            )
        )
    return rows


def _with_what_they_answer(
    ranking: Ranking, events: Sequence[int], titles: list[Headline]
) -> list[Headline]:
    """A reaction gives way to the news of the day before, if that day had most of the event."""
    weeks, answered = ranking.period.weeks, {}
    for n, (event, title) in enumerate(zip(events, titles, strict=True)):
        states_nothing = ranking.reports.appraisal["plain"][ranking.members(event)].max() < 0
        if not title.name and (states_nothing or is_reaction(title.text)):
            of_storyline = ranking.storylines == (ranking.events.storyline[event] or -1)
            earlier = np.union1d(ranking.earlier(event), np.flatnonzero(of_storyline))
            earlier = ranking.alike(event, earlier[weeks.moment[earlier] // DAY == -1])
            if len(earlier) >= AFTERMATH * len(ranking.members(event)):
                answered[n] = earlier
    if not answered:
        return titles
    found = headlines(weeks.articles, weeks.stories, list(answered.values()))
    news = {
        n: title for n, title in zip(answered, found, strict=True) if not is_reaction(title.text)
    }
    return [news.get(n, title) for n, title in enumerate(titles)]


def _group(ranking: Ranking, members: np.ndarray) -> Group:
    keywords, counts = np.unique(ranking.period.news.head.take(members).values, return_counts=True)
    shared = counts >= min(2, len(members))
    return Group(members, keywords[shared], (counts * ranking.rarity[keywords])[shared])


def _rises(ranking: Ranking, events: Sequence[int]) -> dict[int, Rise]:
    rises, own = ranking.period.rises, ranking.rises
    if rises is None:
        return {}
    places = {event: own.place[event] for event in events if own.score[event] >= CLEAR_RISE}
    texts = keyword_texts(rises.keyword[place] for place in places.values())
    return {
        event: Rise(texts[rises.keyword[n]], int(rises.articles[n]), float(rises.normal[n]))
        for event, n in places.items()
    }
