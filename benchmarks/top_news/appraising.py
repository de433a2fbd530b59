"""Fits the appraiser by ridge regression."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from analytics.methods.news.appraiser import OF_TITLE_AND_LEAD, Appraiser
from analytics.methods.news.terms import TERMS, terms, unit_values
from analytics.text.statements import SIGNS, signs
from benchmarks.top_news.labels import Label
from crawler.models import Article

UNFIT = {"advice", "promotion", "routine"}
SIGN_SCALE, EVENT_SCALE = 0.5, 1.5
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
        for event in titles
        for article, grade in zip(event["articles"], event["grade"], strict=True)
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
    """Each event has a term of its own, so that its subject earns its words no credit."""
    groups = [
        [(event["articles"][0], event["kind"] == "news", BY_KIND_WEIGHT)]
        for event in events
        if event["kind"] in ("news", "advice")
    ]
    groups += [[(row["articles"][0], True, KEPT_WEIGHT)] for row in rows if row["kept"]]
    groups += [
        [(a, a in event["headlines"], 1) for a in event["articles"] if a not in event["strays"]]
        for event in headlines
    ]
    groups += [
        [
            (a, wording / 2, 1)
            for a, wording in zip(event["articles"], event["wording"], strict=True)
        ]
        for event in titles
    ]
    articles, states, shares = zip(*chain(*groups), strict=True)
    texts = [article.title for article in articles]
    shown = SIGN_SCALE * np.array([signs(title) for title in texts])
    sizes = np.array([len(group) for group in groups])
    own = sparse.diags_array(EVENT_SCALE * (sizes > 1), format="csr")[
        np.arange(len(sizes)).repeat(sizes)
    ]
    examples = sparse.hstack([_vectors(texts, rarity), sparse.csr_array(shown), own], format="csr")
    model = Ridge(1.5, solver="sparse_cg", tol=1e-3)
    model.fit(examples, 2 * np.array(states) - 1, np.array(shares))
    of_terms, of_signs, _ = np.split(model.coef_, [TERMS, TERMS + len(SIGNS)])
    return _rounded(np.r_[of_terms, SIGN_SCALE * of_signs, model.intercept_])


def _of_title_and_lead(articles: Sequence[Article], rarity: np.ndarray) -> sparse.csr_array:
    leads = [article.description or article.title for article in articles]
    return _vectors([article.title for article in articles], rarity) + _vectors(leads, rarity)


def _vectors(texts: list[str], rarity: np.ndarray) -> sparse.csr_array:
    held = terms(texts)
    entries = unit_values(held, rarity), held.values, held.offsets.astype(np.int32)
    return sparse.csr_array(entries, (held.size, TERMS))


def _rounded(weights: np.ndarray, step: float = STEP) -> np.ndarray:
    return (np.rint(weights / step) * step + 0.0).astype(np.float32)
