"""Ranks a period's events as an editor would, and fills a front page from them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from analytics.methods.corroboration import outlets_of
from analytics.methods.news.grouping import Events
from analytics.methods.news.reports import Evidence, Reports
from analytics.methods.rising import Rises
from analytics.methods.rows import Rows

ROWS = 10
MOST_SPORT = 2
MOST_TRIED = 100
UNFIT = 0.45  # an event above this is advice, a feature, promotion or routine
UNFIT_ALONE = 0.3
PROMOTION = 0.5  # the share of its articles
SPORT = 0.5
PLAIN_ENOUGH = 0.5
QUICK_SECONDS = 3 * 3600
MAIN_PART = 2  # times the articles of a side of its storyline
MIN_TIMES_NORMAL = 2.0
OWN_SHARE = 0.5  # of a keyword's articles, for its rise to be an event's


class EventRises(NamedTuple):
    """One entry an event: the keyword of its own that rose most."""

    place: np.ndarray  # in the `Rises`, or -1
    score: np.ndarray


def event_rises(rises: Rises | None, keywords: Rows, event: np.ndarray) -> EventRises:
    found = EventRises(np.full(event.max() + 1, -1), np.zeros(event.max() + 1))
    if rises is None:
        return found
    risen = np.flatnonzero(rises.articles >= MIN_TIMES_NORMAL * rises.normal)
    place_of = np.full(keywords.values.max(initial=0) + 1, -1)
    place_of[rises.keyword[risen]] = risen
    places = place_of[keywords.values]
    owners, places = event[keywords.owners()[places >= 0]], places[places >= 0]
    pairs, inside = np.unique(owners << 32 | places, return_counts=True)
    owners, held = pairs >> 32, pairs & 0xFFFFFFFF
    share = inside / np.bincount(places)[held]
    # A keyword that few of the event's articles hold says little about it.
    earned = rises.score[held] * share * np.sqrt(inside / np.bincount(event)[owners])
    own = np.flatnonzero((share > OWN_SHARE) & (inside > 1))
    own = own[np.lexsort((-earned[own], owners[own]))]
    best = own[np.diff(owners[own], prepend=-1) > 0]
    found.place[owners[best]], found.score[owners[best]] = held[best], rises.score[held[best]]
    return found


def evidence(
    reports: Reports,
    event: np.ndarray,
    copied: np.ndarray,
    promotion: np.ndarray,
    rise: np.ndarray,
    echo: np.ndarray,
) -> Evidence:
    """Each event's measures of importance.

    `copied` and `promotion` mark articles. `rise` and `echo` have a score for each event.
    """
    sizes, appraisal = np.bincount(event), reports.appraisal
    size = np.log(np.maximum(np.bincount(event, ~copied), 1))
    outlets = np.log(outlets_of(event, reports.source))
    # The articles that state their news say most about what kind of news it is.
    say = np.exp(2 * appraisal["plain"].clip(-1, 1))
    weight, unfit, sport = (
        np.bincount(event, say * appraisal[name]) / np.bincount(event, say)
        for name in ("weight", "unfit", "sport")
    )
    lead = _highest(appraisal["weight"] + appraisal["plain"] / 2, event)
    return {
        "articles": size,
        "outlets": outlets,
        "quick outlets": np.log1p(_quick_outlets(reports, event)),
        "alone": sizes == 1,
        "rise": np.log1p(rise),
        "echo": np.log1p(echo),
        "weight": weight,
        "best statement": lead,
        "plainest": _highest(appraisal["plain"], event).clip(-1, PLAIN_ENOUGH),
        "weight squared": weight.clip(0) ** 2,
        "weighty articles": np.log1p(np.bincount(event, appraisal["weight"].clip(0))),
        "promotion": np.bincount(event, promotion) / sizes,
        "dead": np.log1p(_highest(appraisal["toll"], event)),
        "unfit": unfit,
        "unfit by articles": unfit.clip(0, 1) * size,
        "sport": sport,
        "sport by articles": sport.clip(0, 1) * size,
    }


def with_main_parts_first(scores: np.ndarray, events: Events) -> np.ndarray:
    """Lifts a storyline's main part just above its small sides, since only one of them is shown."""
    sizes, lifted = np.bincount(events.number), scores.copy()
    parts = np.flatnonzero(events.storyline)
    parts = parts[np.argsort(-sizes[parts], kind="stable")]
    _, first, kin = np.unique(events.storyline[parts], return_index=True, return_inverse=True)
    main = parts[first][kin]
    is_side = sizes[main] >= MAIN_PART * sizes[parts]
    np.maximum.at(lifted, main[is_side], np.nextafter(scores[parts[is_side]], np.inf))
    return lifted


def candidates(order: np.ndarray, measures: Evidence) -> np.ndarray:
    """The first of these events that may be rows."""
    is_news = (measures["weight"] > 0) | (measures["sport"] >= SPORT)
    is_fit = np.where(
        measures["alone"], is_news & (measures["unfit"] < UNFIT_ALONE), measures["unfit"] < UNFIT
    )
    is_fit &= measures["promotion"] <= PROMOTION
    return order[is_fit[order]][:MOST_TRIED]


def fill(tried: np.ndarray, measures: Evidence, repeats: Callable[[int, int], bool]) -> list[int]:
    """The events of a page, in the order given. `repeats` takes two places in `tried`.

    Sport takes more than its share of the rows only when there is too little other news.
    """
    is_sport = measures["sport"][tried] >= SPORT
    chosen: list[int] = []

    def take(places: Iterable[int], most_sport: int) -> None:
        for place in places:
            is_full = len(chosen) == ROWS or is_sport[[*chosen, place]].sum() > most_sport
            if not (is_full or place in chosen or any(repeats(place, row) for row in chosen)):
                chosen.append(place)

    take(range(len(tried)), MOST_SPORT)
    take(np.flatnonzero(is_sport).tolist(), ROWS)
    return tried[sorted(chosen)].tolist()


def _quick_outlets(reports: Reports, event: np.ndarray) -> np.ndarray:
    """How many other outlets are known to have followed the first report within a few hours."""
    timed = reports.second >= 0
    start = -_highest(np.where(timed, -reports.moment, -np.inf), event)
    quick = timed & (reports.moment <= start[event] + QUICK_SECONDS)
    outlets = outlets_of(event[quick], reports.source[quick])
    return np.maximum(np.pad(outlets, (0, len(start) - len(outlets))) - 1, 0)


def _highest(values: np.ndarray, event: np.ndarray) -> np.ndarray:
    highest = np.full(event.max() + 1, -np.inf)
    np.maximum.at(highest, event, values.astype(float))
    return highest
