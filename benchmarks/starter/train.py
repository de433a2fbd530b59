"""Trains the starter model of the default categories, and writes it into the package.

python -m benchmarks.starter.train DATA_FOLDER

It learns from model-labelled articles of the stream and of Báo Mới, and from the sections that
outlets write in their addresses. It learns nothing from vietnamnet_2022, or from the articles and
days in DATA_FOLDER/labels.
"""

import argparse
import csv
import gzip
import json
import re
from functools import cache
from itertools import filterfalse
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from scipy.special import log_softmax, softmax

from analytics.methods.categories import maxent, starter
from analytics.methods.categories.features import IDF_POWER, SLOTS, Space, count, segmented
from benchmarks import installation

installation.start()

from crawler.defaults import CATEGORIES
from crawler.sections import category_for

LABELS = Path(__file__).parents[1] / "labels/articles.tsv.gz"
NAMES = [default.name for default in CATEGORIES]
OPENING = 500  # characters of a body
CANDIDATES, FEATURES = 100_000, 50_000
FIRST_SHARPNESS, SMOOTHING = 3, 0.02
ANY_NEWS = ("tin-tuc", "tintuc", "news")  # in an address, these name no section


def read(*paths):
    return [
        json.loads(line)
        for path in paths
        for line in gzip.decompress(path.read_bytes()).splitlines()
    ]


def counts_of(articles):
    parts = [
        (each.get("title", ""), each.get("description", ""), each.get("body", "")[:OPENING])
        for each in articles
    ]
    return count(segmented(parts))


@cache
def class_of(section):
    """Maps a section onto the default categories as an import does."""
    category = None if section in ANY_NEWS else category_for(section)
    return category and NAMES.index(category.name)


def filed(articles):
    """Yields the place and class of each article whose address names its section."""
    for place, article in enumerate(articles):
        folders = filterfalse(str.isdigit, urlsplit(article["url"]).path.split("/")[1:-1])
        if found := [which for which in map(class_of, folders) if which is not None]:
            yield place, found[0]


def unjudged_stream(data):
    judged = read(*sorted(data.glob("labels/*.jsonl.gz")))
    urls = set(re.findall(r'https?://[^"]+', json.dumps(judged, ensure_ascii=False)))
    days = {each["day"] for each in read(data / "labels/days.jsonl.gz")}
    stream = read(*sorted(data.glob("stream/*.jsonl.gz")))
    return [a for a in stream if a["url"] not in urls and a.get("published", "")[:10] not in days]


def commonest(counts):
    df = np.bincount(counts.slots.values, minlength=SLOTS)
    slots = np.sort(np.argsort(-df, kind="stable")[:CANDIDATES])
    idf = (1 + np.log(counts.slots.size / np.append(df[slots], 1))) ** IDF_POWER
    return Space(slots.astype(np.int32), idf.astype(np.float32)), df[slots]


def fit(archive, examples):
    """Learns from the examples, then adds naive Bayes on what that says of the whole archive."""
    places, classes = examples.T
    first = maxent.fit(archive[places], classes, len(NAMES))
    totals = archive.T @ softmax(FIRST_SHARPNESS * (archive @ first), axis=1)
    weights = first + np.log(totals / totals.sum(axis=0) * totals.sum() / len(NAMES) + SMOOTHING)
    return weights - weights.mean(axis=1, keepdims=True)


def pruned(space, weights, df):
    kept = np.sort(np.argsort(-weights.std(axis=1) * np.sqrt(df), kind="stable")[:FEATURES])
    small = Space(space.slots[kept], space.idf[np.append(kept, -1)])
    return starter.Starter(NAMES, small, weights[kept])


def sharpness(model, articles, truth):
    """The factor that makes held-out articles likeliest. Prints how the model does on them."""
    scores = model.space.vectors(counts_of(articles)) @ model.weights
    factor = max(
        np.geomspace(0.1, 2, 41),
        key=lambda f: log_softmax(f * scores, axis=1)[np.arange(len(truth)), truth].sum(),
    )
    right = scores.argmax(axis=1) == truth
    sure = softmax(factor * scores, axis=1).max(axis=1) >= starter.LEAST_PROBABILITY
    print(
        f"{len(truth)} held-out articles: {sure.mean():.1%} get a guess, "
        f"and {right[sure].mean():.1%} of those are right ({right[~sure].mean():.1%} of the rest)"
    )
    return factor


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    articles = unjudged_stream(data) + read(data / "fulltext/baomoi_2020.jsonl.gz")
    counts = counts_of(articles)
    space, df = commonest(counts)
    archive = space.vectors(counts)

    with gzip.open(LABELS, "rt", encoding="utf-8") as file:
        labels = [each for each in csv.DictReader(file, delimiter="\t") if each["category"]]
    place_of = {each["url"]: place for place, each in enumerate(articles)}
    own = np.array([(place_of[each["url"]], class_of(each["category"])) for each in labels])
    examples = np.vstack([own, list(filed(articles))])
    print(f"{len(own):,} labels, and {len(examples) - len(own):,} sections from addresses")

    held, truth = own[[label["chosen"] == "random" for label in labels]][::5].T
    trial = pruned(space, fit(archive, examples[~np.isin(examples[:, 0], held)]), df)
    factor = sharpness(trial, [articles[place] for place in held], truth)

    pruned(space, factor * fit(archive, examples), df).save(starter.FILE)
    print(f"Wrote {starter.FILE.name}: {starter.FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
