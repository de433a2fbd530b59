"""Chooses, among one event's titles, the one that states its news as it stands.

Such a title is worded as a statement, says what the other titles say, and is late
enough to know the outcome.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress

import numpy as np

from analytics.methods.news import appraiser
from analytics.methods.news.reports import Evidence, Reports, shipped_weights, weigh
from analytics.methods.news.terms import terms, unit_values
from analytics.text import statements

MOST_TRIED = 30
TOLLS_TRIED = 4
SAME_COUNT_COSINE = 0.08  # two titles with tolls are about the same dead
REPEAT_COSINE = 0.25
LONG_DAYS = 4
MANY, FEW_NAMING = 20, 2  # of many articles, more than a few name the event's own places
NEAR_WEIGHT = 0.5
USUAL_SYLLABLES = 13


def shortlist(reports: Reports) -> np.ndarray:
    """The positions worth reading, ascending: the likeliest, and those with the highest tolls."""
    if len(reports.story) <= MOST_TRIED:
        return np.arange(len(reports.story))
    appraisal = reports.appraisal
    promise = appraisal["plain"] + appraisal["weight"] / 2 + np.log(_alike(reports.story)) / 3
    tolls = np.argsort(-appraisal["toll"], kind="stable")[:TOLLS_TRIED]
    after = np.flatnonzero(reports.day >= _end_of_run_up(reports.day))
    likeliest = after[np.argsort(-promise[after], kind="stable")[:MOST_TRIED]]
    return np.union1d(likeliest, tolls[appraisal["toll"][tolls] > 0])


def choose(reports: Reports, tried: np.ndarray, titles: Sequence[str]) -> int:
    """A position among the reports. `titles` are those of the positions `tried`.

    It reads no leads, since they expire and a past day's headlines must stay.
    """
    if len(tried) >= MANY and reports.appraisal["toll"].any():
        # A flood abroad that has strayed into the event must not give it its toll.
        own = ~(_is_about_elsewhere(titles) & (reports.appraisal["toll"][tried] > 0))
        if own.any():
            tried, titles = tried[own], [*compress(titles, own)]
    alike = cosines(titles)
    scores = weigh(evidence(reports, tried, titles, alike), shipped_weights("headline"))
    scores[[not title for title in titles]] = -np.inf
    if statements.is_of_appointments(titles[int(scores.argmax())]):
        # Of several appointments, that to the highest office is the news.
        offices = np.array([statements.office_taken(title) for title in titles])
        scores[offices < offices.max()] = -np.inf
    return int(tried[_with_newest_toll(reports.take(tried), scores, alike)])


def evidence(
    reports: Reports, tried: np.ndarray, titles: Sequence[str], alike: np.ndarray
) -> Evidence:
    own = reports.take(tried)
    plain, weight, toll = (own.appraisal[name] for name in ("plain", "weight", "toll"))
    others = alike * ~np.eye(len(tried), dtype=bool)
    syllables = np.array([len(title.split()) for title in titles])
    lateness = np.sort(reports.moment).searchsorted(own.moment) / len(reports.story)
    foresees = np.array([statements.shows(title, "preview", "words") for title in titles])
    counts = np.array([statements.head_count(title) for title in titles])
    counts_more = (alike >= SAME_COUNT_COSINE) & (counts > counts[:, None])
    return {
        "plain": plain,
        "weight": weight,
        "near the weightiest": (weight - weight.max()).clip(-NEAR_WEIGHT),
        "aside": np.array([statements.shows(title, *statements.ASIDES) for title in titles]),
        "unfit": own.appraisal["unfit"],
        "agreement": np.sqrt(others).sum(axis=1) / len(tried),
        "agreement of statements": others @ (1 + plain.clip(-1, 1)) / np.sqrt(len(tried)),
        "size of story": np.log(_alike(reports.story))[tried],
        "lateness": lateness,
        "early forecast": foresees * (1 - lateness),
        "reaction": np.array([statements.is_reaction(title) for title in titles]),
        "at home": np.array([statements.is_at_home(title) for title in titles]),
        "common words": _common_words(titles),
        "unshared": _unshared(titles),
        "highest count": (counts > 0) & ~counts_more.any(axis=1),
        "lower count": (counts > 0) & counts_more.any(axis=1),
        "untimed": own.second < 0,
        "highest toll": (toll > 0) & (toll == toll.max()),
        "lower toll": (toll > 0) & (toll < toll.max()),
        "too short": np.maximum(USUAL_SYLLABLES - syllables, 0) / USUAL_SYLLABLES,
        "too long": np.maximum(syllables - USUAL_SYLLABLES, 0) / USUAL_SYLLABLES,
    }


def adding_news(
    told: Sequence[str], titles: Sequence[str], repeat: float = REPEAT_COSINE
) -> list[int]:
    """The places of the titles that repeat neither what was told nor an earlier title.

    A title repeats another from the cosine `repeat`. A toll is news if it is higher than any
    so far, however the title is worded.
    """
    every = [*told, *titles]
    alike, tolls = cosines(every), np.array([statements.toll(title) for title in every])
    said = list(range(len(told)))
    for place in range(len(told), len(every)):
        highest = tolls[said].max()
        recounts = tolls[place] and highest
        if tolls[place] > highest if recounts else alike[place, said].max() < repeat:
            said.append(place)
    return [place - len(told) for place in said[len(told) :]]


def cosines(titles: Sequence[str]) -> np.ndarray:
    held = terms(titles)
    distinct, columns = np.unique(held.values, return_inverse=True)
    vectors = np.zeros((held.size, len(distinct)), np.float32)
    vectors[held.owners(), columns] = unit_values(held, appraiser.shipped().rarity)
    return vectors @ vectors.T


def _end_of_run_up(days: np.ndarray) -> int:
    """Titles from before a long event's busiest day cannot know its outcome."""
    first = days.min()
    return first + (np.bincount(days - first).argmax() if np.ptp(days) + 1 >= LONG_DAYS else 0)


