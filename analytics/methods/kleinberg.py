"""Kleinberg's bursts for counts in batches ("Bursty and Hierarchical Structure in Streams", 2002).

On each day `r` of `d` articles hold a keyword. In state i it appears at `s ** i` times its overall
rate, and climbing one state costs `gamma * ln(days)`. Viterbi finds the cheapest sequence of
states. A burst of level i is a longest run of days in state i or above, so bursts nest.

>>> found = bursts(np.array([1, 0, 1, 12, 14, 1, 0, 1, 0, 1]), np.full(10, 100))
>>> found[["level", "start", "end", "articles"]].tolist()
[(1, 3, 4, 26), (2, 3, 4, 26)]
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array

# `series` is the row of the counts; `start` and `end` are the burst's first and last column.
COLUMNS = np.dtype(
    [(name, "<i4") for name in ("series", "level", "start", "end", "articles")]
    + [("weight", "<f4")]
)


class Settings(NamedTuple):
    s: float = 2.0
    gamma: float = 1.0
    levels: int = 4


DEFAULT = Settings()


def bursts(counts: np.ndarray, totals: np.ndarray, settings: Settings = DEFAULT) -> np.ndarray:
    """The bursts of one keyword, by level and then by start."""
    return all_bursts(csr_array(counts[np.newaxis]), totals, settings)


def all_bursts(counts: csr_array, totals: np.ndarray, settings: Settings = DEFAULT) -> np.ndarray:
    """The bursts of every row of a keyword-by-day matrix with sorted indices."""
    found = _scan(
        counts.indptr.astype(np.int64),
        counts.indices.astype(np.int32, copy=False),
        counts.data.astype(np.int32, copy=False),
        totals.astype(np.float64),
        settings,
    )
    return np.array(found, COLUMNS)


@njit(cache=True, nogil=True)
def _scan(
    offsets: np.ndarray,
    days: np.ndarray,
    counts: np.ndarray,
    totals: np.ndarray,
    settings: Settings,
) -> list[tuple[int, int, int, int, int, float]]:
    found = [(0, 0, 0, 0, 0, 0.0)][:0]  # gives numba the type
    climb = settings.gamma * np.log(max(len(totals), 2))
    before = np.append(0.0, np.cumsum(totals))
    for series in range(len(offsets) - 1):
        entries = slice(offsets[series], offsets[series + 1])
        # An article saves at most ln(s) a level, so most keywords can never pay for the climb.
        if counts[entries].sum() * np.log(settings.s) <= climb:
            continue
        day, r, d = _with_gaps_joined(days[entries], counts[entries], before)
        cost = state_costs(r, d, settings)
        states = cheapest_states(cost, climb)
        for level in range(1, states.max() + 1):
            for start, end in _runs(states, level, r):
                articles, weight = 0.0, 0.0
                for t in range(start, end + 1):
                    articles += r[t]
                    weight += cost[t, 0] - cost[t, 1]
                found.append((series, level, day[start], day[end], int(articles), weight))
    return found


@njit(cache=True, nogil=True)
def _with_gaps_joined(
    days: np.ndarray, counts: np.ndarray, before: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each step's first day, `r` and `d`. A run of days without the keyword is one step.

    The result is the same, since nothing is gained by changing state within such a run.
    `before` counts all articles before each day.
    """
    edges, r = np.zeros(2 * len(days) + 2, np.int64), np.zeros(2 * len(days) + 1)
    steps = 0
    for entry, day in enumerate(days):
        if day > edges[steps]:
            steps += 1
            edges[steps] = day
        r[steps] = counts[entry]
        steps += 1
        edges[steps] = day + 1
    if edges[steps] < len(before) - 1:
        steps += 1
        edges[steps] = len(before) - 1
    return edges[:steps], r[:steps], np.diff(before[edges[: steps + 1]])


@njit(cache=True, nogil=True)
def state_costs(r: np.ndarray, d: np.ndarray, settings: Settings) -> np.ndarray:
    """-ln Binomial(r; d, p) by day and state, less the coefficient that all states share."""
    base = min(r.sum() / d.sum(), 1 - 1e-9)
    states = 1
    while states <= settings.levels and base * settings.s**states < 1:
        states += 1
    cost = np.empty((len(r), states))
    for state in range(states):
        p = base * settings.s**state
        hit, miss = -np.log(p), -np.log1p(-p)
        for t in range(len(r)):
            cost[t, state] = r[t] * hit + (d[t] - r[t]) * miss
    return cost


@njit(cache=True, nogil=True)
def cheapest_states(cost: np.ndarray, climb: float) -> np.ndarray:
    """Viterbi from state 0. Going down is free, and a tie goes to the lower state."""
    days, states = cost.shape
    best = np.full((days + 1, states), np.inf)
    best[0, 0] = 0.0
    came_from = np.zeros((days, states), np.int8)
    for t in range(days):
        for state in range(states):
            least, origin = np.inf, 0
            for before in range(states):
                total = best[t, before] + max(state - before, 0) * climb
                if total < least:
                    least, origin = total, before
            best[t + 1, state], came_from[t, state] = least + cost[t, state], origin
    path = np.empty(days, np.int8)
    state = int(best[days].argmin())
    for t in range(days - 1, -1, -1):
        path[t] = state
        state = came_from[t, state]
    return path


@njit(cache=True, nogil=True)
def _runs(states: np.ndarray, level: int, r: np.ndarray) -> list[tuple[int, int]]:
    """Runs at or above a level, from their first article to their last: empty days cost nothing."""
    runs = [(0, 0)][:0]
    start = end = -1
    for t in range(len(states) + 1):
        if t == len(states) or states[t] < level:
            if start >= 0:
                runs.append((start, end))
            start = -1
        elif r[t] > 0:
            start, end = (t if start < 0 else start), t
    return runs
