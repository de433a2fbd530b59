"""Recall at 100 on CiteULike, with a fifth of each user's saves held out.

python -m benchmarks.for_you DATA_FOLDER [--topics K] [--seed N] [--tuning-users]
"""

import argparse
import gzip
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from analytics.methods import ctmp, recommending, rows
from analytics.methods.themes import lda

TARGETS = {"CTMP alone": 0.30, "The ranking that ships": 0.42}
TOP = 100
TUNING_STEP = 10  # every tenth user served to choose the settings, and is not reported
USERS_AT_ONCE = 250
FEW_SAVES = 3

Ranking = Callable[[csr_array], np.ndarray]


def read(path: Path) -> csr_array:
    """Each line is a count, then ids."""
    with gzip.open(path, "rt") as lines:
        ids = rows.from_lists([list(map(int, line.split()[1:])) for line in lines])
    return csr_array((np.ones(len(ids.values), np.float32), ids.values, ids.offsets))


def shuffled_places(saves: csr_array, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """For each save, its place in a random order of its user's, and how many that user has."""
    random, counts = np.random.default_rng(seed), np.diff(saves.indptr)
    return np.concatenate([random.permutation(n) for n in counts]), np.repeat(counts, counts)


def part(saves: csr_array, kept: np.ndarray) -> csr_array:
    found = csr_array((saves.data * kept, saves.indices, saves.indptr), saves.shape, copy=True)
    found.eliminate_zeros()
    return found


def recall(rank: Ranking, given: csr_array, known: csr_array, held_out: csr_array) -> float:
    """The mean over users, who are ranked by `given`. No `known` save takes up a place."""
    recalls = []
    for start in range(0, given.shape[0], USERS_AT_ONCE):
        users = slice(start, start + USERS_AT_ONCE)
        scores = np.where(known[users].toarray(), -np.inf, rank(given[users]))
        best = np.argpartition(-scores, TOP, axis=1)[:, :TOP]
        wanted = held_out[users].toarray()
        recalls.append(np.take_along_axis(wanted, best, axis=1).sum(1) / wanted.sum(1))
    return float(np.concatenate(recalls).mean())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--topics", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tuning-users", action="store_true", help="score those instead")
    options = parser.parse_args()
    saves = read(options.data / "citeulike" / "users.txt.gz")
    documents = read(options.data / "citeulike" / "item_tags.txt.gz")
    places, counts = shuffled_places(saves, options.seed)
    is_held_out = places >= counts - np.rint(counts / 5)
    known, held_out = part(saves, ~is_held_out), part(saves, is_held_out)

    beta = lda.as_beta(lda.fit(documents, options.topics, seed=options.seed))
    started = time.process_time()
    mu = ctmp.fit(known, documents, beta, seed=options.seed)
    print(f"CTMP on {known.nnz:,} saves: {time.process_time() - started:.1f} s of CPU")
    theta, vectors = lda.mixtures(documents, beta).theta, recommending.tfidf(documents)
    cosine, popularity = recommending.unit(vectors), known.sum(0)
    rankings: dict[str, Ranking] = {
        "Popularity": lambda _: popularity,
        "Content alone, plain TF-IDF cosine": lambda mine: (mine @ cosine @ cosine.T).toarray(),
        "Content alone, as it ships": lambda mine: recommending.likeness(mine, vectors),
        "CTMP alone": lambda mine: recommending.rates(mine, mu),
        "The ranking that ships": lambda mine: recommending.scores(mine, vectors, mu),
    }
    is_tuning = np.arange(saves.shape[0]) % TUNING_STEP == 0
    users = np.flatnonzero(is_tuning == options.tuning_users)
    few = part(saves, places < FEW_SAVES)[users]
    known, held_out = known[users], held_out[users]

    print(f"Recall at {TOP} over {len(users):,} users")
    missed = False
    for name, rank in rankings.items():
        found = recall(rank, known, known, held_out)
        missed |= found < TARGETS.get(name, 0)
        print(f"{name:48}{found:.3f}" + (f"  target {TARGETS[name]}" if name in TARGETS else ""))
    for name, given in {"all saves": known, f"{FEW_SAVES} saves": few}.items():
        alone = recall(
            lambda mine: recommending.scores(mine, vectors, theta), given, known, held_out
        )
        print(f"{'The same with no other user, from ' + name:48}{alone:.3f}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
