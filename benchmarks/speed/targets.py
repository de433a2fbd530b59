"""The parts of the benchmark. Each gives its figures, and a note with the details."""

import json
import subprocess
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.speed import memory as serving
from benchmarks.speed import tokenizing
from benchmarks.speed.site import ROOT, Site, analysed

WHOLE_ARTICLES = "fulltext/baomoi_2020.jsonl.gz"
LEVEL = 1.25  # a day that takes no more than this many times the third counts as level


class Figure(NamedTuple):
    work: str
    target: float  # at most
    measured: float | None
    form: str  # of both

    @property
    def verdict(self) -> str:
        if self.measured is None:
            return "not measured"
        return "met" if self.measured <= self.target else "missed"

    def __str__(self) -> str:
        measured = "" if self.measured is None else self.form.format(self.measured)
        return f"| {self.work} | {self.form.format(self.target)} | {measured} | {self.verdict} |"


class Bench(NamedTuple):
    data: Path
    scratch: Path
    keep: Path | None
    postgresql: str
    check: bool

    def empty(self) -> Site:
        site = Site(self.scratch / "empty", "")
        site.create()
        return site

    def archive(self, size: str, server: str = "") -> AbstractContextManager[Site]:
        return analysed(self.data, size, server, self.keep)

    def false_rises(self, site: Site) -> str:
        return f" {site.step('false_rises')[1]}" if self.check else ""


Measured = tuple[list[Figure], str]
MB, MS, SECONDS = "{:,.0f} MB", "{:,.0f} ms", "{:,.0f} s"


def memory(bench: Bench) -> Measured:
    idle, peak, afterwards = serving.measure(bench.empty(), bench.data / WHOLE_ARTICLES)
    return [
        Figure("Private memory of `serve`, idle", 450, sum(idle), MB),
        Figure("At its peak while it takes in `baomoi_2020`", 1200, sum(peak), MB),
        Figure("Afterwards", 550, sum(afterwards), MB),
    ], f"At the peak, the largest process held {max(peak):,} MB."


def days(bench: Bench) -> Measured:
    site = bench.empty()
    _, measured = site.step("busy_days", bench.data)
    seconds, (last, poll) = [day["all"] for day, _ in measured], measured[-1]
    note = f"Days of 10,000, in CPU seconds: {', '.join(f'{one:.0f}' for one in seconds)}. "
    note += f"The last: {_largest(last)}. Its poll: {_largest(poll)}."
    return [
        Figure("The fresh stages on day 12 of 10,000 articles, CPU", 30, seconds[-1], SECONDS),
        Figure("The same, against day 3", LEVEL, seconds[-1] / seconds[2], "{:.2f}"),
        Figure("A poll of 100 articles into that day, CPU", 2, poll["all"], "{:.1f} s"),
    ], note + bench.false_rises(site)


def analyze(bench: Bench) -> Measured:
    site, articles = bench.empty(), bench.data / WHOLE_ARTICLES
    site.command("import_articles", articles)
    run = site.command("analyze")
    wall, cpu = tokenizing.seconds(articles)
    work = "`analyze` on `baomoi_2020`, against `word_tokenize` alone"
    return [Figure(work, 0.33, run.seconds / wall, "{:.2f}")], (
        f"`analyze` took {run.seconds:.0f} s, and its main process {run.megabytes:,} MB. "
        f"`word_tokenize` took {wall:.0f} s, and {cpu:.0f} s of CPU."
    )


def pages(bench: Bench) -> Measured:
    with bench.archive("stream") as site:
        _, by_view = site.step("first_visits")
    every = [one for times in by_view.values() for one in times]
    slowest = {view: max(times) for view, times in by_view.items()}
    work = "First visit to each page that the front page links to, 95th percentile"
    return [Figure(work, 100, float(np.percentile(every, 95)), MS)], (
        f"The slowest of {len(every):,} first visits, by kind of page, in ms: {_largest(slowest)}."
    )


def common_words(bench: Bench) -> Measured:
    work = "The slowest search for very common words, on PostgreSQL at a million"
    if not bench.postgresql:
        return [Figure(work, 250, None, MS)], ""
    with bench.archive("1000000", bench.postgresql) as site:
        _, groups = site.step("requests", json.dumps(site.step("arguments")[1]), "common words")
    times = {f"`{address}`": row[0] for address, row in groups["common words"].items()}
    return [Figure(work, 250, max(times.values()), MS)], f"In ms: {_largest(times, len(times))}."


def night(bench: Bench) -> Measured:
    site = bench.empty()
    _, nights = site.step("whole_nights", bench.data)
    work = "The slowest night of 1,000 articles, when all have bodies"
    note = "; ".join(f"{wall:.0f} s, and {cpu:.0f} s of CPU" for wall, cpu in nights)
    slowest = max(wall for wall, _ in nights)
    return [Figure(work, 60, slowest, SECONDS)], f"The nights: {note}.{bench.false_rises(site)}"


def tests(bench: Bench) -> Measured:
    started = time.perf_counter()
    run = subprocess.run([ROOT / "run", "test", "-q"], capture_output=True, text=True, check=False)
    seconds = None if run.returncode else time.perf_counter() - started
    summary = "".join(run.stdout.splitlines()[-1:])
    return [Figure("`./run test`", 240, seconds, SECONDS)], f"The tests: {summary}."


PARTS: dict[str, Callable[[Bench], Measured]] = {
    part.__name__: part for part in (memory, days, analyze, pages, night, tests, common_words)
}


def _largest(amounts: dict[str, float], most: int = 7) -> str:
    names = sorted(amounts.keys() - {"all"}, key=amounts.__getitem__, reverse=True)[:most]
    return ", ".join(f"{name} {amounts[name]:.{2 if amounts[name] < 10 else 0}f}" for name in names)
