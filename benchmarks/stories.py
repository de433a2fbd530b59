"""The news default on Vietnamese articles whose stories are known, beside simpler methods.

python -m benchmarks.stories DATA_FOLDER [--seeds N] [--targets-only]

The articles are undated. Each seed shuffles them anew, and they arrive in 16 batches.
"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer

from analytics.methods.agreement import bcubed_f1
from analytics.methods.gowstream.features import segment_articles
from analytics.methods.gowstream.settings import NEWS, PUBLISHED, SHORT_TEXTS, Settings
from analytics.methods.gowstream.stream import cluster_news
from analytics.methods.gowstream.texts import Texts
from analytics.text.segmentation import segment
from benchmarks.short_texts import options, read_lines

# By data set, and whether the body is read.
TARGETS = {
    ("vims", True): 0.96,
    ("abmusu", True): 0.83,
    ("vims", False): 0.92,
    ("abmusu", False): 0.80,
}
COMPARED = {
    "GOW-Stream as published": PUBLISHED,
    "the short-text setting": SHORT_TEXTS,
    "with a mixture that is not strict": replace(NEWS, least_shared=0, strictness=0),
    "without subgraphs": replace(NEWS, max_edges=0),
    "without relinking": replace(NEWS, relink_within=None),
}
OFFLINE_THRESHOLDS = [0.125, 0.15, 0.175, 0.2, 0.225, 0.25]
Article = tuple[str, str, str]


def load(data: Path, name: str, with_body: bool) -> tuple[list[Article], np.ndarray]:
    rows = read_lines(data / "stories" / f"{name}.jsonl.gz")
    articles = []
    for row in rows:
        lead, body = row.get("description", ""), row["body"]
        if not with_body:
            lead, body = lead or body.strip().partition("\n")[0], ""
        articles.append((row["title"], lead, body))
    return articles, np.unique([row["story"] for row in rows], return_inverse=True)[1]


def streamed(texts: Texts, settings: Settings, seed: int) -> np.ndarray:
    order = np.random.default_rng(seed).permutation(texts.size)
    found = cluster_news(texts.take(order), np.full(texts.size, np.nan), settings, seed)
    return found[np.argsort(order)]


def offline(articles: list[Article], truth: np.ndarray) -> float:
    """Average linkage of all articles at once, on tf-idf of words, at its best threshold."""
    openings = [
        f"{title}\n{lead}\n{' '.join(body.split()[:200])}" for title, lead, body in articles
    ]
    words = [[word.lower() for sentence in text for word in sentence] for text in segment(openings)]
    vectors = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(words)
    distances = 1 - (vectors @ vectors.T).toarray()
    link = partial(AgglomerativeClustering, None, metric="precomputed", linkage="average")
    runs = [
        link(distance_threshold=1 - least).fit_predict(distances) for least in OFFLINE_THRESHOLDS
    ]
    return max(bcubed_f1(truth, found) for found in runs)


def show(label: str, figures: list[float]) -> None:
    print(f"{label:34}" + "".join(f"{figure:14.3f}" for figure in figures), flush=True)


def main() -> bool:
    chosen = options(__doc__)
    sets = [load(chosen.data, name, with_body) for name, with_body in TARGETS]
    described = [segment_articles(articles) for articles, _ in sets]
    truths = [truth for _, truth in sets]

    def runs_of(settings: Settings) -> list[list[np.ndarray]]:
        return [
            [streamed(texts, settings, seed) for seed in range(chosen.seeds)] for texts in described
        ]

    def f1(runs: list[list[np.ndarray]]) -> list[float]:
        means = []
        for truth, seeds in zip(truths, runs, strict=True):
            means.append(float(np.mean([bcubed_f1(truth, found) for found in seeds])))
        return means

    columns = [name if with_body else f"{name}, lead" for name, with_body in TARGETS]
    print(f"{'B-cubed F1':34}" + "".join(f"{column:>14}" for column in columns))
    show("target", list(TARGETS.values()))
    runs = runs_of(NEWS)
    show("default", f1(runs))
    show("offline average linkage", [offline(*labelled) for labelled in sets])
    if not chosen.targets_only:
        for label, settings in COMPARED.items():
            show(label, f1(runs_of(settings)))
    return all(got >= target for got, target in zip(f1(runs), TARGETS.values(), strict=True))


if __name__ == "__main__":
    sys.exit(not main())
