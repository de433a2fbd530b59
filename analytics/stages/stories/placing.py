"""Gives a day's new and edited articles their stories. Other articles stay where they are."""

from datetime import date
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import sparse

from analytics.methods import reprints, story_likeness
from analytics.methods.gowstream import clustering
from analytics.methods.gowstream.settings import NEWS
from analytics.methods.gowstream.vectors import unit_vectors
from analytics.models import Story, StoryEvent, StoryLink
from analytics.models.stories import NO_ENTRIES, redirected
from analytics.stages.stories import ledger, routines, window
from analytics.stages.stories.reading import Reader
from analytics.stages.stories.window import REACH, Window
from analytics.text.routine import Kind

BATCH = 2000
# A story needs this many articles in the window to be linked, or to take in a template.
ESTABLISHED = 3
TEMPLATE_COSINE = 0.3
LINK_COSINE = 0.25
LINKS = 3


class Outcome(NamedTuple):
    stories: np.ndarray  # of the window's articles; -1, -2 and so on for stories to open
    merges: list[tuple[int, int]]
    links: list[tuple[int, int, float]]


def place(day: date, reader: Reader) -> bool:
    """Place one batch. Returns whether that finished the day."""
    seen = ledger.revision()
    stored = ledger.stored_days(day - REACH, day + REACH)
    reader.keep_only(stored.keys() - {day})
    articles = reader.day(day)
    waiting = window.waiting(articles, stored.get(day, NO_ENTRIES))
    if not len(waiting):
        return True
    batch = np.sort(waiting[:BATCH])
    around = window.load(day, batch, stored, reader)
    routines.mark(around, [articles.titles[n] for n in batch], [articles.sources[n] for n in batch])
    outcome = _decide(around)
    with ledger.writing() as found:
        if found != seen:
            return False  # An editor changed something meanwhile.
        _save(around, outcome)
    return len(waiting) <= BATCH


def _decide(around: Window) -> Outcome:
    curated = Story.objects.filter(
        curated=True,
        merged_into=None,
        last_day__gte=around.day - REACH,
        first_day__lte=around.day + REACH,
    ).values_list("id", flat=True)
    stories, kinds, arrivals = around.stories.copy(), around.entries["kind"], around.arrivals
    stories[arrivals[~np.isin(stories[arrivals], list(curated))]] = 0

    news = np.flatnonzero(kinds == Kind.NEWS)
    question = clustering.Window(
        around.texts.take(news), stories[news], around.times[news], list(combinations(curated, 2))
    )
    answer = clustering.assign(question, NEWS)
    stories = redirected(stories, dict(answer.merges))
    stories[news] = answer.labels

    vectors = unit_vectors(around.texts)
    centres = story_likeness.centres(vectors[news], stories[news], ESTABLISHED)
    # A storm's bulletin follows the storm's story, but draws nothing else into it.
    templates = np.flatnonzero((kinds == Kind.TEMPLATE) & (stories == 0))
    stories[templates] = story_likeness.nearest(vectors[templates], centres, TEMPLATE_COSINE)
    alone = np.flatnonzero(stories == 0)
    stories[alone] = min(stories.min(), 0) - 1 - np.arange(len(alone))

    _rate(around, stories, news, vectors)
    touched = np.concatenate([stories[arrivals], around.stories[arrivals]])
    _fold_reprints(around, stories, np.flatnonzero(np.isin(stories, touched)))
    grown = stories[np.intersect1d(arrivals, news)]
    return Outcome(stories, answer.merges, story_likeness.kin(centres, grown, LINK_COSINE, LINKS))


def _rate(around: Window, stories: np.ndarray, news: np.ndarray, vectors: sparse.csr_array) -> None:
    """Rate the day's articles against what was out by its end, so that later days change nothing."""
    known = news[around.offsets[news] <= 0]
    own = np.flatnonzero(around.offsets[known] == 0)
    rated = story_likeness.centrality(vectors[known], stories[known], own)
    around.entries["centrality"][known[own]] = rated


def _fold_reprints(around: Window, stories: np.ndarray, places: np.ndarray) -> None:
    ids, reprint_of = around.entries["id"], around.entries["reprint_of"]
    firsts = places[
        reprints.originals(around.openings.take(places), stories[places], around.times[places])
    ]
    # What seems the first here may itself copy an article from before the window.
    earlier = np.where(np.isin(reprint_of[firsts], ids), 0, reprint_of[firsts])
    earlier[np.isin(firsts, around.arrivals)] = 0
    original = np.where(earlier != 0, earlier, ids[firsts])
    reprint_of[places] = np.where(original == ids[places], 0, original)


def _save(around: Window, outcome: Outcome) -> None:
    day, arrivals = around.day, around.arrivals
    labels = np.unique(outcome.stories[outcome.stories < 0])[::-1].tolist()
    opened = ledger.open_stories(day, len(labels))
    ids = {label: story.id for label, story in zip(labels, opened, strict=True)}
    joined = redirected(outcome.stories[arrivals], ids)

    for absorbed, survivor in outcome.merges:
        ledger.merge(ledger.current(absorbed), ledger.current(survivor), on=day)
    StoryEvent.objects.bulk_create(
        StoryEvent(kind=StoryEvent.Kind.MERGE, story_id=survivor, other_id=absorbed, day=day)
        for absorbed, survivor in outcome.merges
    )
    left = redirected(around.stories[arrivals], dict(outcome.merges))
    moved = left != joined
    around.entries["story"][arrivals[moved]] = joined[moved]
    for changed, entries in around.changed_days().items():
        ledger.save_day(changed, entries)
    ledger.reach(set(joined.tolist()) - set(ids.values()), day)
    edited = moved & (left != 0)
    for story, heir in ledger.heirs(left[edited], joined[edited]).items():
        ledger.settle(story, heir)

    strengths = {
        tuple(sorted([ids.get(story, story), ids.get(other, other)])): strength
        for story, other, strength in outcome.links
    }
    StoryLink.objects.bulk_create(
        [StoryLink(lower_id=a, higher_id=b, strength=value) for (a, b), value in strengths.items()],
        update_conflicts=True,
        unique_fields=["lower", "higher"],
        update_fields=["strength"],
    )
