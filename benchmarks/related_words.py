"""Word vectors beside those of Võ (2021): ViSim-400, the cost of learning, and of a look-up.

python -m benchmarks.related_words DATA_FOLDER [FILES WITHIN IT, such as "stream/*.jsonl.gz"]
"""

import csv
import io
import sys
import time
from pathlib import Path

import numpy as np
from django.core.management import call_command
from scipy.stats import spearmanr

from benchmarks import installation

installation.start()

from analytics.findings.keywords import phrases_stage, postings_stage
from analytics.findings.keywords import stage as keywords
from analytics.findings.keywords.queries import find_keyword
from analytics.findings.names import mentions_stage, variants_stage
from analytics.findings.names import stage as names_stage
from analytics.findings.related import stage as related
from analytics.findings.related.models import WordVectors
from analytics.findings.related.queries import MEASURES, related_words
from analytics.findings.words import stage as words
from analytics.methods import rows
from analytics.methods.word_vectors import skipgram
from analytics.methods.word_vectors.neighbours import Space
from analytics.methods.word_vectors.settings import PUBLISHED
from analytics.models import DayKeywords

LOOK_UP_MS = 5
LOOK_UPS = 300


def learn(*paths: Path) -> WordVectors:
    call_command("import_articles", *map(str, paths), stdout=io.StringIO())
    for stage in (
        words,
        mentions_stage,
        variants_stage,
        names_stage,
        phrases_stage,
        keywords,
        postings_stage,
    ):
        sum(stage.run())
    started = time.process_time()
    before = WordVectors.objects.filter(category=None).first()
    sum(related.run())
    seconds = time.process_time() - started
    overall = WordVectors.objects.get(category=None)
    print(
        f"{overall.article_count - (before.article_count if before else 0):,} new articles, "
        f"{WordVectors.objects.count()} models, {overall.keyword_count:,} keywords: {seconds:.1f} s"
    )
    return overall


def visim(space: Space, path: Path) -> float:
    """Spearman's correlation with the raters, over the pairs of which both words have a vector."""
    rated, found = [], []
    with path.open(encoding="utf-8") as lines:
        for pair in csv.DictReader(lines, delimiter="\t"):
            both = [find_keyword(pair[word].replace("_", " ")) for word in ("Word1", "Word2")]
            one, other = (space.row_of(keyword.pk) if keyword else None for keyword in both)
            if one is not None and other is not None:
                rated.append(float(pair["Sim1"]))
                found.append(space.scores(one, "cosine")[other])
    correlation = spearmanr(rated, found).statistic
    print(f"  ViSim-400: {correlation:.3f} on {len(rated)} pairs")
    return correlation


def slowest_look_up(keyword_ids: np.ndarray) -> float:
    slowest = 0.0
    for measure in MEASURES:
        times = []
        for keyword in np.random.default_rng(0).choice(keyword_ids, LOOK_UPS).tolist():
            started = time.process_time()
            related_words(keyword, 10, measure)
            times.append(1000 * (time.process_time() - started))
        median, high = np.percentile(times, [50, 95])
        print(f"  look-up by {measure}: {median:.2f} ms, 95th percentile {high:.2f} ms")
        slowest = max(slowest, high)
    return slowest


def main(data: Path, pattern: str = "fulltext/baomoi_2020.jsonl.gz") -> bool:
    print("Default settings (CPU time throughout)")
    model = learn(*sorted(data.glob(pattern))).unpacked()
    ours = visim(Space(model), data / "lexical/visim400.tsv")
    slowest = slowest_look_up(model.keywords)

    texts = rows.concatenate(list(DayKeywords.objects.values_list("sequence", flat=True)))
    started = time.process_time()
    model = skipgram.update(skipgram.empty(PUBLISHED), texts, PUBLISHED, seed=0)
    print(f"Võ's settings, the model of all news only: {time.process_time() - started:.1f} s")
    theirs = visim(Space(model), data / "lexical/visim400.tsv")

    print("One more night, with the default settings")
    print(f"  stability: {learn(data / 'fulltext/vnexpress_tagged.jsonl.gz').stability:.0%}")
    return ours >= theirs and slowest < LOOK_UP_MS


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]), *sys.argv[2:]))
