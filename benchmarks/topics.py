"""The topic tree against Báo Mới's categories, and the Iran war on the stream.

python -m benchmarks.topics DATA_FOLDER [--only slices|stream]

Each part imports and analyses its articles in a new installation.
"""

import argparse
import io
import time
import warnings
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from django.core.management import call_command
from scipy.sparse import csr_array
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from analytics.methods import rows
from analytics.methods.agreement import nmi
from analytics.methods.topic_tree import belonging, leaves, vectors
from benchmarks import installation, published_topic_tree

SLICE, LEAVES, SEEDS = 500, 13, 3
TARGET_NMI = 0.5
WAR_BEGINS, MARCH_ENDS = date(2026, 2, 28), date(2026, 3, 31)

Place = Callable[[csr_array], np.ndarray]  # a fitted model: gives articles their leaves
Method = Callable[[list[csr_array], int], Iterator[Place]]


def shipped(slices: list[csr_array], seed: int, online: bool = True) -> Iterator[Place]:
    tree = leaves.NO_LEAVES
    for articles in slices:
        tree = leaves.grow(articles, tree if online else leaves.NO_LEAVES, LEAVES, seed)
        yield partial(belonging.place, tree)


def as_published(slices: list[csr_array], seed: int) -> Iterator[Place]:
    root = None
    for articles in slices:
        root = published_topic_tree.grow(articles, root, LEAVES, seed)
        yield partial(published_topic_tree.place, root)


def flat(slices: list[csr_array], seed: int) -> Iterator[Place]:
    for articles in slices:
        columns, (own,) = vectors.narrow(articles)
        model = NMF(LEAVES, init="nndsvda", random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.fit(own)
        yield partial(_place_flat, model, columns)


def _place_flat(model: NMF, columns: np.ndarray, articles: csr_array) -> np.ndarray:
    used, (own,) = vectors.narrow(articles)
    _, here, there = np.intersect1d(used, columns, return_indices=True)
    ones = np.ones(len(here), np.float32)
    aligned = own @ csr_array((ones, (here, there)), shape=(len(used), len(columns)))
    return model.transform(aligned).argmax(axis=1)


METHODS: dict[str, Method] = {
    "Trendsite": shipped,
    "Trendsite, refitted on each slice": partial(shipped, online=False),
    "The tree as published": as_published,
    "Flat NMF, refitted on each slice": flat,
}


def score(method: Method, slices: list[csr_array], truths: list[np.ndarray], seed: int) -> list:
    started = time.process_time()
    models = list(method(slices, seed))
    seconds = time.process_time() - started
    own = [place(articles) for place, articles in zip(models, slices, strict=True)]
    ahead = [place(articles) for place, articles in zip(models, slices[1:], strict=False)]
    pairs = [(truths, own), (truths[1:], ahead), (own[1:], ahead)]
    return [*(np.mean(list(map(nmi, *pair))) for pair in pairs), seconds]


def compare_on_slices() -> None:
    from analytics.findings.topics.fitting import home_places
    from analytics.models import DayKeywords
    from crawler.models import Article

    days = DayKeywords.objects.order_by("day").values_list("articles", "held", "counts")
    listed, held_by_day, counts_by_day = zip(*days, strict=True)
    ids, held = np.concatenate(listed)["id"], rows.concatenate(held_by_day)
    counts = held._replace(values=np.concatenate(counts_by_day))
    found = Article.objects.order_by("published", "id").values_list("id", "section__name")
    in_time, categories = map(np.array, zip(*found, strict=True))
    order = np.argsort(ids)[np.searchsorted(np.sort(ids), in_time)]

    def weighed(part: np.ndarray) -> csr_array:
        return vectors.weigh(held.take(part), counts.take(part).values, home_places())

    # The remainder joins the last slice: NMI flatters a small one.
    cuts = np.arange(SLICE, len(order) - SLICE + 1, SLICE)
    slices, truths = [weighed(part) for part in np.split(order, cuts)], np.split(categories, cuts)
    print(f"{len(order)} articles, {len(slices)} slices, {LEAVES} leaves, mean of {SEEDS} seeds")
    print(f"{'':36}{'NMI':>8}{'Next':>8}{'Smooth':>8}{'CPU s':>8}   (target NMI {TARGET_NMI})")
    for name, method in METHODS.items():
        means = np.mean([score(method, slices, truths, seed) for seed in range(SEEDS)], axis=0)
        print(f"{name:36}" + "".join(f"{mean:8.3f}" for mean in means), flush=True)
    everything = weighed(order)
    print("One model for the whole file, NMI over all of it:")
    for name, method, fed in [
        ("Trendsite, its last slice's tree", shipped, slices),
        ("Trendsite, fitted at once", shipped, [everything]),
        ("Flat NMF, fitted at once", flat, [everything]),
    ]:
        last = [list(method(fed, seed))[-1] for seed in range(SEEDS)]
        print(f"{name:36}{np.mean([nmi(categories, place(everything)) for place in last]):8.3f}")


def follow_the_war() -> None:
    from analytics.findings.topics.queries import each_week
    from analytics.store.scope import Scope

    print("Week        Rank  Id  Articles  The largest leaf with Iran among its first keywords")
    ids = set()
    for week in each_week(Scope.of_days(WAR_BEGINS, MARCH_ENDS)):
        ranked = enumerate(week.leaves(), start=1)
        rank, war = next((rank, t) for rank, t in ranked if "Iran" in t.keywords[:3])
        print(f"{week.scope.first_day} {rank:5} {war.id:3} {war.articles:9}  {war.label}")
        ids.add(war.id)
    print(f"Ids: {len(ids)} (target 1)")


def time_the_stage() -> None:
    from analytics.findings.topics import stage as topics
    from analytics.models import WeekTopics

    started = time.process_time()
    sum(topics.run())
    print(f"The stage, {WeekTopics.objects.count()} weeks: {time.process_time() - started:.1f} s")
    week = WeekTopics.objects.order_by("-week")[1].week
    WeekTopics.objects.filter(week__gte=week).delete()
    for days, label in [(0, "A whole week"), (7, "The last week")]:
        topics.STAGE.outdate([date.fromordinal(week.toordinal() + days)])
        started = time.process_time()
        sum(topics.run())
        print(f"{label} again: {time.process_time() - started:.2f} s")


def measure(files: list[Path], judge: Callable[[], None]) -> None:
    installation.start()
    from analytics.pipeline import runner

    call_command("import_articles", *files, stdout=io.StringIO())
    runner.run_fresh()
    time_the_stage()
    judge()


PARTS = {
    "slices": ("fulltext/baomoi_2020.jsonl.gz", compare_on_slices),
    "stream": ("stream/*.jsonl.gz", follow_the_war),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=PARTS)
    options = parser.parse_args()
    for name in [options.only] if options.only else PARTS:
        pattern, judge = PARTS[name]
        files = sorted(options.data.glob(pattern))
        process = get_context("spawn").Process(target=measure, args=(files, judge))
        process.start()
        process.join()


if __name__ == "__main__":
    main()