def _is_about_elsewhere(titles: Sequence[str]) -> np.ndarray:
    """Which titles have names, and none that a few of the others have too."""
    names = [set(statements.capitalised(title)) for title in titles]
    said = Counter(name for own in names for name in own)
    return np.array([bool(own) and max(said[name] for name in own) <= FEW_NAMING for own in names])


def _common_words(titles: Sequence[str]) -> np.ndarray:
    """How much each title has of the syllables that the titles keep repeating."""
    syllables = [set(re.findall(r"\w+", title.lower())) for title in titles]
    worth = {text: (uses - 1) ** 2 for text, uses in Counter(chain(*syllables)).items()}
    held = np.array([sum(worth[text] for text in own) for own in syllables])
    return held / (sum(worth.values()) + 1)


def _unshared(titles: Sequence[str]) -> np.ndarray:
    """The share of each title that no other has."""
    held = terms(titles)
    _, term, uses = np.unique(held.values, return_inverse=True, return_counts=True)
    shares = unit_values(held, appraiser.shipped().rarity) ** 2
    return np.bincount(held.owners(), shares * (uses[term] == 1), held.size)


def _with_newest_toll(reports: Reports, scores: np.ndarray, alike: np.ndarray) -> int:
    """The best title, unless another counts more of the same dead and may be later."""
    best, toll = int(scores.argmax()), reports.appraisal["toll"]
    if not toll[best]:
        return best
    same_dead = (alike[best] >= SAME_COUNT_COSINE) | (reports.story == reports.story[best])
    untimed = (reports.day == reports.day[best]) & (
        np.minimum(reports.second, reports.second[best]) < 0
    )
    current = same_dead & (untimed | (reports.moment >= reports.moment[best]))
    return int(np.lexsort((scores, toll * current))[-1])


def _alike(values: np.ndarray) -> np.ndarray:
    """How many entries have each entry's value."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[places]
