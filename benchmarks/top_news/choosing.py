"""Fits the headline chooser: a softmax over each event's titles."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from analytics.findings.top_news.ranking import Ranking
from analytics.methods.news import headline
from analytics.methods.news.reports import Evidence, weigh
from benchmarks.top_news.labels import FOLDS, Label, Weights

PENALTY = 0.3


class Choice(NamedTuple):
    evidence: Evidence
    is_right: np.ndarray
    typicality: np.ndarray  # the baseline takes the title most like the others
    fold: int


def example(found: Ranking, label: Label) -> Choice:
    position_of = found.period.news.position_of
    articles = [a for a in label["articles"] if position_of.take(a.id, mode="clip") >= 0]
    places = position_of[[article.id for article in articles]]
    titles = [article.title for article in articles]
    alike = headline.cosines(titles)
    own = np.union1d(places, found.members(np.bincount(found.events.number[places]).argmax()))
    tried = own.searchsorted(places)
    evidence = headline.evidence(found.reports.take(own), tried, titles, alike)
    is_right = np.array([article in label["headlines"] for article in articles])
    return Choice(evidence, is_right, alike.sum(axis=1), label["fold"])


def examples_of_whole_day(found: Ranking, label: Label) -> Iterator[Choice]:
    """A choice for each part of a running event that has titles both right and wrong."""
    parts = defaultdict(list)
    for article in label["articles"]:
        place = found.period.news.position_of.take(article.id, mode="clip")
        if place >= 0 and article not in label["unread"]:
            parts[found.events.number[place]].append(article)
    for part in parts.values():
        if 0 < sum(article in label["headlines"] for article in part) < len(part):
            yield example(found, label | {"articles": part})


def train(choices: list[Choice]) -> Weights:
    choices = [choice for choice in choices if choice.is_right.any()]
    held_out = [_fit([c for c in choices if c.fold != fold]) for fold in range(FOLDS)]
    right = np.mean([c.is_right[weigh(c.evidence, held_out[c.fold]).argmax()] for c in choices])
    typical = np.mean([c.is_right[c.typicality.argmax()] for c in choices])
    chance = np.mean([c.is_right.mean() for c in choices])
    print(
        f"Of {len(choices)} events, the chosen title states the news in {right:.1%}, the most "
        f"typical in {typical:.1%}, a random one in {chance:.1%}"
    )
    return Weights(_fit(choices), held_out)


def _fit(choices: list[Choice]) -> dict[str, float]:
    names = list(choices[0].evidence)
    measures = np.vstack([np.column_stack(list(c.evidence.values())) for c in choices])
    is_right = np.concatenate([choice.is_right for choice in choices])
    event = np.repeat(np.arange(len(choices)), [len(choice.is_right) for choice in choices])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp((measures @ weights).clip(-50, 50))
        every, right = np.bincount(event, odds), np.bincount(event, odds * is_right)
        gradient = (odds / every[event] - odds * is_right / right[event]) @ measures
        return np.log(
            every / right
        ).sum() + PENALTY * weights @ weights, gradient + 2 * PENALTY * weights

    return dict(zip(names, minimize(loss, np.zeros(len(names)), jac=True).x, strict=True))
