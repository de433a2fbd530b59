"""Fits the appraiser by ridge regression."""

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from analytics.methods.news.appraiser import Appraiser
from analytics.methods.news.terms import TERMS, terms, unit_values
from analytics.text.statements import signs
from benchmarks.top_news.labels import Label

UNFIT = {"advice", "promotion", "routine"}
SIGN_SCALE = 0.5
BY_KIND_WEIGHT = 0.15  # of a title whose wording is known only from its kind
STEP = 1 / 256  # weights are rounded to this, so that the file is small


def fit(events: list[Label], headlines: list[Label]) -> Appraiser:
    articles = [article for event in events for article in event["articles"]]
    held = terms([a.title for a in articles] + [a.description for a in articles])
    rarity = _rounded(np.log(held.size / (np.bincount(held.values, minlength=TERMS) + 2)), 1 / 4)
    return Appraiser(rarity, _subject(events, rarity), _wording(events, headlines, rarity))


def _subject(events: list[Label], rarity: np.ndarray) -> np.ndarray:
    pairs = [(event, article) for event in events for article in event["articles"]]
    examples = _vectors([a.title for _, a in pairs], rarity)
    examples += _vectors([a.description or a.title for _, a in pairs], rarity)
    answers = [(e["grade"] - 1, e["kind"] in UNFIT, e["kind"] == "sport") for e, _ in pairs]
    shares = [1 / len(event["articles"]) for event, _ in pairs]
    model = Ridge(0.7, solver="sparse_cg", tol=1e-3).fit(examples, np.array(answers, float), shares)
    return _rounded(np.c_[model.coef_, model.intercept_])


def _wording(events: list[Label], headlines: list[Label], rarity: np.ndarray) -> np.ndarray:
    known = {
        event["articles"][0]: (event["kind"] == "news", BY_KIND_WEIGHT)
        for event in events
        if event["kind"] in ("news", "advice")
    }
    for event in headlines:
        for article in set(event["articles"]) - set(event["strays"]):
            known[article] = (article in event["headlines"], 1)
    titles = [article.title for article in known]
    shown = SIGN_SCALE * np.array([signs(title) for title in titles])
    examples = sparse.hstack([_vectors(titles, rarity), sparse.csr_array(shown)], format="csr")
    states, shares = np.array(list(known.values()), float).T
    model = Ridge(1.5, solver="sparse_cg", tol=1e-3).fit(examples, 2 * states - 1, shares)
    return _rounded(np.r_[model.coef_[:TERMS], SIGN_SCALE * model.coef_[TERMS:], model.intercept_])


def _vectors(texts: list[str], rarity: np.ndarray) -> sparse.csr_array:
    held = terms(texts)
    entries = unit_values(held, rarity), held.values, held.offsets.astype(np.int32)
    return sparse.csr_array(entries, (held.size, TERMS))


def _rounded(weights: np.ndarray, step: float = STEP) -> np.ndarray:
    return (np.rint(weights / step) * step + 0.0).astype(np.float32)
