"""The articles that tone is learnt from: the model-labelled, and the rest of their collections."""

import csv
import gzip
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analytics.methods.categories.features import Texts, segmented
from analytics.methods.tone.scale import BAD, TONES
from benchmarks.starter.train import LABELS, read, unjudged_stream

UNLABELLED = -1


class Corpus(NamedTuple):
    """An entry an article."""

    texts: Texts
    title_lengths: np.ndarray
    day: np.ndarray
    in_stream: np.ndarray
    at_random: np.ndarray  # it is labelled, and was drawn at random from the stream
    business: np.ndarray  # it is labelled, and was drawn from what reads like business news
    tone: np.ndarray  # 0 for bad, 1 for neutral, 2 for good, or UNLABELLED
    promotion: np.ndarray  # 0, 1 or UNLABELLED


def load(data: Path) -> Corpus:
    stream = unjudged_stream(data)
    articles = stream + read(data / "fulltext/baomoi_2020.jsonl.gz")
    with gzip.open(LABELS, "rt", encoding="utf-8") as file:
        known = {row["url"]: row for row in csv.DictReader(file, delimiter="\t") if row["tone"]}
    labels = [known.get(article["url"], {}) for article in articles]
    return Corpus(
        *words_of(articles),
        day=np.array([article.get("published", "")[:10] for article in articles]),
        in_stream=np.arange(len(articles)) < len(stream),
        at_random=np.array([label.get("chosen") == "random" for label in labels]),
        business=np.array([label.get("chosen") == "business" for label in labels]),
        tone=np.array([TONES[label["tone"]] - BAD if label else UNLABELLED for label in labels]),
        promotion=np.array([int(label.get("promotion", UNLABELLED)) for label in labels]),
    )


def words_of(articles):
    """The words of the titles and leads, and the length of each title."""
    parts = [(article.get("title", ""), article.get("description", ""), "") for article in articles]
    return segmented(parts), segmented([(title, "", "") for title, _, _ in parts]).numbers.lengths()
