"""The timeline and bursts of a keyword or a search, and what lay behind a burst."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.search.keyword_or_search import Subject, about, keyword_of, only_repeats
from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.parts import StorylinePart, commonest, parts
from analytics.methods.points import points
from analytics.store import table
from analytics.store.scope import Scope, analysed_span
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable

POINTS_FOR_FIRST = 10  # the n of Võ (2021): n points for a first keyword, 1 for an nth
CAUSE_SHARE = 0.1  # of a burst's articles; less does not explain it


@dataclass(frozen=True)
class Burst:
    level: int
    start: date
    end: date  # its last day
    articles: int
    weight: float  # Kleinberg's


@dataclass(frozen=True)
class Timeline:
    days: list[date]
    articles: list[int]  # about the subject
    totals: list[int]  # of all articles
    bursts: list[Burst]  # that touch these days: by level, then heaviest first

    def level_on(self, day: date) -> int:
        return max((b.level for b in self.bursts if b.start <= day <= b.end), default=0)


@dataclass(frozen=True)
class Explanation:
    points: int  # a burst's measure in Võ (2021)
    trendy_keywords: list[str]
    storyline: StorylinePart | None  # the cause, with its articles in the burst
    story: int  # the storyline's main story in the burst, or else the cause itself, or 0
    story_articles: int
    headline: Headline | None


def timeline(scope: Scope, subject: Subject) -> Timeline:
    """Daily counts and bursts. Bursts come from the whole archive, so zooming keeps them."""
    from analytics.methods import kleinberg  # it brings in numba, which idle workers do without

    first, last = analysed_span() or (scope.first_day, scope.last_day)
    everything = scope.over(min(first, scope.first_day), max(last, scope.last_day))
    articles, days = table.load(everything), everything.days
    totals = np.bincount(articles.day, minlength=len(days))
    counts = np.bincount(articles.day[about(articles, subject)], minlength=len(days))
    with_news = np.flatnonzero(totals)
    bursts = [
        Burst(level, days[with_news[start]], days[with_news[end]], held, weight)
        for _, level, start, end, held, weight in kleinberg.bursts(
            counts[with_news], totals[with_news]
        ).tolist()
    ]
    shown = slice(days.index(scope.first_day), days.index(scope.last_day) + 1)
    touching = [b for b in bursts if b.start <= scope.last_day and b.end >= scope.first_day]
    return Timeline(
        days=days[shown],
        articles=counts[shown].tolist(),
        totals=totals[shown].tolist(),
        bursts=sorted(touching, key=lambda burst: (burst.level, -burst.weight)),
    )


def explain(scope: Scope, subject: Subject, bursts: list[Burst], n: int = 10) -> list[Explanation]:
    """For each burst, its n trendy keywords and the storyline or story that caused it."""
    if not bursts:
        return []
    span = scope.over(min(b.start for b in bursts), max(b.end for b in bursts))
    articles = table.load(span)
    articles = articles.where(about(articles, subject))
    keyword_id = keyword_of(subject)
    stories = story_columns(articles)
    of_events = np.where(stories.routine, 0, stories.story)
    storyline = storyline_column(articles)

    earned, trendy, causes, members, storylines = [], [], [], [], []
    for burst in bursts:
        held = during(articles, np.arange(len(articles)), burst)
        own, others = trendy_keywords(articles, held, keyword_id, n)
        behind, cause = cause_of(storyline[held], of_events[held])
        storylines.append((behind, held[storyline[held] == behind]))
        earned.append(own)
        trendy.append(others)
        causes.append(cause)
        members.append(held[stories.story[held] == cause] if cause else held[:0])
    texts = keyword_texts({keyword for keywords in trendy for keyword in keywords})
    telling = {id: text for id, text in texts.items() if not only_repeats(text, subject)}
    titles = iter(headlines(articles, stories, [held for held in members if len(held)]))
    return [
        Explanation(
            own,
            [telling[k] for k in others if k in telling],
            part,
            cause,
            len(held),
            next(titles) if cause else None,
        )
        for own, others, part, cause, held in zip(
            earned, trendy, parts(articles, storylines), causes, members, strict=True
        )
    ]


def during(articles: ArticleTable, positions: np.ndarray, burst: Burst) -> np.ndarray:
    """Keeps those of these ascending positions that fall within the burst."""
    edges = articles.of_day(burst.start).start, articles.of_day(burst.end).stop
    return positions[slice(*positions.searchsorted(np.array(edges, positions.dtype)))]


def trendy_keywords(
    articles: ArticleTable, positions: np.ndarray, keyword_id: int, n: int
) -> tuple[int, list[int]]:
    """The keyword's own points in these articles, and the n others with most."""
    tally = articles.at(positions).tally("top", POINTS_FOR_FIRST)
    keywords, _ = points(tally, n + 1)
    own = int(tally.points[keyword_id]) if keyword_id < len(tally.points) else 0
    return own, keywords[keywords != keyword_id][:n].tolist()


def cause_of(storyline: np.ndarray, story: np.ndarray) -> tuple[int, int]:
    """The largest event among a burst's articles: a storyline and its main story, or a story."""
    least = max(CAUSE_SHARE, 1.5 / max(len(story), 1))  # one article explains nothing
    behind, alone = commonest(storyline, least), commonest(story * (storyline == 0), least)
    if behind and (not alone or (storyline == behind).sum() >= (story == alone).sum()):
        return behind, commonest(story[storyline == behind], 0)
    return 0, alone
