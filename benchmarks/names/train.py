"""Trains the tagger, and writes the weights that ship.

    python -m benchmarks.names.train DATA_FOLDER

A first tagger learns from the labels alone and tags other articles. The second learns from those
too, with half of the listed names unlisted, and so finds which words surround each kind of name.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from analytics.methods.names import crf, tagger
from analytics.methods.names.syllables import Syllables, Text
from benchmarks.names import corpus, fitting

UNLABELLED = 60_000
AT_ONCE = 5_000
PASSES = 12
FORGOTTEN = 0.3
FORGOTTEN_UNLABELLED = 0.5
UNLABELLED_WEIGHT = 0.5
SMALLEST = 3  # steps; a feature whose weights are all smaller is dropped


def train(text: Text, labels: np.ndarray, others: Sequence[Text]) -> crf.Model:
    own = [(fitting.examples(text, labels, FORGOTTEN, seed), 1.0) for seed in range(PASSES)]
    first = fitting.fit(own * 2)
    guessed = [
        (
            fitting.examples(some, tagger.label(some, first), FORGOTTEN_UNLABELLED, seed),
            UNLABELLED_WEIGHT,
        )
        for seed, some in enumerate(others)
    ]
    mixed = [one for pair in zip(guessed, own, strict=True) for one in pair]
    return fitting.fit(own + mixed + own[: PASSES // 2])


def save(model: crf.Model) -> None:
    steps = np.rint(model.weights / tagger.STEP).clip(-127, 127).astype(np.int8)
    steps[np.abs(steps).max(axis=1) < SMALLEST] = 0
    np.savez_compressed(str(tagger.WEIGHTS), weights=steps, moves=model.moves)


def as_text(texts: Sequence[str]) -> Text:
    segmented = corpus.segment(texts)
    return Syllables(segmented.spell).read(segmented.words)


def main(folder: Path) -> None:
    articles = corpus.stream(folder) + corpus.bodies(folder)
    texts = corpus.unlabelled(folder, articles, UNLABELLED)
    others = [as_text(texts[start : start + AT_ONCE]) for start in range(0, len(texts), AT_ONCE)]
    save(train(*corpus.with_labels(corpus.labelled(articles, "train")), others))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
