"""What else a large row has to tell: the headlines of its other stories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.top_news.ranking import Ranking
from analytics.methods.news import headline
from analytics.methods.news.importance import UNFIT
from analytics.text.statements import ASIDES, shows
from crawler.models import Article

MOST = 3
STORIES_TRIED = 8
ARTICLES_EACH = 3  # a row has room for one development for so many articles after its first ones
LEAST_PLAIN = 0.0


@dataclass(frozen=True)
class Development:
    article: Article
    story: int


def further(
    ranking: Ranking, members: Sequence[np.ndarray], titles: Sequence[Headline], leads: np.ndarray
) -> list[list[Development]]:
    """For each row, up to three that repeat neither its headline nor each other.

    `leads` has the story of each headline.
    """
    news, stories = ranking.period.news, ranking.period.stories
    rooms = [min(len(own) // ARTICLES_EACH - 1, MOST) for own in members]
    tried = [
        _other_stories(ranking, own, lead) if room > 0 else []
        for own, lead, room in zip(members, leads, rooms, strict=True)
    ]
    found = iter(headlines(news, stories, [story for row in tried for story in row]))
    chosen = []
    for title, row, room in zip(titles, tried, rooms, strict=True):
        steps = [Development(next(found).central, int(stories.story[own[0]])) for own in row]
        steps = [step for step in steps if not shows(step.article.title, *ASIDES)]
        new = headline.adding_news([title.central.title], [step.article.title for step in steps])
        chosen.append([steps[n] for n in new[:room]])
    return chosen


def _other_stories(ranking: Ranking, members: np.ndarray, lead: int) -> list[np.ndarray]:
    """Of each of the weightiest, the articles that state news."""
    story, appraisal = ranking.reports.story[members], ranking.reports.appraisal[members]
    is_news = (appraisal["plain"] > LEAST_PLAIN) & (appraisal["unfit"] < UNFIT)
    usable = is_news & (story > 0) & (story != lead)
    promise = np.log(np.bincount(story)[story]) + appraisal["weight"] + appraisal["plain"]
    best_first = story[usable][np.argsort(-promise[usable], kind="stable")].tolist()
    return [members[usable & (story == id)] for id in [*dict.fromkeys(best_first)][:STORIES_TRIED]]
