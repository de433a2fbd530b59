"""Which keywords are more frequent in a window of time than the weeks before it would predict.

The normal of a keyword is built source by source, so a source that starts, stops or is back-filled
changes nothing. Its earlier bursts are cut down first, so that last month's flood does not hide
this month's, and what these hours add every week is added. The score is the log likelihood ratio
of "the window has a rate of its own" against "one rate explains both".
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
ALWAYS_CALM = 2  # articles in a day


class Stream(NamedTuple):
    """The articles of the window and of the BASELINE_DAYS before it."""

    keywords: Rows
    source: np.ndarray
    moment: np.ndarray  # seconds since the window began; negative before it

    def where(self, mask: np.ndarray) -> "Stream":
        if mask.all():
            return self
        return Stream(self.keywords.where(mask), self.source[mask], self.moment[mask])


class Rises(NamedTuple):
    """The rising keywords, with one entry for each and the highest score first."""

    keyword: np.ndarray
    articles: np.ndarray  # in the window, from sources with a history
    normal: np.ndarray  # how many would be usual
    score: np.ndarray
    novelty: np.ndarray  # the score against the last days, where those were above normal
    momentum: np.ndarray  # its level as a share of the last days', at most 1


def pooled(stream: Stream) -> Stream:
    """The sources that are too small to have a normal of their own, as one source."""
    before = stream.moment < 0
    earlier, now = (
        np.bincount(stream.source[part], minlength=stream.source.max(initial=0) + 1)
        for part in (before, ~before)
    )
    is_small = np.maximum(earlier, now) < SOURCE_ARTICLES
    return stream._replace(source=np.where(is_small[stream.source], len(now), stream.source))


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
    sources = np.flatnonzero(np.bincount(stream.source))
    source = sources.searchsorted(stream.source)
    before = stream.moment < 0
    now, earlier = stream.keywords.where(~before), stream.keywords.where(before)
    counts = np.bincount(now.values, minlength=earlier.values.max(initial=0) + 1)
    keywords = np.flatnonzero(counts >= MIN_ARTICLES)
    column_of = np.full(len(counts), -1, np.int32)
    column_of[keywords] = np.arange(len(keywords))
    column = column_of.take(earlier.values)
    scored = np.flatnonzero(column >= 0)
    column, owner = column[scored], np.flatnonzero(before)[earlier.owners()[scored]]

    def tally(group: np.ndarray, groups: int) -> tuple[np.ndarray, np.ndarray]:
        """By group: the baseline's articles from each source, and with each keyword."""
        return (
            _table(group[before], source[before], groups, len(sources)),
            _table(group[owner], column, groups, len(keywords)),
        )

    rate = _source_rates(*tally(source, len(sources)))
    mean = np.bincount(source[~before], minlength=len(sources)) @ rate

    size, held = tally(_days_back(stream.moment), BASELINE_DAYS)
    predicted = size @ rate
    normal = mean * _calm_level(held, predicted)
    recent = mean * _ratio(held[:RECENT_DAYS].sum(0), predicted[:RECENT_DAYS].sum(0))
    if window_seconds < WEEK:
        weeks_back = -(stream.moment // WEEK) - 1
        other_hours = stream.moment % WEEK >= window_seconds
        size, held = tally(2 * weeks_back + other_hours, 2 * BASELINE_DAYS // 7)
        level = _ratio(held, size @ rate)
        normal += mean * np.maximum(np.median(level[0::2] - level[1::2], axis=0), 0)

    articles = counts[keywords]
    history = before.sum() / max((~before).sum(), 1)
    momentum = articles / np.maximum(articles, recent)
    score = _log_likelihood_ratio(articles, normal, history)
    novelty = _log_likelihood_ratio(articles, np.maximum(normal, recent), history)
    order = np.argsort(-score, kind="stable")[: np.count_nonzero(score > 0)]
    columns = keywords, articles, normal, score, novelty, momentum
    return Rises(*(column[order] for column in columns))


def _log_likelihood_ratio(articles: np.ndarray, normal: np.ndarray, history: float) -> np.ndarray:
    """Scores a rise. `history` is baseline ÷ window; as it grows, this nears r ln(r/e) − (r−e)."""
    seen = np.maximum(articles, normal)
    pooled = (seen + normal * history) / (1 + history)
    ratio = seen * np.log(seen / pooled) + normal * history * np.log(normal / pooled)
    return np.where(articles > normal, ratio, 0.0)


def _source_rates(size: np.ndarray, held: np.ndarray) -> np.ndarray:
    """By source and keyword, the share of articles that hold it."""
    articles = size.sum(1, keepdims=True)
    held = held + UNSEEN * articles / articles.sum()
    return (held + SOURCE_PRIOR * held.sum(0) / articles.sum()) / (articles + SOURCE_PRIOR)


def _calm_level(held: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The share of a keyword's baseline left when no day may exceed what chance allows."""
    level = np.ones(held.shape[1])
    busy = np.flatnonzero(held.max(0) > ALWAYS_CALM)
    held, predicted = held[:, busy], predicted[:, busy]
    ratio = _ratio(held, predicted)
    order = np.argsort(ratio, axis=0)
    weight = np.take_along_axis(predicted, order, 0).cumsum(0)
    middle = (weight >= weight[-1] / 2).argmax(0)[np.newaxis]
    usual = np.take_along_axis(ratio, np.take_along_axis(order, middle, 0), 0) * predicted
    calm = np.minimum(held, usual + 3 * np.sqrt(usual) + ALWAYS_CALM)
    level[busy] = (calm.sum(0) + UNSEEN) / (held.sum(0) + UNSEEN)
    return level


def _days_back(moment: np.ndarray) -> np.ndarray:
    return (-moment - 1) // DAY


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.zeros(below.shape), where=below > 0)


def _table(row: np.ndarray, column: np.ndarray, rows: int, columns: int) -> np.ndarray:
    cells = np.bincount(row.astype(np.int64) * columns + column, minlength=rows * columns)
    return cells.reshape(rows, columns)
