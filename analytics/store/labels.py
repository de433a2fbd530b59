"""Settles each article's categories: an editor's choice, else the publisher's, else a guess."""

from typing import NamedTuple

import numpy as np

from analytics.models.categories import LabelKind
from analytics.store.scope import UNCATEGORISED
from crawler.models import Category


class Labels(NamedTuple):
    """Arrays aligned with some articles."""

    category: np.ndarray
    guessed: np.ndarray
    extra: dict[int, np.ndarray]  # for each category that an admin defined, who carries it


Sections = list[tuple[int, int | None]]  # each category's id, with each of its sections


def sections() -> Sections:
    return list(Category.objects.order_by().values_list("id", "section"))


def settle(ids: np.ndarray, sections: np.ndarray, labels: np.ndarray, mapping: Sections) -> Labels:
    """Settles these articles' categories from their days' stored `labels`. Section 0 is none."""
    category_of = np.full(sections.max(initial=0) + 1, UNCATEGORISED, np.int32)
    for category, section in mapping:
        if section and section < len(category_of):
            category_of[section] = category
    settled = Labels(category_of[sections], np.zeros(len(ids), bool), {})

    if not len(labels) or not len(ids):
        return settled
    # The last entry stands for every id beyond these.
    place_of = np.full(ids.max() + 2, -1, np.int32)
    place_of[ids] = np.arange(len(ids))
    places = place_of.take(labels["article"], mode="clip")
    # A deleted category lingers in the days that have not been labelled again yet.
    existing = [UNCATEGORISED, *{category for category, _ in mapping}]
    valid = (places >= 0) & np.isin(labels["category"], existing, kind="table")

    def of_kind(kind: LabelKind) -> tuple[np.ndarray, np.ndarray]:
        chosen = valid & (labels["kind"] == kind)
        return places[chosen], labels["category"][chosen]

    at, categories = of_kind(LabelKind.GUESS)
    wanted = settled.category[at] == UNCATEGORISED
    settled.category[at[wanted]], settled.guessed[at[wanted]] = categories[wanted], True
    at, categories = of_kind(LabelKind.CORRECTION)
    settled.category[at], settled.guessed[at] = categories, False
    at, categories = of_kind(LabelKind.EXTRA)
    for category in np.unique(categories).tolist():
        settled.extra[category] = np.zeros(len(ids), bool)
        settled.extra[category][at[categories == category]] = True
    return settled
