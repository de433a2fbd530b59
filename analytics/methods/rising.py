"""Which keywords are more frequent in a window of time than the weeks before it would predict.

The normal of a keyword is built source by source, so a source that starts, stops or is back-filled
changes nothing. Its earlier bursts are cut down first, so that last month's flood does not hide
this month's, and it is never below the same hours of earlier weeks. The score is the log
likelihood ratio of "the window has a rate of its own" against "one rate explains both".
"""

from typing import NamedTuple

import numpy as np

from analytics.methods.rows import Rows

DAY = 86_400
WEEK = 7 * DAY
BASELINE_DAYS = 28

MIN_ARTICLES = 3
# A source is evidence once it has this much history, and all of them together this much.
SOURCE_DAYS, SOURCE_ARTICLES, BASELINE_ARTICLES = 3, 20, 100
SOURCE_PRIOR = 20  # articles at the common rate, added to each source's own
UNSEEN = 1.0  # articles added to every keyword's baseline
RECENT_DAYS = 3
RECENT_SHARE = 0.25  # of the last days' level, which is no longer a surprise


class Stream(NamedTuple):
    """The articles of the window and of the BASELINE_DAYS before it."""

    keywords: Rows
    source: np.ndarray
    moment: np.ndarray  # seconds since the window began; negative before it


class Rises(NamedTuple):
    """One entry a keyword, highest score first."""

    keyword: np.ndarray
    articles: np.ndarray  # in the window, from sources with a history
    normal: np.ndarray  # how many would be usual
    expected: np.ndarray  # `normal`, or more if the last days were high already
    score: np.ndarray
    history: float  # articles of the baseline for each of the window


def with_history(stream: Stream) -> np.ndarray:
    """Which articles can be compared with their source's past. None, if there is too little."""
    before = stream.moment < 0
    sources = stream.source.max(initial=0) + 1
    by_day = _table(
        stream.source[before], _days_back(stream.moment[before]), sources, BASELINE_DAYS
    )
    known = (np.count_nonzero(by_day, axis=1) >= SOURCE_DAYS) & (by_day.sum(1) >= SOURCE_ARTICLES)
    return known[stream.source] & (by_day[known].sum() >= BASELINE_ARTICLES)


def rises(stream: Stream, window_seconds: float) -> Rises:
    """Score the keywords of a stream that holds only articles `with_history`."""
    sources, source = np.unique(stream.source, return_inverse=True)
    before = stream.moment < 0
    owner = stream.keywords.owners()
    counts = np.bincount(
        stream.keywords.values[~before[owner]], minlength=stream.keywords.values.max(initial=0) + 1
    )
    keywords = np.flatnonzero(counts >= MIN_ARTICLES)
    column_of = np.full(len(counts), -1, np.int32)
    column_of[keywords] = np.arange(len(keywords))
    column = column_of[stream.keywords.values]
    past = (column >= 0) & before[owner]
    column, owner = column[past], owner[past]

    def tally(group: np.ndarray, groups: int) -> tuple[np.ndarray, np.ndarray]:
        """By group: the baseline's articles from each source, and with each keyword."""
        return (
            _table(group[before], source[before], groups, len(sources)),
            _table(group[owner], column, groups, len(keywords)),
        )

    size, held = tally(source, len(sources))
    common = (held.sum(0) + UNSEEN) / max(size.sum(), 1)
    rate = (
        held + UNSEEN * size.sum(1, keepdims=True) / max(size.sum(), 1) + SOURCE_PRIOR * common
    ) / (size.sum(1, keepdims=True) + SOURCE_PRIOR)
    mean = np.bincount(source[~before], minlength=len(sources)) @ rate

    size, held = tally(_days_back(stream.moment), BASELINE_DAYS)
    predicted = size @ rate
    level = _calm_level(held, predicted)
    recent = _ratio(held[:RECENT_DAYS].sum(0), predicted[:RECENT_DAYS].sum(0))
    if window_seconds < WEEK:
        weeks = BASELINE_DAYS // 7
        same_hours = stream.moment % WEEK < window_seconds
        size, held = tally(np.where(same_hours, -(stream.moment // WEEK) - 1, weeks), weeks + 1)
        level = np.maximum(level, _weekly_level(held[:weeks], size[:weeks] @ rate))

    normal = mean * level
    expected = np.maximum(normal, mean * recent * RECENT_SHARE)
    history = before.sum() / max((~before).sum(), 1)
    scores = score(counts[keywords], expected, history)
    order = np.argsort(-scores, kind="stable")
    order = order[scores[order] > 0]
    return Rises(
        keywords[order],
        counts[keywords][order],
        normal[order],
        expected[order],
        scores[order],
        history,
    )


def score(articles: np.ndarray, expected: np.ndarray, history: float) -> np.ndarray:
    """Zero unless above expectation. With a long history it nears `r ln(r / e) - (r - e)`."""
    seen = np.maximum(articles, expected)
    pooled = (seen + expected * history) / (1 + history)
    return np.where(
        articles > expected,
        seen * np.log(seen / pooled) + expected * history * np.log(expected / pooled),
        0.0,
    )


def _calm_level(held: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The share of a keyword's baseline left when no day may exceed what chance allows."""
    ratio = _ratio(held, predicted)
    order = np.argsort(ratio, axis=0)
    weight = np.take_along_axis(predicted, order, 0).cumsum(0)
    middle = (weight >= weight[-1] / 2).argmax(0)[np.newaxis]
    usual = np.take_along_axis(ratio, np.take_along_axis(order, middle, 0), 0) * predicted
    calm = np.minimum(held, usual + 3 * np.sqrt(usual) + 2)
    return (calm.sum(0) + UNSEEN) / (held.sum(0) + UNSEEN)


def _weekly_level(held: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The level that these hours reached in at least two earlier weeks."""
    return np.sort(_ratio(held, predicted), axis=0)[-2]


def _days_back(moment: np.ndarray) -> np.ndarray:
    return (-moment - 1) // DAY


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.zeros(below.shape), where=below > 0)


def _table(row: np.ndarray, column: np.ndarray, rows: int, columns: int) -> np.ndarray:
    cells = np.bincount(row.astype(np.int64) * columns + column, minlength=rows * columns)
    return cells.reshape(rows, columns)
