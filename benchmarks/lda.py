"""LDA by OPE beside tomotopy and gensim, every variant, and planted topics.

    python -m benchmarks.lda DATA_FOLDER

All read the same documents: `baomoi_2020` as the product's keywords, those in 5 documents to 30%.
Times are CPU seconds on one thread, without loading, compiling or scoring.
"""

import argparse
import io
import logging
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import installation

installation.start()

import numpy as np
from django.core.management import call_command
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from analytics.findings.keywords import phrases_stage
from analytics.findings.keywords import stage as keywords
from analytics.findings.names import mentions_stage, variants_stage
from analytics.findings.names import stage as names_stage
from analytics.findings.words import stage as words
from analytics.methods import rows
from analytics.methods.themes import coherence, growth, lda, ope
from analytics.methods.themes.start import first_guess
from analytics.models import DayKeywords

TOPICS = 50
TARGET = 0.27
SEEDS = range(2)
PEER_SECONDS = 20

Training = Iterator[Callable[[], np.ndarray]]  # after each round, a way to get words × topics


def npmi(documents: csr_array, weights: np.ndarray) -> float:
    return coherence.npmi(documents, coherence.leading(weights, 10)).mean()


def tomotopy_rounds(documents: csr_array) -> Training:
    import tomotopy

    model = tomotopy.LDAModel(k=TOPICS, seed=1)
    for n in range(documents.shape[0]):
        entries = slice(*documents.indptr[n : n + 2])
        text = np.repeat(documents.indices[entries], documents.data[entries].astype(int))
        model.add_doc([str(word) for word in text])

    def weights() -> np.ndarray:
        found = np.zeros((documents.shape[1], TOPICS))
        known = [int(word) for word in model.used_vocabs]
        found[known] = np.transpose([model.get_topic_word_dist(k) for k in range(TOPICS)])
        return found

    def rounds() -> Training:
        while True:
            model.train(5, workers=1)
            yield weights

    return rounds()


def gensim_rounds(documents: csr_array) -> Training:
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaModel

    logging.getLogger("gensim").setLevel(logging.ERROR)  # each pass warns that it is only one
    corpus = list(Sparse2Corpus(documents, documents_columns=False))
    names = {word: str(word) for word in range(documents.shape[1])}
    model = LdaModel(num_topics=TOPICS, id2word=names, random_state=1, eval_every=None)

    def rounds() -> Training:
        while True:
            model.update(corpus)
            yield lambda: model.get_topics().T

    return rounds()


def race(documents: csr_array) -> None:
    lda.fit(documents[:100], 2)
    started = time.process_time()
    weights = lda.fit(documents, TOPICS)
    ours = time.process_time() - started
    print(f"Trendsite: NPMI {npmi(documents, weights):.3f} in {ours:.2f} s (target {TARGET})")
    for name, peer, most in (("tomotopy", tomotopy_rounds, 0.5), ("gensim", gensim_rounds, 0.25)):
        rounds, spent, reached, best = peer(documents), 0.0, None, -1.0
        while spent < PEER_SECONDS:
            started = time.process_time()
            current = next(rounds)
            spent += time.process_time() - started
            best = max(best, npmi(documents, current()))
            reached = reached or (spent if best >= TARGET else None)
        outcome = f"reaches {TARGET} in {reached:.1f} s" if reached else f"never reaches {TARGET}"
        print(f"{name}: {outcome}; at best {best:.3f} in {spent:.0f} s", end="; ")
        print(f"we take {ours / (reached or spent):.2f} of that time (target {most})", flush=True)


def variants(documents: csr_array) -> None:
    """A tenth is held out. Mixtures come from four fifths of its words, and predict the rest."""
    random = np.random.default_rng(0)
    held_out = random.random(documents.shape[0]) < 0.1
    train, seen, unseen = documents[~held_out], documents[held_out], documents[held_out]
    unseen.data = random.binomial(seen.data.astype(int), 0.2).astype(np.float32)
    seen.data -= unseen.data
    seen.eliminate_zeros()
    unseen = unseen.tocoo()
    starts = [first_guess(train, TOPICS, seed) for seed in SEEDS]

    def report(name: str, settings: lda.Settings, starts: list[np.ndarray]) -> None:
        figures = []
        for seed, start in enumerate(starts):
            started = time.process_time()
            weights = lda.learn(start, train, settings, seed)
            spent = time.process_time() - started
            beta = lda.as_beta(weights, settings)
            theta = lda.mixtures(seen, beta, settings, seed).theta
            chances = (theta[unseen.row] * beta[unseen.col]).sum(axis=1)
            predictive = np.average(np.log(chances), weights=unseen.data)
            figures.append([npmi(documents, weights), predictive, spent])
        print(f"| {name} | {{:.3f}} | {{:.3f}} | {{:.2f}} |".format(*np.mean(figures, axis=0)))

    print("| Variant | NPMI | Held-out log probability | Seconds |")
    for learner in ("Online", "ML"):
        for variant in ope.VARIANTS:
            report(f"{learner}-{variant}", lda.Settings(variant, learner), starts)
    report("the k-means start alone", lda.Settings(batches=0), starts)
    shape = documents.shape[1], TOPICS
    report(
        "the default, from a random start",
        lda.DEFAULT,
        [random.gamma(100, 0.01, shape) for _ in SEEDS],
    )


def planted(length: int, topics: int = 20, size: int = 5000, vocabulary: int = 2000) -> None:
    random = np.random.default_rng(0)
    truth = random.dirichlet(np.full(vocabulary, 0.02), topics)
    chances = random.dirichlet(np.full(topics, 0.1), size) @ truth
    documents = csr_array(random.multinomial(length, chances).astype(np.float32))
    truth /= np.linalg.norm(truth, axis=1, keepdims=True)

    def recovered(seed: int) -> int:
        weights = lda.fit(documents, topics, seed=seed)
        cosines = truth @ weights / np.linalg.norm(weights, axis=0)
        return int((cosines[linear_sum_assignment(-cosines)] > 0.95).sum())

    found = [recovered(seed) for seed in range(3)]
    print(
        f"Of {topics} topics planted in texts of {length} words, at cosine 0.95, by seed: {found}"
    )


def read(path: Path) -> csr_array:
    call_command("import_articles", path, stdout=io.StringIO())
    for stage in (words, mentions_stage, variants_stage, names_stage, phrases_stage, keywords):
        sum(stage.run())
    texts = rows.concatenate(DayKeywords.objects.order_by("day").values_list("sequence", flat=True))
    counts = growth.word_counts(texts)
    held = np.bincount(counts.indices)
    return counts[:, np.flatnonzero((held >= 5) & (held <= 0.3 * texts.size))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    documents = read(parser.parse_args().data / "fulltext" / "baomoi_2020.jsonl.gz")
    print("{} documents, {} keywords,".format(*documents.shape), f"{documents.sum():.0f} mentions")
    with threadpool_limits(1):
        race(documents)
        variants(documents)
        planted(100)
        planted(15)


if __name__ == "__main__":
    main()
