"""Word segmentation beside `underthesea.word_tokenize`: speed on one core, and F1 on VTB.

python -m benchmarks.segmentation DATA_FOLDER
"""

import gzip
import json
import sys
import time
from collections.abc import Callable
from itertools import accumulate, chain, pairwise
from pathlib import Path

LEAST_SPEED_UP = 10
ARTICLES = 300

Segmenter = Callable[[list[str]], list[list[str]]]


def ours(texts: list[str]) -> list[list[str]]:
    from analytics.text.segmentation import segment

    return [list(chain.from_iterable(sentences)) for sentences in segment(texts)]


def ours_singly(texts: list[str]) -> list[list[str]]:
    return [ours([text])[0] for text in texts]


def library(texts: list[str]) -> list[list[str]]:
    from underthesea import word_tokenize

    return [word_tokenize(text) for text in texts]


def seconds(segmenter: Segmenter, texts: list[str]) -> float:
    started = time.process_time()
    segmenter(texts)
    return time.process_time() - started


def spans(words: list[str]) -> set[tuple[int, int]]:
    return set(pairwise(accumulate((len(word.replace(" ", "")) for word in words), initial=0)))


def f1(segmenter: Segmenter, gold: list[list[str]]) -> float:
    pairs = list(zip(gold, segmenter([" ".join(words) for words in gold]), strict=True))
    right = sum(len(spans(wanted) & spans(found)) for wanted, found in pairs)
    return 200 * right / sum(len(wanted) + len(found) for wanted, found in pairs)


def treebank(path: Path) -> list[list[str]]:
    blocks = gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")
    return [
        [line.split("\t")[1] for line in block.splitlines() if line[0].isdigit()]
        for block in blocks
    ]


def main(data: Path) -> bool:
    with gzip.open(data / "fulltext/vnexpress_tagged.jsonl.gz", "rt", encoding="utf-8") as lines:
        bodies = [json.loads(line)["body"] for line in lines]
    first, second = bodies[:ARTICLES], bodies[ARTICLES : 2 * ARTICLES]
    print(f"{'':28}{'start, s':>10}{'syllables/s':>13}{'VTB dev':>9}{'VTB test':>10}")
    results = []
    # No segmenter has seen its articles, and the first begins with empty caches.
    for name, segmenter, texts in (
        ("segment, in one call", ours, first),
        ("segment, a call an article", ours_singly, second),
        ("underthesea.word_tokenize", library, first),
    ):
        start = seconds(segmenter, ["Xin chào"])
        speed = sum(len(text.split()) for text in texts) / seconds(segmenter, texts)
        dev, test = (
            f1(segmenter, treebank(data / f"lexical/vtb_{part}.conllu.gz"))
            for part in ("dev", "test")
        )
        print(f"{name:28}{start:10.2f}{speed:13,.0f}{dev:9.2f}{test:10.2f}")
        results.append((speed, test))
    (speed, test), _, (their_speed, their_test) = results
    print(f"{speed / their_speed:.0f} times as fast (target: {LEAST_SPEED_UP}, with F1 no lower)")
    return speed >= LEAST_SPEED_UP * their_speed and test >= their_test


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
