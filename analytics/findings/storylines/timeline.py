"""A storyline's developments: its steps, each told by a real title."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.appraisals.columns import appraisals
from analytics.findings.stories.headlines import shown_articles
from analytics.findings.storylines.naming import version_of
from analytics.store.cache import Cache
from analytics.store.story_columns import StoryColumns
from analytics.store.table import DAY, ArticleTable
from crawler.models import Article

KEPT_TIMELINES = 200

_chosen = Cache[np.ndarray](KEPT_TIMELINES)


@dataclass(frozen=True)
class Development:
    day: date
    article: Article  # its title states what happened
    story: int
    story_articles: int  # among those given
    rank: int  # 1 for the step that most titles tell


def developments(articles: ArticleTable, columns: StoryColumns) -> list[Development]:
    """Chooses up to 15 developments among one storyline's articles, in order of time."""
    places = np.flatnonzero(~columns.routine & (columns.reprint_of == 0))
    reports, stories = articles.at(places), columns.story[places]
    appraisal = appraisals(reports)
    version = stories.tobytes(), appraisal.tobytes()
    best = _chosen.get(version_of(reports), version, lambda _: _choose(reports, stories, appraisal))
    chosen = places[best]
    shown = shown_articles(articles.id[chosen].tolist())
    return [
        Development(
            day=articles.date_of(articles.day[place]),
            article=shown[articles.id[place]],
            story=int(columns.story[place]),
            story_articles=int(np.count_nonzero(columns.story == columns.story[place])),
            rank=int(rank) + 1,
        )
        for rank in np.argsort(articles.moments()[chosen], kind="stable")
        if articles.id[place := chosen[rank]] in shown
    ]


def _choose(reports: ArticleTable, stories: np.ndarray, appraisal: np.ndarray) -> np.ndarray:
    from analytics.methods.storylines.developments import choose

    stored = Article.objects.only("title").in_bulk(reports.id.tolist())
    titles = [stored[id].title if id in stored else "" for id in reports.id.tolist()]
    return choose(titles, reports.moments() / DAY, reports.source, stories, appraisal)
