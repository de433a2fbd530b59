"""Fits the ranker: one logistic model for "among the first six" and for "a good row"."""

from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from analytics.findings.top_news.ranking import Ranking
from analytics.methods.news import importance
from analytics.methods.news.grouping import Events
from analytics.methods.news.reports import Evidence
from benchmarks.top_news.labels import FOLDS, Label

FIRST, GOOD = 3, 2


class Page(NamedTuple):
    evidence: Evidence
    events: Events
    grade: np.ndarray  # of each event; -1 if it has no label
    fold: int


def example(found: Ranking, labels: list[Label]) -> Page:
    number = found.events.number
    grade = np.full(number.max() + 1, -1)
    for label in labels:
        places = found.period.news.position_of.take([a.id for a in label["articles"]], mode="clip")
        if (places >= 0).any():
            event = np.bincount(number[places[places >= 0]]).argmax()
            # One stray article does not label the event that it has fallen into.
            if len(places) > 1 or np.count_nonzero(number == event) <= 2:
                grade[event] = max(grade[event], label["grade"])
    return Page(found.evidence, found.events, grade, labels[0]["fold"])


def train(pages: list[Page]) -> dict[str, float]:
    held_out = [_fit([page for page in pages if page.fold != fold]) for fold in range(FOLDS)]
    _report(
        "By importance", pages, [importance.scores(p.evidence, held_out[p.fold]) for p in pages]
    )
    _report(
        "By articles and outlets",
        pages,
        [p.evidence["articles"] + p.evidence["outlets"] for p in pages],
    )
    return _fit(pages)


def _fit(pages: list[Page]) -> dict[str, float]:
    measures = np.vstack([np.column_stack(list(p.evidence.values()))[p.grade >= 0] for p in pages])
    grade = np.concatenate([page.grade[page.grade >= 0] for page in pages])
    # Each event stands twice, once for each bar, and a last column tells the two apart.
    examples = np.c_[np.tile(measures, (2, 1)), np.repeat([0, 1], len(grade))]
    model = LogisticRegression(C=0.5, solver="newton-cholesky")
    model.fit(examples, np.r_[grade >= FIRST, grade >= GOOD], np.repeat([1, 0.5], len(grade)))
    return dict(zip(pages[0].evidence, model.coef_[0, :-1], strict=True))


def _report(name: str, pages: list[Page], scores: list[np.ndarray]) -> None:
    shown = np.concatenate(
        [
            page.grade[importance.fill(np.argsort(-score), page.evidence, page.events)]
            for page, score in zip(pages, scores, strict=True)
        ]
    )
    first = sum((page.grade == FIRST).sum() for page in pages)
    print(
        f"{name}: {(shown == FIRST).sum() / first:.1%} of {first} first events are shown; "
        f"{(shown[shown >= 0] >= GOOD).mean():.1%} of labelled rows are good"
    )
