"""Tells a running event from a theme, a season, a league or one outlet's series."""

from typing import NamedTuple

import numpy as np

from analytics.methods.ids import distinct
from analytics.methods.storylines.profiles import Profiles, Vocabulary
from analytics.text.senses import Sense

LEAST_REPORTS = 14
LEAST_STRENGTH = 1.0  # see `Profiles.keys`
RECURRING_RATE = 0.45  # fewer of its articles name a league, a holiday or a season
ONE_OUTLET = 0.85  # no outlet has so many of its reports, unless it has as many of all
FULL_CORE, FULL_SIZE = 8, 30  # reports
SUDDEN_DAYS = 2
UNFIT_COST = 2  # of its reports' mean appraisal as advice, a feature or promotion
LEAST_SIGNS = 1.95


class Reports(NamedTuple):
    """The window's articles that are no digest or template."""

    group: np.ndarray  # a row of the profiles, or -1
    story: np.ndarray
    source: np.ndarray
    unfit: np.ndarray


def are_events(groups: Profiles, reports: Reports, words: Vocabulary) -> np.ndarray:
    """Which groups may become storylines.

    Four signs, each from 0 to 1, are added up: a story that outlets report together, a keyword of
    its own, a sudden rise, and its size. On a theme, each outlet writes its own pieces at leisure.
    """
    inside = reports.group >= 0
    group, count = reports.group[inside], len(groups.size)
    size = np.bincount(group, minlength=count)

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(group, values[inside], count) / np.maximum(size, 1)

    _, story, told = np.unique(reports.story, return_inverse=True, return_counts=True)
    is_one_outlets = np.zeros(count, bool)
    if np.bincount(reports.source).max(initial=0) < ONE_OUTLET * len(story):
        told *= np.bincount(distinct(story << 32 | reports.source) >> 32) >= 2
        for source in np.unique(reports.source):
            is_one_outlets |= mean(reports.source == source) >= ONE_OUTLET
    core = np.zeros(count)
    np.maximum.at(core, group, np.minimum(told[story[inside]] / FULL_CORE, 1))
    held, unfit = groups.holders, mean(reports.unfit)
    own = np.maximum.reduceat(held.data**2 / words.holders[held.indices], held.indptr[:-1])
    signs = core + (own + groups.days[:, :SUDDEN_DAYS].sum(axis=1)) / groups.size
    signs += np.minimum(size / FULL_SIZE, 1)
    return (
        (size >= LEAST_REPORTS)
        & ~is_one_outlets
        & (signs - UNFIT_COST * unfit >= LEAST_SIGNS)
        & (groups.rate(words, Sense.RECURRING) < RECURRING_RATE)
        & (np.count_nonzero(groups.days, axis=1) >= 2)
        & (groups.keys(words)[1] >= LEAST_STRENGTH)
    )
