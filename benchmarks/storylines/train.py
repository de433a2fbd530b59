"""Trains the scorer that ships with the product.

    python -m benchmarks.storylines.train DATA_FOLDER

The stream is gathered day by day, and every pair that the method asks about and the labels can
answer becomes an example. The first round gathers by a plain cosine, and each later one with the
scorer so far, so the examples include their mistakes. The shipped weights are never read.
No article that the data folder's labels name takes part.
"""

import argparse
import warnings
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from analytics.findings.storylines.reading import Day, Reader
from analytics.methods.storylines import YOUNG_DAYS
from analytics.methods.storylines.candidates import Pairs
from analytics.methods.storylines.evidence import COSINE
from analytics.methods.storylines.gathering import Judge, Window, gather
from analytics.methods.storylines.scorer import SHIPPED, Scorer
from analytics.store import table
from analytics.store.scope import analysed_span
from benchmarks.storylines import labels
from benchmarks.storylines.labels import Event
from common import clock

ROUNDS = 3
NAMESAKE_ROUND = 1
EVEN_COSINE = 0.35  # the first round takes this for an even chance
NETWORKS, UNITS = 6, 16
THEME_WEIGHT = 0.3

Chances = Callable[[np.ndarray], np.ndarray]


class Namesakes(NamedTuple):
    """Between these days (as ordinals), a later event is given an earlier event's name."""

    name: int
    renamed: int
    first: float
    last: float


