"""The time that `underthesea.word_tokenize` alone needs, which `analyze` is held against."""

import time
from pathlib import Path

from benchmarks.speed import corpus

ONE_IN = 20  # articles that are read


def seconds(path: Path) -> tuple[float, float]:
    """Wall and CPU seconds for all the text, from an even sample. On idle cores they agree."""
    from underthesea import word_tokenize

    texts = ["\n".join(one.get(part) or "" for part in corpus.PARTS) for one in corpus.read(path)]
    word_tokenize("Xin chào")
    wall, cpu = time.perf_counter(), time.process_time()
    for text in texts[::ONE_IN]:
        word_tokenize(text)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    scale = sum(map(len, texts)) / sum(map(len, texts[::ONE_IN]))
    return wall * scale, cpu * scale
