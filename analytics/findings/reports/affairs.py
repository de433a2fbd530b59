"""What a subject was in the news for: its main affairs, and the worst."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from analytics.findings.reports.standing import Mentions, Standing
from analytics.findings.stories.headlines import fit_to_name, headlines, shown_articles
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.parts import StorylinePart, commonest, parts
from analytics.methods.news.affairs import Pieces, affairs
from analytics.models.search import TITLE
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from analytics.store.theme_columns import theme_columns
from crawler.models import Article

WEIGHTS = np.array([1, 0.5, 0.1])  # of a mention in the title, the lead and the body
SHOWN = 5
OTHERS_SHOWN = 4
LEAST_MAIN = 0.5  # the weight below which an affair is too slight to be a main one
LEAST_WORST = 0.55  # more than one mention in a lead can score
LEAST_STORIES = 3  # of a storyline, for an affair to be shown under its name
DOUBT = 0.3  # the badness from which an article may not stand under a good headline
SURELY_BAD = 0.6
COMMON_SHARE = 0.8  # a keyword in so many of the mentions is the subject itself


@dataclass(frozen=True)
class Affair:
    """Mentions about one thing. Either all of them are bad news for the subject, or none is."""

    best: Article  # its title stands for the affair
    others: list[Article]  # how it spread: each outlet's first report and then later ones, by time
    in_headline: bool  # whether that title names the subject
    standing: Standing  # that of most of its articles, or else neutral
    story: int  # that of `best`
    name: str  # an editor's for that story, or empty
    storyline: StorylinePart | None
    stories: int
    ids: list[int]
    outlets: int
    first_day: date
    last_day: date

    @property
    def articles(self) -> int:
        return len(self.ids)

    @property
    def spread(self) -> list[Article]:
        """`best` and `others` in order of time. One without a time comes last in its day."""
        return sorted(
            [self.best, *self.others], key=lambda a: (a.day, not a.time_known, a.published)
        )


def main_and_worst(earned: Mentions, everything: ArticleTable) -> tuple[list[Affair], list[Affair]]:
    """Ranks affairs by their mentions and outlets. `everything` tells which keywords are rare.

    A main affair may be a whole storyline, but one of the worst is a single piece of news.
    """
    if not len(earned.articles):
        return [], []
    rarity, bad = (
        _rarity(earned.articles, everything),
        earned.where(earned.standing == Standing.BAD),
    )
    main = _Affairs(earned, storyline_column(earned.articles), rarity).foremost(1, LEAST_MAIN)
    if not len(bad.articles):
        return main, []
    pieces = _Affairs(bad, np.zeros(len(bad.articles), int), rarity)
    return main, pieces.foremost(bad.badness, LEAST_WORST)


def _rarity(own: ArticleTable, everything: ArticleTable) -> np.ndarray:
    holders = np.bincount(everything.head.values, minlength=1)
    rarity = np.log((len(everything) + 2) / (holders + 1))
    common = np.bincount(own.head.values, minlength=len(rarity)) >= COMMON_SHARE * len(own)
    return np.where(common, 0, rarity)


def _usual(standings: np.ndarray) -> Standing:
    counts = np.bincount(standings)
    return Standing(int(counts.argmax())) if 2 * counts.max() > len(standings) else Standing.NEUTRAL


@dataclass(frozen=True)
class _Affairs:
    mentions: Mentions
    storyline: np.ndarray  # each mention's, or 0 to group it by its story
    rarity: np.ndarray

    @cached_property
    def weight(self) -> np.ndarray:
        return WEIGHTS[self.mentions.field]

    @cached_property
    def columns(self) -> StoryColumns:
        return story_columns(self.mentions.articles)

    @cached_property
    def number(self) -> np.ndarray:
        """Of each mention's affair."""
        articles, story = self.mentions.articles, self.columns.story
        group = np.where(story, story, -articles.id).astype(np.int64)
        group = np.where(self.storyline, self.storyline.astype(np.int64) << 32, group)
        theme, is_bad = theme_columns(articles).main, self.mentions.standing == Standing.BAD
        pieces = Pieces(group, is_bad, articles.day, self.weight, theme, articles.head)
        return affairs(pieces, self.rarity)

    def foremost(self, worth: np.ndarray | float, least: float) -> list[Affair]:
        sources = self.mentions.articles.source
        outlets = np.bincount(np.unique(self.number << 32 | sources) >> 32)
        score = np.bincount(self.number, self.weight * worth) * outlets
        ranked = np.argsort(-score, kind="stable")[:SHOWN]
        return self._described(ranked[score[ranked] >= least].tolist())

    def _described(self, numbers: list[int]) -> list[Affair]:
        """Describes some affairs, in a fixed number of queries."""
        articles, story = self.mentions.articles, self.columns.story
        members = [np.flatnonzero(self.number == n) for n in numbers]
        titles = headlines(articles, self.columns, [self._fittest(own) for own in members])
        best = [int(articles.position_of[title.central.id]) for title in titles]
        others = [self._others(own, place) for own, place in zip(members, best, strict=True)]
        shown = shown_articles(id for ids in others for id in ids)
        storylines = parts(articles, [(self._storyline_of(own), own) for own in members])
        return [
            Affair(
                best=titles[n].central,
                others=[shown[id] for id in others[n] if id in shown],
                in_headline=bool(self.mentions.field[best[n]] == TITLE),
                standing=_usual(self.mentions.standing[own]),
                story=int(story[best[n]]),
                name=titles[n].name,
                storyline=storylines[n],
                stories=len(np.unique(story[own])),
                ids=articles.id[own].tolist(),
                outlets=len(np.unique(articles.source[own])),
                first_day=articles.date_of(articles.day[own[0]]),
                last_day=articles.date_of(articles.day[own[-1]]),
            )
            for n, own in enumerate(members)
        ]

    def _storyline_of(self, own: np.ndarray) -> int:
        id = commonest(self.storyline[own], least_share=0.5)
        stories = np.unique(self.columns.story[own[self.storyline[own] == id]])
        return id if len(stories) >= LEAST_STORIES else 0

    def _fittest(self, own: np.ndarray) -> np.ndarray:
        """Those that may head an affair: they name the subject soonest, and have its tone."""
        found = self.mentions
        if ((found.badness[own] >= DOUBT) & (found.standing[own] == Standing.NEUTRAL)).any():
            own = own[found.standing[own] != Standing.GOOD]
        own = own[found.field[own] == found.field[own].min()]
        sure = own[(found.badness[own] >= SURELY_BAD) & (found.standing[own] == Standing.BAD)]
        return sure if len(sure) else own

    def _others(self, own: np.ndarray, best: int) -> list[int]:
        articles = self.mentions.articles
        in_order = own[np.argsort(articles.at(own).moments(), kind="stable")]
        firsts = in_order[np.sort(np.unique(articles.source[in_order], return_index=True)[1])]
        later = fit_to_name(self.columns, in_order)[::-1]
        chosen = [place for place in dict.fromkeys([*firsts, *later]) if place != best]
        return articles.id[in_order[np.isin(in_order, chosen[:OTHERS_SHOWN])]].tolist()
