"""Fits the ranker: one logistic model for "among the first six", "a good row" and "kept"."""

from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from analytics.findings.top_news.ranking import Ranking
from analytics.methods.news import importance
from analytics.methods.news.reports import Evidence, weigh
from benchmarks.top_news.labels import FOLDS, Label, Weights
from crawler.models import Article

FIRST, GOOD = 3, 2
# The weight of an example: graded as first, graded as good, kept, and first on a whole day.
SHARES = np.array([1, 0.5, 1, 10])


class Page(NamedTuple):
    evidence: Evidence
    grade: np.ndarray  # of each event; -1 if it has no label
    kept: np.ndarray  # 1 or 0, or the same -1
    first: np.ndarray  # 1 or 0 on a day that was labelled whole, or the same -1
    fold: int


def example(found: Ranking, labels: list[Label], rows: list[Label], whole: list[Label]) -> Page:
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
    return Page(found.evidence, grade, kept, _first(found, whole), labels[0]["fold"])


def _first(found: Ranking, whole: list[Label]) -> np.ndarray:
    """Of a first event's parts, the largest that states its news stands for it."""
    sizes = np.bincount(found.events.number)
    first = np.full(len(sizes), 0 if whole else -1)

    def parts(articles: list[Article]) -> np.ndarray:
        places = found.period.news.position_of.take([a.id for a in articles], mode="clip")
        return found.events.number[places[places >= 0]]

    for label in (label for label in whole if label["first"]):
        first[parts(label["articles"])] = -1
        stating = parts(label["headlines"] or label["articles"])
        first[stating[np.argsort(sizes[stating], kind="stable")[-1:]]] = 1
    return first


def train(pages: list[Page]) -> Weights:
    held_out = [_fit([page for page in pages if page.fold != fold]) for fold in range(FOLDS)]
    _report("By importance", pages, [weigh(p.evidence, held_out[p.fold]) for p in pages])
    _report(
        "By articles and outlets",
        pages,
        [p.evidence["articles"] + p.evidence["outlets"] for p in pages],
    )
    return Weights(_fit(pages), held_out)


def _fit(pages: list[Page]) -> dict[str, float]:
    measures = np.vstack([np.column_stack(list(page.evidence.values())) for page in pages])
    grade, kept, first = np.hstack([[page.grade, page.kept, page.first] for page in pages])
    bars = [(grade, FIRST), (grade, GOOD), (kept, 1), (first, 1)]
    known = [np.flatnonzero(marks >= 0) for marks, _ in bars]
    # An event stands once for each bar, and the last columns tell the bars apart.
    bar = np.repeat(np.arange(len(bars)), [len(events) for events in known])
    examples = np.c_[measures[np.concatenate(known)], np.eye(len(bars))[bar, 1:]]
    answers = np.concatenate([marks[marks >= 0] >= least for marks, least in bars])
    model = LogisticRegression(C=0.5, solver="newton-cholesky").fit(examples, answers, SHARES[bar])
    return dict(zip(pages[0].evidence, model.coef_[0, : measures.shape[1]], strict=True))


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
