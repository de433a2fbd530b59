"""GOW-Stream on four streams of short texts, beside MStream and river's TextClust.

python -m benchmarks.short_texts DATA_FOLDER [--seeds N] [--targets-only]
"""

import argparse
import gzip
import json
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from analytics.methods.agreement import bcubed_f1, nmi
from analytics.methods.gowstream.features import tokenised_texts
from analytics.methods.gowstream.settings import MSTREAM, MSTREAM_F, PUBLISHED, SHORT_TEXTS
from analytics.methods.gowstream.stream import cluster_in_order, equal_batches

LEAST_NMI = 0.90
PUBLISHED_BATCH_NMI = {"news": 0.929, "news-t": 0.896, "tweets": 0.874, "tweets-t": 0.905}
LEAST_SPEED_UP = 20
COMPARED = {
    "MStream": MSTREAM,
    "MStreamF": MSTREAM_F,
    "GOW-Stream as published": PUBLISHED,
    "without subgraphs": replace(SHORT_TEXTS, max_edges=0),
    "with up to three edges": replace(SHORT_TEXTS, max_edges=3),
    "with an even prior": replace(SHORT_TEXTS, spread=False),
    "without fading": replace(SHORT_TEXTS, fading=1),
    "without merging": replace(SHORT_TEXTS, linkage=None),
    "without revisiting": replace(SHORT_TEXTS, revisit=False),
}


def read_lines(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--targets-only", action="store_true", help="skip the other settings")
    return parser.parse_args()


def scores(truth: np.ndarray, found: np.ndarray) -> tuple[float, float, float]:
    batches = equal_batches(len(truth))
    in_batch = [nmi(truth[batches == n], found[batches == n]) for n in np.unique(batches)]
    return nmi(truth, found), float(np.mean(in_batch)), bcubed_f1(truth, found)


def text_clust_seconds(titles: list[str]) -> float:
    """Learning alone: asking it for each text's label would cost it more."""
    from river.cluster import TextClust

    model = TextClust(real_time_fading=False, auto_r=True, fading_factor=1e-5, tgap=1000)
    bags = [Counter(title.split()) for title in titles]
    started = time.process_time()
    for bag in bags:
        model.learn_one(bag)
    return time.process_time() - started


def main() -> bool:
    chosen = options(__doc__)
    streams = {}
    for name in PUBLISHED_BATCH_NMI:
        rows = read_lines(chosen.data / "short_texts" / f"{name}.jsonl.gz")
        streams[name] = [row["title"] for row in rows], np.array([row["story"] for row in rows])

    print("Whole-stream NMI / mean batch NMI / B-cubed F1")
    print(f"{'':26}" + "".join(f"{name:22}" for name in streams))
    met = True
    for label, settings in {
        "default": SHORT_TEXTS,
        **({} if chosen.targets_only else COMPARED),
    }.items():
        print(f"{label:26}", end="")
        for name, (titles, truth) in streams.items():
            texts = tokenised_texts(titles)
            runs = [cluster_in_order(texts, settings, seed) for seed in range(chosen.seeds)]
            whole, batch, f1 = np.mean([scores(truth, found) for found in runs], axis=0)
            print(f"{whole:.3f} / {batch:.3f} / {f1:.3f} ", end="", flush=True)
            if label == "default":
                met &= whole >= LEAST_NMI and batch >= PUBLISHED_BATCH_NMI[name]
        print()

    titles = streams["news"][0]
    started = time.process_time()
    for seed in range(chosen.seeds):
        cluster_in_order(tokenised_texts(titles), SHORT_TEXTS, seed)
    ours, theirs = (time.process_time() - started) / chosen.seeds, text_clust_seconds(titles)
    print(f"News, from strings to labels: {ours:.2f} s of CPU; river's TextClust: {theirs:.1f} s")
    print(f"{theirs / ours:.0f} times as fast (target: {LEAST_SPEED_UP})")
    return met and theirs >= LEAST_SPEED_UP * ours


if __name__ == "__main__":
    sys.exit(not main())
