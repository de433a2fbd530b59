"""Gives a day's new and edited articles their stories."""

from datetime import date

import numpy as np
from scipy import sparse

from analytics.findings.stories import changes, routines, window
from analytics.findings.stories.reading import Reader
from analytics.findings.stories.saving import Outcome, save
from analytics.findings.stories.window import REACH, Window
from analytics.methods import reprints, story_likeness
from analytics.methods.centrality import centrality
from analytics.methods.gowstream import clustering
from analytics.methods.gowstream.settings import NEWS
from analytics.methods.gowstream.vectors import vectors_of
from analytics.models import Story
from analytics.models.stories import HINDSIGHT_DAYS, NO_ENTRIES, redirected
from analytics.text.routine import Kind

BATCH = 2000
# A story needs this many articles in the window to be linked, or to take in a template.
ESTABLISHED = 3
TEMPLATE_COSINE = 0.3
LINK_COSINE = 0.25
LINKS = 3


def place(day: date, reader: Reader) -> bool:
    """Place one batch. Returns whether that finished the day."""
    seen = changes.revision()
    stored = window.nearest_days(day)
    reader.keep_only(stored.keys() - {day})
    articles = reader.day(day)
    waiting = window.waiting(articles, stored.get(day, NO_ENTRIES))
    if not len(waiting):
        return True
    batch = np.sort(waiting[:BATCH])
    around = window.load(day, batch, stored, reader)
    routines.mark(around, [articles.titles[n] for n in batch])
    outcome = _decide(around)
    with changes.writing() as found:
        if found != seen:
            return False  # An editor changed something meanwhile.
        save(around, outcome)
    return len(waiting) <= BATCH


def _decide(around: Window) -> Outcome:
    kinds, arrivals = around.entries["kind"], around.arrivals
    news = np.flatnonzero(kinds == Kind.NEWS)
    stories, merges = _cluster(around, news)
    vectors = vectors_of(around.features)

    centres = story_likeness.centres(vectors[news], stories[news], ESTABLISHED)
    # A storm's bulletin follows the storm's story, but draws nothing else into it.
    templates = np.flatnonzero((kinds == Kind.TEMPLATE) & (stories == 0))
    stories[templates] = story_likeness.nearest(vectors[templates], centres, TEMPLATE_COSINE)
    _open_for_each(stories, np.flatnonzero(stories == 0))

    changed = np.union1d(arrivals, np.flatnonzero(stories != around.stories))
    touched = np.flatnonzero(np.isin(stories, [stories[changed], around.stories[changed]]))
    _rate(around, stories, news, touched)
    _fold_reprints(around, stories, touched)
    grown = stories[np.intersect1d(arrivals, news)]
    links = story_likeness.kin(centres, grown, LINK_COSINE, LINKS)
    return Outcome(stories, merges, links, _pieces(around, stories, vectors))


def _cluster(around: Window, news: np.ndarray) -> tuple[np.ndarray, list[tuple[int, int]]]:
    """Every article's story, and the merges. Arriving digests and templates are left at 0."""
    shaped = Story.objects.filter(
        curated=True,
        merged_into=None,
        last_day__gte=around.day - REACH,
        first_day__lte=around.day + REACH,
    )
    curated = list(shaped.values_list("id", flat=True))
    stories, arrivals = around.stories.copy(), around.arrivals
    stories[arrivals[~np.isin(stories[arrivals], curated)]] = 0
    # Titles alone are no ground for undoing what whole articles decided.
    settled = [*curated, *np.unique(stories[around.expired & (stories != 0)]).tolist()]
    question = clustering.Window(
        texts=around.features.take(news),
        labels=stories[news],
        times=around.times[news],
        curated=settled,
        outlets=around.sources[news],
    )
    stories[news], merges = clustering.assign(question, NEWS)
    return redirected(stories, dict(merges)), merges


def _open_for_each(stories: np.ndarray, places: np.ndarray) -> None:
    stories[places] = min(stories.min(), 0) - 1 - np.arange(len(places))


def _rate(around: Window, stories: np.ndarray, news: np.ndarray, touched: np.ndarray) -> None:
    def rate(column: str, among: np.ndarray, days: int) -> None:
        rated = centrality(around.title_words.take(among), stories[among])
        due = np.isin(among, touched) & (np.abs(around.offsets[among]) <= days)
        around.entries[column][among[due]] = rated[due]

    rate("centrality", news[around.offsets[news] <= 0], days=0)
    rate("hindsight", news, days=HINDSIGHT_DAYS)


def _fold_reprints(around: Window, stories: np.ndarray, places: np.ndarray) -> None:
    ids, reprint_of = around.entries["id"], around.entries["reprint_of"]
    # A copy can no longer be told once either text has expired, so it stays as it was.
    frozen = around.expired | np.isin(reprint_of, ids[around.expired])
    places = places[~frozen[places]]
    firsts = places[
        reprints.originals(around.openings.take(places), stories[places], around.times[places])
    ]
    # What seems the first here may itself copy an article from before the window.
    earlier = np.where(np.isin(reprint_of[firsts], ids), 0, reprint_of[firsts])
    earlier[np.isin(firsts, around.arrivals)] = 0
    original = np.where(earlier != 0, earlier, ids[firsts])
    reprint_of[places] = np.where(original == ids[places], 0, original)


def _pieces(around: Window, stories: np.ndarray, vectors: sparse.csr_array) -> dict[int, int]:
    """For late articles whose day knew their story in pieces, the piece that each is most like."""
    given = around.entries["story"]
    settled = np.setdiff1d(np.flatnonzero(around.offsets == 0), around.arrivals)
    settled = settled[stories[settled] == around.stories[settled]]
    in_pieces = stories[settled[given[settled] != stories[settled]]]
    pieces = {}
    for place in around.arrivals[np.isin(stories[around.arrivals], in_pieces)]:
        fellows = settled[stories[settled] == stories[place]]
        cosines = (vectors[fellows] @ vectors[[place]].T).toarray()
        pieces[int(place)] = int(given[fellows[cosines.argmax()]])
    return pieces
