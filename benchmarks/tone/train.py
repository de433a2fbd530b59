"""Trains the judge of tone and promotion, prints how it does, and writes it into the package.

python -m benchmarks.tone.train DATA_FOLDER

A teacher learns from the model-labelled articles: maximum entropy on their cues, and two small
networks on word vectors. It labels all the other articles, and maximum entropy learns from both.
Nothing is learnt from the articles and days in DATA_FOLDER/labels.
"""

import argparse
import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import log_softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from analytics.methods.categories import maxent
from analytics.methods.tone import cues, judge
from analytics.methods.tone.judge import PROMOTION, Judge
from analytics.methods.tone.scale import BAD
from analytics.text.spelling import fold
from benchmarks.tone import meanings
from benchmarks.tone.corpus import UNLABELLED, Corpus, load
from benchmarks.tone.measures import print_scores

RAREST = 8  # articles, for a cue to be learnt
KEPT = 90_000  # cues
CONSTANT = 0.2
NETWORK_SAY = 0.55  # of each network, where maximum entropy has 1
CAPITALISED = 0.9  # how often, for a word to be a name
LAST_MONTH = "2026-04-01"


class Material(NamedTuple):
    corpus: Corpus
    codes: np.ndarray
    holders: np.ndarray  # of each cue
    vectors: csr_array  # with a constant last
    nameless: csr_array  # the same, without the cues that hold a name
    views: list[np.ndarray]

    def cues(self, places):
        return cues.read(self.corpus.texts.take(places), self.corpus.title_lengths[places])


def prepare(corpus):
    every = cues.read(corpus.texts, corpus.title_lengths)
    codes, holders = np.unique(every.code, return_counts=True)
    codes, holders = codes[holders >= RAREST], holders[holders >= RAREST]
    constant = np.full((every.size, 1), CONSTANT, np.float32)
    vectors = hstack([every.vectors(codes), constant], format="csr")
    # Otherwise a company that is often praised would look good even in its bad news.
    columns, known = every.places_in(codes)
    named = np.bincount(columns[known], names(corpus.texts)[every.words[known]].any(axis=1))
    nameless = csr_array(vectors.multiply(np.r_[2 * named <= holders, True]))
    nameless.eliminate_zeros()
    return Material(corpus, codes, holders, vectors, nameless, meanings.views(corpus))


def names(texts):
    """By word number, whether the word is nearly always written with a capital."""
    words = ["", *texts.words]
    _, folded = np.unique([fold(word) for word in words], return_inverse=True)
    times = np.bincount(texts.numbers.values, minlength=len(words))
    capitalised = np.bincount(folded, times * [word != word.lower() for word in words])
    return (capitalised > CAPITALISED * np.bincount(folded, times))[folded]


def standardised(scores):
    centred = scores - scores.mean(axis=1, keepdims=True)
    return centred / centred.std()


def offsets_for(scores, shares):
    """What to add to each class's scores, for it to win its share of these articles."""
    offsets = np.zeros(len(shares))
    for _ in range(100):
        won = np.bincount((scores + offsets).argmax(axis=1), minlength=len(shares)) / len(scores)
        offsets += shares - won
    return offsets


def learn(material, vectors, answers, used):
    """The weights for one question, from the articles that are `used`."""
    corpus, size = material.corpus, answers.max() + 1
    labelled = np.flatnonzero(used & (answers != UNLABELLED))
    scores = standardised(vectors @ maxent.fit(vectors[labelled], answers[labelled], size))
    for view in material.views:
        network = MLPClassifier((200,), alpha=0.03, max_iter=20, random_state=0)
        found = network.fit(view[labelled], answers[labelled]).predict_proba(view)
        scores += NETWORK_SAY * standardised(np.log(found + 1e-6))
    drawn = answers[used & corpus.at_random]
    scores += offsets_for(scores[used & corpus.in_stream], np.bincount(drawn) / len(drawn))
    taught = np.where(answers == UNLABELLED, scores.argmax(axis=1), answers)
    examples = np.r_[labelled, np.flatnonzero(used)]  # the labelled count twice
    return maxent.fit(vectors[examples], taught[examples], size)


def fit(material, used):
    tone = learn(material, material.nameless, material.corpus.tone, used)
    promotion = learn(material, material.vectors, material.corpus.promotion, used)
    weights = np.c_[tone, promotion @ [-1, 1]]
    worth = np.linalg.norm(weights[:-1], axis=1) * material.holders**0.25
    kept = np.sort(np.argsort(-worth, kind="stable")[:KEPT])
    rarity = np.log2(material.holders.max() / material.holders[kept])
    return Judge(material.codes[kept], rarity, weights[kept], CONSTANT * weights[-1])


def calibration(scores, truth):
    """The factor on scores, then an offset for each class, that make these answers likeliest."""

    def loss(x):
        return -log_softmax(x[0] * scores + x[1:], axis=1)[np.arange(len(truth)), truth].mean()

    return minimize(loss, np.r_[0.3, np.zeros(scores.shape[1])]).x


def calibrated(model, tone, promotion):
    """Promotion keeps its threshold, at which it is guessed as often as it is labelled."""
    factors = np.r_[[tone[0]] * PROMOTION, promotion[0]]
    constants = model.constants * factors + np.r_[tone[1:], 0]
    return model._replace(weights=model.weights * factors, constants=constants)


def report(title, model, material, places):
    guessed = model.guess(material.cues(places))
    tone, promotion = material.corpus.tone[places] + BAD, material.corpus.promotion[places]
    print_scores(title, guessed, tone, promotion)


def report_teaching(model, material, places):
    """An editor corrects the mistakes in half of these articles. The other half is judged."""
    seen, unseen = places[::2], places[1::2]
    tone, promotion = material.corpus.tone[seen] + BAD, material.corpus.promotion[seen] == 1
    guessed = model.guess(material.cues(seen))
    tone_wrong, promotion_wrong = guessed.tone != tone, guessed.promotion != promotion
    wrong = tone_wrong | promotion_wrong
    taught = model.taught(
        material.cues(seen[wrong]),
        np.where(tone_wrong, tone, None)[wrong],
        np.where(promotion_wrong, promotion, None)[wrong],
    )
    report("  half of them", model, material, unseen)
    report(f"  after {wrong.sum()} corrections in the other half", taught, material, unseen)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    warnings.simplefilter("ignore", ConvergenceWarning)  # the networks stop early on purpose
    material = prepare(load(parser.parse_args().data))
    corpus, everything = material.corpus, np.ones(material.vectors.shape[0], bool)

    held, business = np.flatnonzero(corpus.at_random)[::4], np.flatnonzero(corpus.business)[::4]
    trial = fit(material, ~np.isin(np.arange(len(everything)), np.r_[held, business]))
    scores = trial.scores(material.cues(held))
    fitted = (
        calibration(scores[:, :PROMOTION], corpus.tone[held]),
        calibration(scores[:, PROMOTION:] * [0, 1], corpus.promotion[held]),
    )
    report("Held out at random", calibrated(trial, *fitted), material, held)
    report("Held out from business news", calibrated(trial, *fitted), material, business)

    earlier = calibrated(fit(material, corpus.day < LAST_MONTH), *fitted)
    later = np.flatnonzero(corpus.at_random & (corpus.day >= LAST_MONTH))
    report("The last month, from the earlier ones", earlier, material, later)
    report_teaching(earlier, material, later)

    calibrated(fit(material, everything), *fitted).save(judge.FILE)
    print(f"Wrote {judge.FILE.name}: {judge.FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
