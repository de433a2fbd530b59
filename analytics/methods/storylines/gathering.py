"""One day's step: stories join groups, groups merge, and new events become storylines."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np

from analytics.methods.rows import Rows
from analytics.methods.storylines import OPEN_DAYS, opening, profiles, scorer
from analytics.methods.storylines.candidates import Pairs, candidates
from analytics.methods.storylines.evidence import (
    MEASURES,
    OVERLAP,
    are_namesakes,
    are_twins,
    evidence,
    ran_apart,
)
from analytics.methods.storylines.profiles import Profiles
from analytics.methods.storylines.waves import new_wave
from analytics.methods.storylines.weights import Weights

SEED_ARTICLES = 2  # a story that others may gather round
SMALL = 12  # articles
MUCH_OVERLAP = 0.5
# The least chance at which each of these happens.
JOINING = 0.35
JOINING_LATE = 0.6  # for a story that shares little but a name with a group that is quiet
MERGING_SMALL = 0.5
MERGING = 0.7  # higher, since it is never undone
MERGING_OLD = 0.9  # a storyline that is no longer young, with one that ran beside it
REJOINING = 0.5  # a new wave, with the storyline that it was set apart from

# From rows of evidence, and the articles' part and whole behind them: the chance of each pair.
Judge = Callable[[np.ndarray, Pairs, np.ndarray, np.ndarray], np.ndarray]


class Window(NamedTuple):
    """The articles of the day and of the days before it. Each has a story."""

    keywords: Rows  # in reading order, then bursting pairs; numbered as in the next three
    weights: Weights
    is_name: np.ndarray
    sense: np.ndarray  # flags of `Sense`
    age: np.ndarray  # in days
    story: np.ndarray
    source: np.ndarray
    unfit: np.ndarray  # its appraisal
    sport: np.ndarray  # the same
    routine: np.ndarray
    storyline: np.ndarray  # as the day began, or 0
    pinned: np.ndarray  # an editor decided its storyline, or that it has none

    def where(self, kept: np.ndarray) -> "Window":
        """The same, with only some of its articles."""
        names = self._fields[self._fields.index("age") :]
        columns = {name: getattr(self, name)[kept] for name in names}
        return self._replace(keywords=self.keywords.where(kept), **columns)


class Gathered(NamedTuple):
    storyline: np.ndarray  # of each article: 0 for none, and below 0 for one to open
    merges: dict[int, int]  # absorbed: survivor


def _by_shipped_scorer(rows: np.ndarray, *_: object) -> np.ndarray:
    return scorer.shipped().chances(rows)


def gather(
    window: Window,
    young: Collection[int],
    curated: Collection[int] = (),
    judge: Judge = _by_shipped_scorer,
) -> Gathered:
    """Gathers a day's stories into storylines. No two `curated` storylines are merged.

    One that is not `young` is merged into a larger one only on sure evidence. The window holds
    only its tail, and the tails of all floods are alike.
    """
    day = _Day(window, judge)
    day.place_stories(days=1)
    day.part_waves()
    merges = day.merge_groups(young, curated)
    day.place_stories(days=OPEN_DAYS)
    return Gathered(day.storylines(), merges)


class _Day:
    """`group` is each story's: a storyline's id, or a negative number that lasts for this step."""

    def __init__(self, window: Window, judge: Judge) -> None:
        self.window, self.judge = window, judge
        ids, story = np.unique(window.story, return_inverse=True)
        is_open = np.bincount(story, window.age < OPEN_DAYS, len(ids)) > 0
        storyline = _commonest(story, window.storyline, window.pinned, len(ids))
        pinned = np.bincount(story, window.pinned, len(ids)) > 0
        has_words = np.bincount(story, window.keywords.lengths(), len(ids)) > 0
        kept = has_words & ((storyline != 0) | (is_open & ~pinned))
        self.before = storyline[story]
        self.story = np.where(kept, np.cumsum(kept) - 1, -1)[story]
        self.pinned = pinned[kept]
        self.waves: dict[int, int] = {}  # the storyline that each was set apart from
        self.movable = (is_open & ~pinned)[kept]
        self.alone = -1 - np.arange(np.count_nonzero(kept))
        self.group = np.where(storyline[kept] != 0, storyline[kept], self.alone)

        width = len(window.is_name)
        articles = profiles.of_articles(
            window.keywords, window.age, window.routine, window.sport, width
        )
        self.stories = articles.grouped(self.story, len(self.group))
        self.words = profiles.vocabulary(articles, window.weights, window.is_name, window.sense)

    def place_stories(self, days: int) -> None:
        """Each story of these days goes where it best belongs, but a group's largest stays."""
        labels, home, wholes = self._groups()
        order = np.lexsort((-self.stories.size, self.group))
        is_core = np.zeros(len(order), bool)
        is_core[order] = np.diff(self.group[order], prepend=0) != 0
        has_company = np.append(wholes.size, 0)[home] > self.stories.size
        is_due = self.movable & self.stories.days[:, :days].any(axis=1)
        asked = np.flatnonzero(is_due & ~(is_core & (has_company | (self.group > 0))))
        part, whole, chance, rows = self._best(self.stories, asked, home, wholes, self.story, home)
        joins = chance > np.where(ran_apart(rows), JOINING_LATE, JOINING)
        part, whole = part[joins], whole[joins]
        # A lone story that joins a group takes along those that have just joined it.
        leads_to = np.arange(len(labels))
        is_whole = (home[part] >= 0) & ~has_company[part]
        leads_to[home[part[is_whole]]] = whole[is_whole]
        self.group[asked] = self.alone[asked]
        self.group[part] = labels[_ends(leads_to)[whole]]

    def part_waves(self) -> None:
        """Sets apart the stories that revive a storyline, so that they are judged as one."""
        for storyline in np.unique(self.group[(self.group > 0) & self.movable]):
            own = np.flatnonzero(self.group == storyline)
            days = self.stories.days[own]
            if length := new_wave(days.sum(axis=0)):
                is_new = ~self.pinned[own] & (2 * days[:, :length].sum(axis=1) > days.sum(axis=1))
                if is_new.any() and not is_new.all():
                    self.group[own[is_new]] = wave = self.alone[own[is_new][0]]
                    self.waves[wave] = storyline

    def merge_groups(self, young: Collection[int], curated: Collection[int]) -> dict[int, int]:
        labels, home, wholes = self._groups()
        each, part_of = np.arange(len(labels)), np.append(home, -1)[self.story]
        part, whole, chance, rows = self._best(wholes, each, each, wholes, part_of, home)
        ran_beside = (rows[:, OVERLAP] > MUCH_OVERLAP) & (wholes.size[part] >= SMALL)
        is_sure = are_twins(rows) | (ran_beside & (chance > MERGING_OLD))
        now, shaped = labels.copy(), set(curated)
        for n in np.argsort(-chance, kind="stable"):
            lower, higher = sorted([int(now[part[n]]), int(now[whole[n]])])
            is_rejoining, own = self.waves.get(lower) == higher, labels[part[n]]
            if own > 0 and own not in young and not is_rejoining and not is_sure[n]:
                continue
            is_small = lower < 0 and wholes.size[part[n]] < SMALL
            least = MERGING_SMALL if is_small else MERGING
            least = REJOINING if is_rejoining else least
            if lower == higher or chance[n] <= least:
                continue
            if {lower, higher} <= shaped:
                continue
            survivor, absorbed = (lower, higher) if lower > 0 else (higher, lower)
            shaped |= {survivor} if absorbed in shaped else set()
            now[now == absorbed] = survivor
        self.group[home >= 0] = now[home[home >= 0]]
        merged = (labels > 0) & (labels != now)
        return dict(zip(labels[merged].tolist(), now[merged].tolist(), strict=True))

    def storylines(self) -> np.ndarray:
        """Each article's, once the new groups that are no event are dropped."""
        labels, home, wholes = self._groups()
        window, group = self.window, np.append(home, -1)[self.story]
        columns = group, window.story, window.source, window.unfit
        reports = opening.Reports(*(column[~window.routine] for column in columns))
        is_event = opening.are_events(wholes, reports, self.words)
        kept = np.append(np.where((labels > 0) | is_event, labels, 0), 0)
        return np.where(self.story >= 0, np.append(kept[home], 0)[self.story], self.before)

    def _groups(self) -> tuple[np.ndarray, np.ndarray, Profiles]:
        """The labels of the groups that may be joined, each story's place among them or -1."""
        labels, group = np.unique(self.group, return_inverse=True)
        news = np.bincount(group, self.stories.size - self.stories.routine)
        kept = (labels > 0) | (news >= SEED_ARTICLES)
        home = np.where(kept, np.cumsum(kept) - 1, -1)[group]
        return labels[kept], home, self.stories.grouped(home, int(kept.sum()))

    def _best(
        self,
        parts: Profiles,
        asked: np.ndarray,
        home: np.ndarray,
        wholes: Profiles,
        part_of: np.ndarray,
        whole_of_story: np.ndarray,
    ) -> tuple[np.ndarray, ...]:
        """The parts that are like any whole, with its likeliest, the chance and the evidence."""
        nothing = asked[:0], asked[:0], np.zeros(0), np.zeros((0, MEASURES))
        if not (len(asked) and len(wholes.size)):
            return nothing
        pairs = candidates(parts, asked, home, wholes, self.words)
        if not len(pairs.part):
            return nothing
        whole_of = np.append(whole_of_story, -1)[self.story]
        rows = evidence(parts, wholes, pairs, self.words)
        chance = np.where(are_twins(rows), 1, self.judge(rows, pairs, part_of, whole_of))
        chance = chance * ~are_namesakes(rows)
        order = np.lexsort((-chance, pairs.part))
        best = order[np.diff(pairs.part[order], prepend=-1) != 0]
        return pairs.part[best], pairs.whole[best], chance[best], rows[best]


def _commonest(
    story: np.ndarray, storyline: np.ndarray, pinned: np.ndarray, count: int
) -> np.ndarray:
    """Each story's storyline: that of its pinned articles, else of most that have one."""
    votes = (storyline != 0) | pinned
    keys, key = np.unique(
        story[votes].astype(np.int64) << 32 | storyline[votes], return_inverse=True
    )
    keys = keys[np.argsort(np.bincount(key, 1 + pinned[votes] * len(story)), kind="stable")]
    result = np.zeros(count, np.int64)
    result[keys >> 32] = keys & 0xFFFFFFFF
    return result


def _ends(leads_to: np.ndarray) -> np.ndarray:
    while not np.array_equal(onward := leads_to[leads_to], leads_to):
        leads_to = onward
    return leads_to
