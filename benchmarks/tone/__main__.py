"""Scores the shipped judge on model-labelled articles that it never learnt from.

python -m benchmarks.tone DATA_FOLDER
"""

import argparse
from pathlib import Path

import numpy as np

from analytics.methods.tone import cues, judge
from analytics.methods.tone.scale import TONES
from benchmarks.starter.train import read
from benchmarks.tone.corpus import words_of
from benchmarks.tone.measures import print_scores

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
data = parser.parse_args().data
stream = {article["url"]: article for article in read(*data.glob("stream/*.jsonl.gz"))}
labels = read(data / "labels/names.jsonl.gz")
print_scores(
    "Labelled apart",
    judge.shipped().guess(cues.read(*words_of([stream[label["url"]] for label in labels]))),
    np.array([TONES[label["tone"]] for label in labels]),
    np.array([label["promotion"] for label in labels]),
)
