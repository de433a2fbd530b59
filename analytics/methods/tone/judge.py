"""Guesses tone and promotion from a title and a lead, by maximum entropy.

`python -m benchmarks.tone.train` writes the model that ships.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from analytics.methods import rows
from analytics.methods.tone.cues import FEWEST_CUES, Cues
from analytics.methods.tone.scale import BAD, NEUTRAL, REASONS
from analytics.text.spelling import fold
from analytics.text.stop_words import GRAMMAR

FILE = Path(__file__).with_name("judge.npz")
PROMOTION = 3  # its column of log-odds follows those of bad, neutral and good
STEPS = 63  # on either side of zero, to which the file rounds the weights
LEAD = 0.35  # by which the probability of bad must pass that of good, or the reverse
LEAST_CREDIT = 0.4  # of a deciding word, as a share of the first one's
MARGIN = 1.0  # the log-odds by which a correction must win once it is learnt
PASSES = 3

_UNTELLING = {fold(word) for word in GRAMMAR}


class Guesses(NamedTuple):
    tone: np.ndarray
    badness: np.ndarray  # the probability that the tone is bad
    promotion: np.ndarray


class Judge(NamedTuple):
    codes: np.ndarray  # of the cues that it knows, ascending
    rarity: np.ndarray  # of each: how many halvings it is below the commonest
    weights: np.ndarray  # a row a cue
    constants: np.ndarray

    def scores(self, cues: Cues) -> np.ndarray:
        return cues.vectors(self.codes) @ self.weights + self.constants

    def guess(self, cues: Cues) -> Guesses:
        """A text that may as well be bad as good is neutral, since a reversal misleads most."""
        scores = self.scores(cues)
        bad, _, good = softmax(scores[:, :PROMOTION], axis=1).T
        tone = np.where(np.abs(good - bad) > LEAD, np.sign(good - bad), NEUTRAL).astype(int)
        long_enough = np.bincount(cues.text, minlength=cues.size) > FEWEST_CUES  # to praise a thing
        return Guesses(tone, bad, (scores[:, PROMOTION] > 0) & long_enough)

    def deciding_words(
        self, cues: Cues, guesses: Guesses, words: Sequence[str]
    ) -> tuple[np.ndarray, np.ndarray]:
        """For tone and for promotion, each text's REASONS word numbers, padded with zeros.

        Nothing in particular makes a text neutral, or independent, so those have none.
        """
        columns, known = cues.places_in(self.codes)
        weights, tone = self.weights[columns], guesses.tone[cues.text]
        against_neutral = weights[np.arange(len(tone)), tone - BAD] - weights[:, NEUTRAL - BAD]
        for_promotion = weights[:, PROMOTION] * guesses.promotion[cues.text]
        telling = np.array([False, *map(_is_telling, words)])
        return (
            _foremost(cues, known * cues.value * against_neutral, telling),
            _foremost(cues, known * cues.value * for_promotion, telling),
        )

    def taught(
        self, cues: Cues, tones: Sequence[int | None], promotions: Sequence[bool | None]
    ) -> "Judge":
        """A judge that agrees with these corrections, by the passive-aggressive rule.

        Rare cues take nearly all of the change, so that it reaches only similar texts.
        """
        codes = np.union1d(self.codes, cues.code)
        old = codes.searchsorted(self.codes)
        weights = np.zeros((len(codes), len(self.constants)), np.float32)
        rarity = np.full(len(codes), self.rarity.max(), np.float32)
        weights[old], rarity[old] = self.weights, self.rarity
        vectors = cues.vectors(codes)
        for text in PASSES * [*np.flatnonzero(np.diff(vectors.indptr))]:
            own = slice(*vectors.indptr[text : text + 2])
            held, values = vectors.indices[own], vectors.data[own]
            scores = values @ weights[held] + self.constants
            shares = values * (1 + rarity[held]) ** 2
            change = _shortfall(scores, tones[text], promotions[text])
            weights[held] += np.outer(shares / (shares @ values), change)
        return Judge(codes, rarity, weights, self.constants)

    def save(self, path: Path) -> None:
        step = np.abs(self.weights).max(axis=0) / STEPS
        np.savez_compressed(
            path,
            gaps=np.diff(self.codes, prepend=0).astype(np.uint32),
            rarity=np.round(self.rarity).astype(np.uint8),
            weights=np.round(self.weights / step).astype(np.int8),
            step=step.astype(np.float32),
            constants=self.constants.astype(np.float32),
        )


@cache
def shipped() -> Judge:
    with np.load(FILE, allow_pickle=False) as file:
        codes, weights = file["gaps"].cumsum(dtype=np.uint32), file["weights"] * file["step"]
        return Judge(codes, file["rarity"], weights, file["constants"])


def _shortfall(scores: np.ndarray, tone: int | None, promotion: bool | None) -> np.ndarray:
    """What must be added to a text's scores for a correction to win by the margin."""
    change = np.zeros(len(scores))
    if tone is not None:
        right = tone - BAD
        rivals = np.delete(scores[:PROMOTION], right)
        change[right] = max(0, MARGIN + np.logaddexp(*rivals) - scores[right])
    if promotion is not None:
        side = 1 if promotion else -1
        change[PROMOTION] = side * max(0, MARGIN - side * scores[PROMOTION])
    return change


@lru_cache(maxsize=100_000)
def _is_telling(word: str) -> bool:
    return any(map(str.isalpha, word)) and fold(word) not in _UNTELLING


def _foremost(cues: Cues, credits: np.ndarray, telling: np.ndarray) -> np.ndarray:
    """Each text's words with the most credit. A cue's credit goes to its first and last word."""
    counted = np.flatnonzero(credits)
    keys = cues.text[counted, None].astype(np.int64) << 32 | cues.words[counted]
    keys, places = np.unique(keys.ravel(), return_inverse=True)
    texts, words = keys >> 32, keys & 0xFFFFFFFF
    totals = np.bincount(places, credits[counted].repeat(2)) * telling[words]
    ranked = rows.from_lengths(
        np.bincount(texts, minlength=cues.size), np.lexsort((-totals, texts))
    )
    rank, totals = ranked.places(), totals[ranked.values]
    kept = (rank < REASONS) & (totals > np.maximum(0, LEAST_CREDIT * totals[ranked.offsets[texts]]))
    found = np.zeros((cues.size, REASONS), np.int32)
    found[texts[kept], rank[kept]] = words[ranked.values][kept]
    return found
