"""Fits the appraiser by ridge regression."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from analytics.methods.news.appraiser import OF_TITLE_AND_LEAD, Appraiser
from analytics.methods.news.terms import TERMS, terms, unit_values
from analytics.text.statements import signs
from benchmarks.top_news.labels import Label
from crawler.models import Article

UNFIT = {"advice", "promotion", "routine"}
SIGN_SCALE = 0.5
BY_KIND_WEIGHT = 0.15  # of a title whose wording is known only from its kind
KEPT_WEIGHT = 0.5  # of one that an editor would keep on the page
GRADED_WEIGHT = 0.5  # of a title that was graded by itself
STEP = 1 / 256  # weights are rounded to this, so that the file is small


def fit(
    events: list[Label], headlines: list[Label], rows: list[Label], titles: list[Label]
) -> Appraiser:
    articles = [article for event in events for article in event["articles"]]
    held = terms([a.title for a in articles] + [a.description for a in articles])
    rarity = _rounded(np.log(held.size / (np.bincount(held.values, minlength=TERMS) + 2)), 1 / 4)
    subject = np.vstack([_weight(events, titles, rarity), *_kind(events, rarity)])
    subject[OF_TITLE_AND_LEAD.index("weight")] += _keeping(rows, rarity)
    return Appraiser(rarity, subject, _wording(events, headlines, rows, titles, rarity))


def _weight(events: list[Label], titles: list[Label], rarity: np.ndarray) -> np.ndarray:
    known = [
        (article, event["grade"] - 1, 1 / len(event["articles"]))
        for event in events
        for article in event["articles"]
    ]
    known += [
        (article, grade - 1, GRADED_WEIGHT)
        for day in titles
        for article, grade in zip(day["articles"], day["grade"], strict=True)
    ]
    return _subject(known, rarity)


def _kind(events: list[Label], rarity: np.ndarray) -> np.ndarray:
    known = [
        (article, (event["kind"] in UNFIT, event["kind"] == "sport"), 1 / len(event["articles"]))
        for event in events
        for article in event["articles"]
    ]
    return _subject(known, rarity)


def _subject(known: list[tuple[Article, Any, float]], rarity: np.ndarray) -> np.ndarray:
    """Each example is an article, its answers and its share."""
    articles, answers, shares = zip(*known, strict=True)
    model = Ridge(0.7, solver="sparse_cg", tol=1e-3)
    model.fit(_of_title_and_lead(articles, rarity), np.array(answers, float), np.array(shares))
    return _rounded(np.c_[np.atleast_2d(model.coef_), model.intercept_])


def _keeping(rows: list[Label], rarity: np.ndarray) -> np.ndarray:
    """How much likelier than the usual row an editor is to keep this one."""
    kept = np.array([row["kept"] for row in rows], float)
    examples = _of_title_and_lead([row["articles"][0] for row in rows], rarity)
    model = Ridge(2, solver="sparse_cg", tol=1e-3).fit(examples, kept - kept.mean())
    return _rounded(np.r_[model.coef_, model.intercept_])


def _wording(
    events: list[Label],
    headlines: list[Label],
    rows: list[Label],
    titles: list[Label],
    rarity: np.ndarray,
) -> np.ndarray:
    known = {
        event["articles"][0]: (event["kind"] == "news", BY_KIND_WEIGHT)
        for event in events
        if event["kind"] in ("news", "advice")
    }
    known |= {row["articles"][0]: (True, KEPT_WEIGHT) for row in rows if row["kept"]}
    for event in headlines:
        for article in set(event["articles"]) - set(event["strays"]):
            known[article] = (article in event["headlines"], 1)
    told = [(article.title, *answer) for article, answer in known.items()]
    told += [
        (article.title, wording / 2, 1)
        for day in titles
        for article, wording in zip(day["articles"], day["wording"], strict=True)
    ]
    texts = [title for title, _, _ in told]
    shown = SIGN_SCALE * np.array([signs(title) for title in texts])
    examples = sparse.hstack([_vectors(texts, rarity), sparse.csr_array(shown)], format="csr")
    states, shares = np.array([answer for _, *answer in told], float).T
    model = Ridge(1.5, solver="sparse_cg", tol=1e-3).fit(examples, 2 * states - 1, shares)
    return _rounded(np.r_[model.coef_[:TERMS], SIGN_SCALE * model.coef_[TERMS:], model.intercept_])


def _of_title_and_lead(articles: Sequence[Article], rarity: np.ndarray) -> sparse.csr_array:
    leads = [article.description or article.title for article in articles]
    return _vectors([article.title for article in articles], rarity) + _vectors(leads, rarity)


def _vectors(texts: list[str], rarity: np.ndarray) -> sparse.csr_array:
    held = terms(texts)
    entries = unit_values(held, rarity), held.values, held.offsets.astype(np.int32)
    return sparse.csr_array(entries, (held.size, TERMS))


def _rounded(weights: np.ndarray, step: float = STEP) -> np.ndarray:
    return (np.rint(weights / step) * step + 0.0).astype(np.float32)
