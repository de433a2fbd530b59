"""Judges an article by its title and lead alone, with linear models of their terms."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analytics.methods.news.terms import TERMS, terms, unit_values
from analytics.methods.rows import Rows
from analytics.text.statements import SIGNS, is_courtesy, signs, toll

SHIPPED = Path(__file__).with_name("appraiser.npz")

# Zeros say nothing either way, so they can stand for an article that is not appraised yet.
APPRAISAL = [
    ("weight", "<f4"),  # 0 for minor news, and about 2 for what leads a front page
    ("unfit", "<f4"),  # near 1 for advice, a feature, promotion or routine
    ("sport", "<f4"),  # near 1 for sport
    ("plain", "<f4"),  # from -1 up to 1 for a title that states its news
    ("toll", "<i4"),  # the dead that the title counts
]
OF_TITLE_AND_LEAD = ["weight", "unfit", "sport"]
SURELY_PLAIN = 0.2
COURTESY = 2.0  # taken from the plainness of what only answers other news
LEAST_WORTH = 0.05


class Appraiser(NamedTuple):
    rarity: np.ndarray  # by term
    subject: np.ndarray  # by each of OF_TITLE_AND_LEAD: a weight for each term, then a constant
    wording: np.ndarray  # a weight for each term of the title, then each sign, then a constant

    def appraise(self, titles: Sequence[str], leads: Sequence[str]) -> np.ndarray:
        found = np.zeros(len(titles), APPRAISAL)
        of_title = terms(titles)
        # An article without a lead is judged as if its title were its lead too.
        of_lead = terms([lead or title for title, lead in zip(titles, leads, strict=True)])
        for name, weights in zip(OF_TITLE_AND_LEAD, self.subject, strict=True):
            found[name] = self._sums(of_title, weights) + self._sums(of_lead, weights) + weights[-1]
        found["plain"] = self.plainness(titles, of_title)
        found["plain"] -= COURTESY * np.array([is_courtesy(lead) for lead in leads])
        found["toll"] = [toll(title) for title in titles]
        return found

    def plainness(self, titles: Sequence[str], held: Rows) -> np.ndarray:
        """Scores how plainly each title states its news. `held` has the titles' terms."""
        shown = np.array([[*signs(title), 1] for title in titles]).reshape(-1, len(SIGNS) + 1)
        return self._sums(held, self.wording) + shown @ self.wording[TERMS:]

    def _sums(self, held: Rows, weights: np.ndarray) -> np.ndarray:
        products = unit_values(held, self.rarity) * weights[held.values]
        return np.bincount(held.owners(), products, held.size)


@cache
def shipped() -> Appraiser:
    with np.load(SHIPPED) as arrays:
        return Appraiser(**{name: array.astype(np.float32) for name, array in arrays.items()})


def states_news(titles: Sequence[str]) -> np.ndarray:
    """Rates each title, from 1 if it plainly states its news down to nearly 0."""
    plain = shipped().plainness(titles, terms(titles))
    return ((1 + plain) / (1 + SURELY_PLAIN)).clip(LEAST_WORTH, 1)
