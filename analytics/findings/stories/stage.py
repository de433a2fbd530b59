"""The stories stage: gives each new or edited article a story, one day at a time."""

from collections.abc import Iterator

from analytics.pipeline import stale

STAGE = "stories"


def backlog() -> int:
    return stale.count(STAGE)


def run() -> Iterator[int]:
    # These bring in numba and SciPy, which `backlog` and the editors' forms do without.
    from analytics.findings.stories import placing, redating
    from analytics.findings.stories.reading import Reader

    reader = Reader()
    for marked in stale.days(STAGE):
        # A re-dated article is placed on its new day first, so that its story can follow it.
        for day in [marked.day, *redating.destinations(marked.day)]:
            while not placing.place(day, reader):
                yield 0
        redating.release(marked)
        yield 1
