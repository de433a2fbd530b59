"""Guesses a category with the installation's classifier where it can, else the starter model."""

from typing import NamedTuple

import numpy as np

from analytics.findings.categories import stored
from analytics.findings.categories.models import StarterCategory
from analytics.methods.categories import starter
from analytics.methods.categories.classifier import Model
from analytics.methods.categories.features import Counts
from analytics.store.scope import UNCATEGORISED

MOST_UNLEARNT = 0.25  # the starter model's probability that a text is new to the classifier


class Opinion(NamedTuple):
    """What one model says of some texts."""

    model: Model | starter.Starter
    categories: np.ndarray  # each class's category; two have the same after a merge
    probabilities: np.ndarray  # a row a text and a column a class
    given: np.ndarray  # each text's category, or UNCATEGORISED


class Guessed(NamedTuple):
    starter: Opinion
    own: Opinion | None
    by_own: np.ndarray  # the texts that the installation's classifier decides

    @property
    def given(self) -> np.ndarray:
        if not self.own:
            return self.starter.given
        return np.where(self.by_own, self.own.given, self.starter.given)


def guess(counts: Counts) -> Guessed:
    """Guesses categories: by the installation's classifier if it is sure and the text is not new.

    That classifier picks among its own categories, whatever the text is about. So the starter model
    decides a text that may well be on some other subject.
    """
    shipped = _by_starter(counts)
    if not (live := stored.live()):
        return Guessed(shipped, None, np.zeros(len(shipped.given), bool))
    guesses = live.model.guess(counts)
    given = np.where(guesses.sure, live.categories[guesses.best], UNCATEGORISED)
    unlearnt = ~np.isin(shipped.categories, [UNCATEGORISED, *live.learnt])
    is_new = shipped.probabilities[:, unlearnt].sum(axis=1) > MOST_UNLEARNT
    # The starter model cannot speak against a category that only this installation has.
    is_new &= np.isin(given, shipped.categories)
    own = Opinion(live.model, live.categories, guesses.probabilities, given)
    return Guessed(shipped, own, guesses.sure & ~is_new)


def _by_starter(counts: Counts) -> Opinion:
    model, linked = starter.shipped(), dict(StarterCategory.objects.values_list("name", "category"))
    categories = np.array([linked.get(name) or UNCATEGORISED for name in model.names])
    probabilities = model.probabilities(counts)
    merged = probabilities @ (categories[:, None] == categories)
    sure = merged.max(axis=1) >= starter.LEAST_PROBABILITY
    given = np.where(sure, categories[merged.argmax(axis=1)], UNCATEGORISED)
    return Opinion(model, categories, probabilities, given)
