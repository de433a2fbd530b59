"""Fits the logistic model that says whether two events of one day are the same."""

from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from analytics.findings.top_news.ranking import Ranking
from analytics.methods.news import same_event
from analytics.methods.news.reports import Evidence, weigh
from benchmarks.top_news.labels import FOLDS, Label, Weights


class Pair(NamedTuple):
    evidence: Evidence
    is_same: bool
    is_alike: bool  # by their keywords or their storyline
    fold: int


def example(found: Ranking, label: Label) -> Pair:
    position_of = found.period.news.position_of
    places = [
        position_of.take([a.id for a in label[side]], mode="clip")
        for side in ("articles", "others")
    ]
    places = [own[own >= 0] for own in places]
    rivals = found.rivals(places)
    cosine = rivals.cosines[0, 1]
    are_kin = bool(np.intersect1d(*(found.storyline[own] for own in places)).any())
    is_alike = are_kin or cosine >= same_event.SURE_COSINE
    evidence = same_event.evidence(rivals.told[0], rivals.told[1], cosine)
    return Pair(evidence, label["same"], is_alike, label["fold"])


def train(pairs: list[Pair]) -> Weights:
    held_out = [_fit([pair for pair in pairs if pair.fold != fold]) for fold in range(FOLDS)]
    is_same = np.array([pair.is_same for pair in pairs])
    for name, said in {
        "With the model": [
            p.is_alike or weigh(p.evidence, held_out[p.fold]) > same_event.SAME for p in pairs
        ],
        "By keywords": [pair.is_alike for pair in pairs],
    }.items():
        print(
            f"{name}: {is_same[said].sum()} of {is_same.sum()} repeats are found, and "
            f"{(~is_same[said]).sum()} of {(~is_same).sum()} other pairs are taken for one"
        )
    return Weights(_fit(pairs), held_out)


def _fit(pairs: list[Pair]) -> dict[str, float]:
    model = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky")
    model.fit([list(pair.evidence.values()) for pair in pairs], [pair.is_same for pair in pairs])
    return dict(zip(pairs[0].evidence, model.coef_[0], strict=True))
