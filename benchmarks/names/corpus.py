"""Labelled and unlabelled texts for the tagger.

`labels.jsonl.gz` is model-labelled. A row has an address, and the characters at which each name
starts and ends in the normalised title and lead, joined by a line break. A row with `body` is of
those characters of the normalised body instead.
"""

import gzip
import json
import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from analytics.methods import rows
from analytics.methods.names.syllables import Syllables, Text
from analytics.methods.rows import Rows
from analytics.text.segmentation import segment_packed
from analytics.text.spelling import normalise

LABELS = Path(__file__).with_name("labels.jsonl.gz")
KINDS = {"people": 1, "organisations": 2, "places": 3}
BODY_CHARACTERS = 1200

Row = dict[str, Any]


class Segmented(NamedTuple):
    words: Rows
    vocabulary: list[str]

    def spell(self, ids: np.ndarray) -> list[str]:
        return [self.vocabulary[word - 1] for word in ids.tolist()]


def read(*paths: Path) -> list[Row]:
    found = []
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            found += map(json.loads, lines)
    return found


def stream(folder: Path) -> list[Row]:
    return read(*sorted(folder.glob("stream/*.jsonl.gz")))


def bodies(folder: Path) -> list[Row]:
    return read(folder / "fulltext/baomoi_2020.jsonl.gz")


def head(article: Row) -> str:
    return normalise(f"{article['title']}\n{article.get('description', '')}")


def segment(texts: Sequence[str]) -> Segmented:
    vocabulary, offsets, numbers = segment_packed(texts)
    return Segmented(rows.from_lengths(np.diff(offsets), numbers), vocabulary)


def labelled(articles: Sequence[Row], use: str) -> list[Row]:
    """The rows that are for "train" or "test", each with its `text`."""
    by_url = {article["url"]: article for article in articles}
    chosen = [row for row in read(LABELS) if row["use"] == use]
    for row in chosen:
        article = by_url[row["url"]]
        part = row.get("body")
        row["text"] = normalise(article["body"])[slice(*part)] if part else head(article)
    return chosen


def unlabelled(folder: Path, articles: Sequence[Row], count: int) -> list[str]:
    """Texts at random, but from no article or day that a benchmark judges by."""
    judged = [*read(LABELS), *read(*folder.glob("labels/*.jsonl.gz"))]
    urls = set(re.findall(r'https?://[^"]+', json.dumps(judged, ensure_ascii=False)))
    days = {row["day"] for row in read(folder / "labels/days.jsonl.gz")}
    free = [a for a in articles if a["url"] not in urls and a["published"][:10] not in days]
    chosen = random.Random(0).sample(free, count)
    return [f"{head(a)}\n{a.get('body', '')[:BODY_CHARACTERS]}" for a in chosen]


def with_labels(chosen: Sequence[Row]) -> tuple[Text, np.ndarray]:
    segmented = segment([row["text"] for row in chosen])
    syllables = Syllables(segmented.spell)
    text = syllables.read(segmented.words)
    labels = np.zeros(len(text.syllable), np.int8)
    for number, row in enumerate(chosen):
        at = 0
        spans = [(*span, kind) for field, kind in KINDS.items() for span in row[field]]
        for place in range(*text.article.searchsorted([number, number + 1])):
            if syllable := syllables.texts[text.syllable[place]]:
                at = row["text"].index(syllable, at)
                for start, end, kind in spans:
                    if start < at + len(syllable) and at < end:
                        labels[place] = 2 * kind - (at <= start)
                at += len(syllable)
    return text, labels
