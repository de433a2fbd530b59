"""Trains the starter model of the default categories, and writes it into the package.

python -m benchmarks.starter.train DATA_FOLDER

labels.tsv holds model-labelled articles of the stream and of Báo Mới: some drawn at random, and
some that an earlier model found doubtful.
It learns nothing from vietnamnet_2022, or from the articles and days in DATA_FOLDER/labels.
"""

import argparse
import csv
import gzip
import json
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack, vstack
from scipy.special import log_softmax, softmax

from analytics.methods.categories import maxent, starter
from analytics.methods.categories.features import IDF_POWER, SLOTS, Space, count, segmented
from benchmarks import installation

installation.start()

from crawler.defaults import CATEGORIES
from crawler.sections import category_for

# Opinion is a form of writing, which a title's words do not show.
NAMES = [default.name for default in CATEGORIES if default.english_name != "Opinion"]
NONE = -1
OPENING = 500  # characters of a body
CANDIDATES, FEATURES = 100_000, 50_000
MOST_OF_A_CATEGORY = {"stream": 1000, "baomoi": 2000, "vntc": 1000}
OWN_REPEATS = 3
SET_MARK = 0.5
FIRST_SHARPNESS, SMOOTHING, BAYES_WEIGHT = 3, 0.02, 0.5


class Examples(NamedTuple):
    vectors: csr_array
    classes: np.ndarray

    def take(self, places):
        return Examples(self.vectors[places], self.classes[places])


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


def classes_of(sections):
    """Maps sections onto the default categories as an import does."""
    found = {section: category_for(section or "") for section in set(sections)}
    places = {s: NAMES.index(c.name) for s, c in found.items() if c and c.name in NAMES}
    return np.array([places.get(section, NONE) for section in sections])


def unjudged_stream(data):
    judged = read(*sorted(data.glob("labels/*.jsonl.gz")))
    urls = set(re.findall(r'https?://[^"]+', json.dumps(judged, ensure_ascii=False)))
    days = {each["day"] for each in read(data / "labels/days.jsonl.gz")}
    stream = read(*sorted(data.glob("stream/*.jsonl.gz")))
    return [a for a in stream if a["url"] not in urls and a.get("published", "")[:10] not in days]


def commonest(counts):
    df = sum(np.bincount(each.slots.values, minlength=SLOTS) for each in counts)
    slots = np.sort(np.argsort(-df, kind="stable")[:CANDIDATES])
    texts = sum(each.slots.size for each in counts)
    idf = (1 + np.log(texts / np.append(df[slots], 1))) ** IDF_POWER
    return Space(slots.astype(np.int32), idf.astype(np.float32)), df[slots]


def balanced(examples, most):
    order = np.random.default_rng(0).permutation(len(examples.classes))
    each = [order[examples.classes[order] == which][:most] for which in range(len(NAMES))]
    return examples.take(np.concatenate(each))


def maximum_entropy(own, others):
    """A feature marks each other set, so that its mix of categories stays out of the words."""
    sets = [own] * OWN_REPEATS + others
    marks = np.eye(len(sets), dtype=np.float32)[:, OWN_REPEATS:] * SET_MARK
    marks = marks.repeat([len(each.classes) for each in sets], axis=0)
    vectors = hstack([vstack([each.vectors for each in sets]), csr_array(marks)], format="csr")
    weights = maxent.fit(vectors, np.concatenate([each.classes for each in sets]), len(NAMES))
    return weights[: own.vectors.shape[1]]


def fit(own, others, archive):
    """Learns from the labelled, then adds naive Bayes on what that says of the whole archive."""
    first = (maxent.fit(*own, len(NAMES)) + maximum_entropy(own, others)) / 2
    totals = archive.T @ softmax(FIRST_SHARPNESS * (archive @ first), axis=1)
    bayes = np.log(totals / totals.sum(axis=0) * totals.sum() / len(NAMES) + SMOOTHING)
    weights = first + BAYES_WEIGHT * bayes
    return weights - weights.mean(axis=1, keepdims=True)


def pruned(space, weights, df):
    kept = np.sort(np.argsort(-weights.std(axis=1) * np.sqrt(df), kind="stable")[:FEATURES])
    small = Space(space.slots[kept], space.idf[np.append(kept, -1)])
    return starter.Starter(NAMES, small, weights[kept])


def sharpness(model, articles, truth):
    """The factor that makes held-out articles likeliest. Prints how the model does on them."""
    scores = model.space.vectors(counts_of(articles)) @ model.weights
    factor = max(
        np.geomspace(0.25, 4, 41),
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
    articles = {
        "stream": unjudged_stream(data),
        "baomoi": read(data / "fulltext/baomoi_2020.jsonl.gz"),
        "vntc": read(data / "categories/vntc_train.jsonl.gz"),
    }
    counts = {name: counts_of(each) for name, each in articles.items()}
    space, df = commonest([counts["stream"], counts["baomoi"]])
    sets = {
        name: Examples(space.vectors(counts[name]), classes_of([a.get("category") for a in each]))
        for name, each in articles.items()
    }
    others = [balanced(sets[name], most) for name, most in MOST_OF_A_CATEGORY.items()]
    archive = vstack([sets["stream"].vectors, sets["baomoi"].vectors], format="csr")

    with Path(__file__).with_name("labels.tsv").open(encoding="utf-8") as file:
        labels = list(csv.DictReader(file, delimiter="\t"))
    archived = articles["stream"] + articles["baomoi"]
    place_of = {each["url"]: place for place, each in enumerate(archived)}
    places = np.array([place_of[label["url"]] for label in labels])
    own = Examples(archive[places], classes_of([x["category"] for x in labels]))
    held = np.flatnonzero([label["chosen"] == "random" for label in labels])[::2]
    rest = own.take(np.setdiff1d(np.arange(len(labels)), held))
    trial = pruned(space, fit(rest, others, archive), df)
    factor = sharpness(trial, [archived[p] for p in places[held]], own.classes[held])

    pruned(space, factor * fit(own, others, archive), df).save(starter.FILE)
    print(f"Wrote {starter.FILE.name}: {starter.FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
