"""Parts a period's articles into events: each a storyline, or a story that is in none.

A storyline keeps only the stories that are like the rest of it in this period. Groups that then
say the same on the same days are joined, so that no event has two rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analytics.methods.news.reports import Reports
from analytics.methods.rows import Rows

BELONGS_COSINE = 0.2
SAME_COSINE = 0.38
MOST_READ = 600  # only so many of the foremost groups are parted or joined
MOST_JOINED = 120  # only so many of the foremost groups take others in
NEAR_DAYS = 1
MOST_COMPARED = 50  # articles of an event
ECHO_COSINE, MOST_ECHOED = 0.15, 200
# A group this large and long is an event of its own, however like another: one of two typhoons.
SETTLED_ARTICLES, SETTLED_DAYS = 30, 4


class Events(NamedTuple):
    number: np.ndarray  # of each article's event, from 0
    is_settled: np.ndarray
    storyline: np.ndarray  # one that each event's articles are in, or 0


def events(reports: Reports, storyline: np.ndarray, keywords: Rows, rarity: np.ndarray) -> Events:
    """Groups the reports into events. `rarity` is by keyword id."""
    alone = -1 - np.arange(len(storyline))
    story = _numbered(np.where(reports.story > 0, reports.story, alone))
    group = _numbered(np.where(storyline > 0, -storyline, story))
    read = np.flatnonzero(np.argsort(_foremost(group, reports))[group] < MOST_READ)
    articles = _vectors(keywords.take(read), rarity)
    group[read] = -1 - _regrouped(articles, story[read], _numbered(group[read]), reports.take(read))
    group = _numbered(group)
    origin = np.zeros(group.max() + 1, storyline.dtype)
    np.maximum.at(origin, group, storyline)
    return Events(group, _is_settled(group, reports.day), origin)


def cosines(keywords: Rows, members: Sequence[np.ndarray], rarity: np.ndarray) -> np.ndarray:
    """Between some events, each given as positions. A large one is read at even steps."""
    read = [own[:: -(-len(own) // MOST_COMPARED)] for own in members]
    event = np.repeat(np.arange(len(read)), [len(own) for own in read])
    found = vectors(keywords.take(np.concatenate(read)), event, rarity)
    return (found @ found.T).toarray()


def echoes(reports: Reports, members: Rows, keywords: Rows, rarity: np.ndarray) -> np.ndarray:
    """How much each event is like others that are no larger. Such news has often been split."""
    foremost = _foremost(members.owners(), reports.take(members.values))[:MOST_ECHOED]
    alike = cosines(keywords, [members.row(event) for event in foremost], rarity)
    np.fill_diagonal(alike, 0)
    sizes, found = members.lengths()[foremost], np.zeros(members.size)
    is_echo = (alike > ECHO_COSINE) & (sizes <= np.maximum(sizes, 2)[:, None])
    found[foremost] = (alike * is_echo).sum(axis=1)
    return found


def vectors(keywords: Rows, group: np.ndarray, rarity: np.ndarray) -> csr_array:
    """The keywords of each group of articles, as a vector of length 1."""
    return _unit(_sums(_vectors(keywords, rarity), group))


def _regrouped(
    articles: csr_array, story: np.ndarray, group: np.ndarray, reports: Reports
) -> np.ndarray:
    part = _numbered(group << 32 | story)
    group = _numbered(np.where(_belongs(articles, part, group), group, -1 - part))
    return _joined(_unit(_sums(articles, group)), group, reports)[group]


def _foremost(group: np.ndarray, reports: Reports) -> np.ndarray:
    """The groups, largest first and then weightiest."""
    return np.lexsort((-np.bincount(group, reports.appraisal["weight"]), -np.bincount(group)))


def _vectors(keywords: Rows, rarity: np.ndarray) -> csr_array:
    # A copy, since SciPy sorts the indices in place.
    entries = rarity[keywords.values], keywords.values, keywords.offsets.astype(np.int32)
    return _unit(csr_array(entries, (keywords.size, len(rarity)), copy=True))


def _belongs(articles: csr_array, part: np.ndarray, group: np.ndarray) -> np.ndarray:
    """For each article, whether its part is like the rest of its group, or is most of it."""
    parts = _sums(articles, part)
    group_of = np.zeros(parts.shape[0], int)
    group_of[part] = group
    wholes = _sums(parts, group_of)
    own, whole = _squares(parts), _squares(wholes)[group_of]
    owners = np.repeat(np.arange(len(group_of)), np.diff(parts.indptr))
    shared = np.bincount(
        owners, parts.data * _at(wholes, group_of[owners], parts.indices), len(own)
    )
    rest = np.maximum(whole - 2 * shared + own, 0)
    is_like = shared - own >= BELONGS_COSINE * np.sqrt(own * rest) - 1e-6
    return (is_like | (2 * np.bincount(part) > np.bincount(group)[group_of]))[part]


def _joined(vectors: csr_array, group: np.ndarray, reports: Reports) -> np.ndarray:
    """For each group, the one that it becomes part of, which may be itself."""
    order = _foremost(group, reports)
    place = np.argsort(order)
    first, last = _spans(group, reports.day)
    alike = (vectors @ vectors[order[:MOST_JOINED]].T).tocoo()
    close = (alike.data >= SAME_COSINE) & ~_is_settled(group, reports.day)[alike.row]
    lesser, greater, cosine = alike.row[close], order[alike.col[close]], alike.data[close]
    apart = np.maximum(first[lesser] - last[greater], first[greater] - last[lesser])
    fits = np.flatnonzero((place[greater] < place[lesser]) & (apart <= NEAR_DAYS))
    into = np.arange(len(order))
    for pair in fits[np.lexsort((cosine[fits], place[lesser[fits]]))]:
        into[lesser[pair]] = into[greater[pair]]
    return into


def _is_settled(group: np.ndarray, day: np.ndarray) -> np.ndarray:
    first, last = _spans(group, day)
    return (np.bincount(group) >= SETTLED_ARTICLES) & (last - first + 1 >= SETTLED_DAYS)


def _spans(group: np.ndarray, day: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    first, last = np.full(group.max() + 1, day.max()), np.zeros(group.max() + 1, day.dtype)
    np.minimum.at(first, group, day)
    np.maximum.at(last, group, day)
    return first, last


def _numbered(values: np.ndarray) -> np.ndarray:
    return np.unique(values, return_inverse=True)[1].astype(np.int64)


def _sums(vectors: csr_array, group: np.ndarray) -> csr_array:
    places = group.astype(np.int32), np.arange(len(group), dtype=np.int32)
    return csr_array((np.ones(len(group)), places)) @ vectors


def _at(vectors: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    vectors.sort_indices()
    return vectors[rows, columns] if len(rows) else np.zeros(0)


def _squares(vectors: csr_array) -> np.ndarray:
    squared = csr_array((vectors.data**2, vectors.indices, vectors.indptr), vectors.shape)
    return squared @ np.ones(vectors.shape[1])


def _unit(vectors: csr_array) -> csr_array:
    lengths = np.sqrt(_squares(vectors)).repeat(np.diff(vectors.indptr))
    return csr_array((vectors.data / lengths, vectors.indices, vectors.indptr), vectors.shape)
