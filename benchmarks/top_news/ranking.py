"""Fits the ranker: one logistic model for "among the first six", "a good row" and "kept"."""

from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from analytics.findings.top_news.ranking import Ranking
from analytics.methods.news import importance
from analytics.methods.news.reports import Evidence
from benchmarks.top_news.labels import FOLDS, Label

FIRST, GOOD = 3, 2


class Page(NamedTuple):
    evidence: Evidence
    grade: np.ndarray  # of each event; -1 if it has no label
    kept: np.ndarray  # 1 or 0, or the same -1
    fold: int


def example(found: Ranking, labels: list[Label], rows: list[Label]) -> Page:
    number = found.events.number
    grade = np.full(number.max() + 1, -1)
    for label in labels:
        places = found.period.news.position_of.take([a.id for a in label["articles"]], mode="clip")
        if (places >= 0).any():
            event = np.bincount(number[places[places >= 0]]).argmax()
            # One stray article does not label the event that it has fallen into.
            if len(places) > 1 or np.count_nonzero(number == event) <= 2:
                grade[event] = max(grade[event], label["grade"])
    kept = np.full(len(grade), -1)
    for row in rows:
        if (place := found.period.news.position_of.take(row["articles"][0].id, mode="clip")) >= 0:
            kept[number[place]] = max(kept[number[place]], row["kept"])
    return Page(found.evidence, grade, kept, labels[0]["fold"])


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
    measures = np.vstack([np.column_stack(list(page.evidence.values())) for page in pages])
    grade, kept = np.concatenate([p.grade for p in pages]), np.concatenate([p.kept for p in pages])
    graded, read = np.flatnonzero(grade >= 0), np.flatnonzero(kept >= 0)
    # An event stands once for each bar, and two last columns tell the bars apart.
    bar = np.repeat([0, 1, 2], [len(graded), len(graded), len(read)])
    examples = np.c_[measures[np.r_[graded, graded, read]], bar == 1, bar == 2]
    answers = np.r_[grade[graded] >= FIRST, grade[graded] >= GOOD, kept[read] > 0]
    model = LogisticRegression(C=0.5, solver="newton-cholesky")
    model.fit(examples, answers, np.where(bar == 1, 0.5, 1))
    return dict(zip(pages[0].evidence, model.coef_[0, :-2], strict=True))


def _report(name: str, pages: list[Page], scores: list[np.ndarray]) -> None:
    """Takes each day's ten best events, without the page's rules for sport and repeats."""
    best = [
        importance.candidates(np.argsort(-score), page.evidence)[: importance.ROWS]
        for page, score in zip(pages, scores, strict=True)
    ]
    grade, kept = np.hstack(
        [[page.grade[own], page.kept[own]] for page, own in zip(pages, best, strict=True)]
    )
    first = sum((page.grade == FIRST).sum() for page in pages)
    print(
        f"{name}: {(grade == FIRST).sum() / first:.1%} of {first} first events are shown; "
        f"{(grade[grade >= 0] >= GOOD).mean():.1%} of graded rows are good, and "
        f"{kept[kept >= 0].mean():.1%} of those read are kept"
    )