class Teacher:
    """Answers by the judge that it is given, and keeps each pair that the labels decide."""

    def __init__(self, events: list[Event], articles: int) -> None:
        train = [event for event in events if event.use in ("train", "recurring")]
        real = set().union(*(e.articles | e.either for e in events if e.use != "theme"))
        theme = set().union(*(e.articles for e in events if e.use == "theme")) - real
        columns = [*(e.articles for e in train), *(e.either for e in train), theme, range(articles)]
        rows = np.concatenate([np.fromiter(column, int) for column in columns])
        places = np.repeat(np.arange(len(columns)), [len(column) for column in columns])
        self.labels = sparse.csr_array((np.ones(len(rows), np.float32), (rows, places)))
        # Or a few large events would be all that is learned.
        self.weights = np.sqrt(50 / np.maximum([len(event.articles) for event in train], 30))
        self.examples: list[tuple[np.ndarray, ...]] = []
        self.chance = np.random.default_rng(0)

    def watching(self, judge: Judge, ids: np.ndarray) -> Judge:
        held = self.labels[ids]

        def counts(unit_of: np.ndarray, units: np.ndarray) -> np.ndarray:
            some = np.flatnonzero(unit_of >= 0)
            entries = np.ones(len(some), np.float32), (unit_of[some], some)
            return (sparse.csr_array(entries, (unit_of.max() + 1, len(ids))) @ held)[
                units
            ].toarray()

        def watch(
            rows: np.ndarray, pairs: Pairs, parts: np.ndarray, wholes: np.ndarray
        ) -> np.ndarray:
            chances, part = judge(rows, pairs, parts, wholes), counts(parts, pairs.part)
            self._keep(
                rows, chances, part, counts(wholes, pairs.whole) - part * pairs.inside[:, None]
            )
            return chances

        return watch

    def _keep(
        self, rows: np.ndarray, chances: np.ndarray, part: np.ndarray, whole: np.ndarray
    ) -> None:
        each, events, size = np.arange(len(rows)), len(self.weights), part[:, -1]

        def main_event(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            event, size = counts[:, :events].argmax(axis=1), counts[:, -1]
            least = np.maximum(0.6 * (size - counts[each, events + event]), size / 4)
            return event, counts[each, event] >= least

        (own, has_own), (other, has_other) = main_event(part), main_event(whole)
        decided = size - part[each, events + other]
        by_whole = has_other & (decided > 0.3 * size)
        belongs = by_whole & (part[each, other] >= decided / 2)
        is_foreign = whole[each, own] + whole[each, events + own] < whole[:, -1] / 5
        by_part = ~has_other & has_own & is_foreign
        by_theme = ~has_other & ~has_own & (whole[:, -2] > 0.6 * whole[:, -1])
        weights = np.minimum(size, 60) ** 0.75
        weights *= np.where(by_theme, THEME_WEIGHT, self.weights[np.where(has_other, other, own)])
        # Easy and small pairs are many, so few are kept and each counts for the rest.
        share = np.minimum(np.where(belongs | (chances > 0.05), 0.3, 0.05) * np.sqrt(size), 1)
        kept = (by_whole | by_part | by_theme) & (self.chance.random(len(rows)) < share)
        self.examples.append((rows[kept], belongs[kept], (weights / share)[kept]))

    def fit(self) -> Scorer:
        """Several networks as one, which averages their opinions."""
        rows, answers, weights = map(np.concatenate, zip(*self.examples, strict=True))
        mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
        networks = [
            MLPClassifier(
                [UNITS],
                alpha=0.05,
                batch_size=512,
                learning_rate_init=0.004,
                max_iter=12,
                random_state=seed,
            ).fit((rows - mean) / spread, answers, sample_weight=weights / weights.mean())
            for seed in range(NETWORKS)
        ]
        hidden = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
        print(f"{len(rows)} examples, {answers.mean():.0%} of one event", flush=True)
        return Scorer(
            hidden,
            np.concatenate([network.intercepts_[0] for network in networks]) - mean @ hidden,
            np.concatenate([network.coefs_[1].ravel() for network in networks]) / NETWORKS,
            np.mean([network.intercepts_[1] for network in networks], axis=0),
        )


def read_days(left_out: set[int]) -> list[Day]:
    reader, days, unwanted = Reader(), [], np.fromiter(left_out, int)
    for day in clock.days_between(*analysed_span() or exit("Nothing is analysed.")):
        if read := reader.day(day):
            kept = ~np.isin(read.ids, unwanted)
            window = read.window.where(kept)
            if (window.age == 0).any():
                days.append(read._replace(ids=read.ids[kept], window=window))
    return days


def namesakes(events: list[Event], days: list[Day]) -> list[Namesakes]:
    """A country's protests and its football team share a name. Few labelled events do by chance."""
    articles, named = table.unmasked(), []
    names = np.unique(np.concatenate([read.keywords[read.window.is_name] for read in days]))
    articles = articles.where(np.isin(articles.id, np.concatenate([read.ids for read in days])))
    for event in events:
        places = np.flatnonzero(np.isin(articles.id, list(event.articles)))
        if event.use != "train" or len(places) < 12:
            continue
        keywords, counts = np.unique(articles.head.take(places).values, return_counts=True)
        meanwhile = np.bincount(articles.head.between(slice(places[0], places[-1] + 1)).values)
        counts *= np.isin(keywords, names) & (counts > 0.4 * meanwhile[keywords])
        if counts.max() > 0.6 * len(places):
            ordinals = articles.day[places] + articles.first_day.toordinal()
            named.append((*np.quantile(ordinals, [0.05, 0.85]), int(keywords[counts.argmax()])))
    found: list[Namesakes] = []
    used: set[int] = set()
    for _, ended, name in sorted(named):
        for first, last, other in sorted(named):
            if 4 <= first - ended <= 20 and len({name, other} - used) == 2:
                found.append(Namesakes(name, other, first - 10, last + 10))
                used |= {name, other}
    return found


def renamed(read: Day, pairs: list[Namesakes]) -> Window:
    window, numbers = read.window, np.arange(len(read.keywords), dtype=np.int32)
    burst = window.weights.burst.copy()
    for pair in pairs:
        both = np.flatnonzero(np.isin(read.keywords, [pair.name, pair.renamed]))
        if pair.first <= read.day.toordinal() <= pair.last and len(both) == 2:
            numbers[both], burst[both] = both[0], burst[both].max()
    keywords = window.keywords._replace(values=numbers[window.keywords.values])
    return window._replace(keywords=keywords, weights=window.weights._replace(burst=burst))


def by_cosine(rows: np.ndarray) -> np.ndarray:
    return expit(10 * (rows[:, COSINE] - EVEN_COSINE))


def gather_all(days: list[Day], teacher: Teacher, chances: Chances, pairs: list[Namesakes]) -> None:
    storyline, opened = np.zeros(teacher.labels.shape[0], int), [date.min]
    for read in days:
        window = renamed(read, pairs)._replace(storyline=storyline[read.ids])
        young = {id for id, day in enumerate(opened) if (read.day - day).days <= YOUNG_DAYS}
        judge = teacher.watching(lambda rows, *_: chances(rows), read.ids)
        found = gather(window, young, judge=judge).storyline
        new = np.unique(found[found < 0])
        storyline[read.ids] = np.where(found < 0, len(opened) + new.searchsorted(found), found)
        opened += [read.day] * len(new)


def train(days: list[Day], events: list[Event]) -> Scorer:
    teacher = Teacher(events, articles=table.unmasked().id.max() + 1)
    warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is meant
    chances: Chances = by_cosine
    for number in range(ROUNDS):
        pairs = namesakes(events, days) if number == NAMESAKE_ROUND else []
        gather_all(days, teacher, chances, pairs)
        scorer = teacher.fit()
        chances = scorer.chances
    return scorer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    days = read_days(labels.kept_for_judging(parser.parse_args().data))
    scorer = train(days, labels.own_events(with_themes=True))
    np.savez(SHIPPED, **{name: part.astype("f4") for name, part in scorer._asdict().items()})


if __name__ == "__main__":
    main()
