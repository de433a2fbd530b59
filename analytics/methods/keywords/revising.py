"""Takes from a newly learned lexicon as many changes as older articles can catch up with.

A change is a run of syllables that the two lexicons would read differently. Every article that
holds it must be derived again, or it would seem to rise. The others can stay as they are.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from analytics.methods.keywords import boilerplate, candidates, codes, finding, reading
from analytics.methods.keywords.lexicon import Lexicon
from analytics.methods.keywords.occurrences import Finder, Occurrences
from analytics.methods.keywords.reading import Articles

BY_CHANCE = 2  # articles of the sample; a change in so few comes last
UNSEEN_ARTICLES = 0.25  # of the sample, added to each change's for what a sample misses
ARTICLE_WORDS = 150  # the cost of an article besides its words

# For each table of counts: all that they decide about which keywords an article holds.
VERDICTS: dict[str, Callable[[np.ndarray], list[np.ndarray]]] = {
    "casing": reading.casing_verdicts,
    "freedom": lambda counts: [finding.is_bound(counts), finding.is_free(counts)],
    "background": lambda counts: [candidates.is_mostly_nested(counts)],
}
SETS = ("phrases", "known", "fragments")


class Costs(NamedTuple):
    """The work of deriving articles again, in words."""

    of_articles: np.ndarray  # for each in the sample, with all those that it stands for
    unseen: float  # for each change, of the articles that hold it though the sample shows none
    budget: float


def costs_of(sample: Articles, derived: Mapping[date, int], budget: float) -> Costs:
    """Costs in words, given how many articles of each day have their keywords already."""
    days, day, sampled = np.unique(np.array(sample.day), return_inverse=True, return_counts=True)
    sizes = np.array([derived.get(one, 0) for one in days])
    # The older half of the sampled days also stands for the days that were not sampled.
    is_older = day <= (len(days) - 1) // 2
    others = (sum(derived.values()) - sizes.sum()) / is_older.sum()
    words = sample.words.lengths() + ARTICLE_WORDS
    weights = (sizes / sampled)[day] + others * is_older
    return Costs(words * weights, UNSEEN_ARTICLES * others * words.mean(), budget)


def revise(
    old: Lexicon, new: Lexicon, sample: Articles, finder: Finder, costs: Costs
) -> tuple[Lexicon, np.ndarray]:
    """The new lexicon, less the changes that must wait; and the codes of those that it makes."""
    # What a sample happens to lack is not forgotten, or it would come and go.
    new = replace(new, known=np.union1d(old.known, new.known))
    clauses = np.setdiff1d(new.boilerplate, old.boilerplate)
    spelt = boilerplate.letters_of(clauses, sample.source)
    finder.meet(sample.words)
    differing = _differing(old, new)
    differing["background"] = np.intersect1d(differing["background"], finder.syllables)
    changes = np.unique(np.concatenate([*differing.values(), spelt.ravel()]))
    made = changes[_affordable(finder.find(sample.words, changes), len(changes), costs)]
    revised: dict[str, Any] = {
        name: _held_back(getattr(old, name), getattr(new, name), np.setdiff1d(every, made))
        for name, every in differing.items()
    }
    unread = np.union1d(old.boilerplate, clauses[np.isin(spelt, made).any(axis=1)])
    return replace(new, boilerplate=unread, **revised), made


def _differing(old: Lexicon, new: Lexicon) -> dict[str, np.ndarray]:
    found = {name: np.setxor1d(getattr(old, name), getattr(new, name)) for name in SETS}
    for name, verdicts in VERDICTS.items():
        tables = getattr(old, name), getattr(new, name)
        every = np.union1d(*(table["code"] for table in tables))
        before, after = (np.array(verdicts(codes.look_up(table, every))) for table in tables)
        found[name] = every[(before != after).any(axis=0)]
    return found


def _affordable(found: Occurrences, changes: int, costs: Costs) -> np.ndarray:
    """The changes that fit the budget, from those with most articles for their cost.

    What is new in the news thus comes first, as few older articles hold it.
    """
    articles = np.bincount(found.wanted, minlength=changes)
    alone = np.bincount(found.wanted, costs.of_articles[found.article], changes) + costs.unseen
    order = np.argsort((BY_CHANCE - articles) / (alone + 1), kind="stable")
    # One that was not found might be missed in other articles too, so it is never made.
    order = order[((articles > 0) & (alone <= costs.budget))[order]]
    rank = np.full(changes, len(order))
    rank[order] = np.arange(len(order))
    # An article is paid for once, by the first change that it holds.
    payer = np.full(len(costs.of_articles), len(order))
    np.minimum.at(payer, found.article, rank[found.wanted])
    paid = np.bincount(payer, costs.of_articles, len(order) + 1)[:-1] + costs.unseen
    return order[paid.cumsum() <= costs.budget]


def _held_back(old: np.ndarray, new: np.ndarray, waiting: np.ndarray) -> np.ndarray:
    """A new set or table, with what the old one had for the `waiting` codes."""

    def code(entries: np.ndarray) -> np.ndarray:
        return entries["code"] if entries.dtype.names else entries

    both = np.append(old[codes.among(code(old), waiting)], new[~codes.among(code(new), waiting)])
    return both[code(both).argsort()]
