"""One week's tree, from its articles and the stored trees around it."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from scipy.sparse import csr_array

from analytics.findings.storylines.columns import storyline_column
from analytics.methods import rows
from analytics.methods.topic_tree import belonging, branches, leaves, vectors
from analytics.methods.topic_tree.leaves import NEW, NO_LEAVES, Leaves
from analytics.models import DayKeywords, Keyword, Topic, WeekTopics
from analytics.models.topics import HANDOVER_COLUMNS, LEAF_COLUMNS, PLACE_COLUMNS, WEEK, sunday_of
from analytics.store import table
from analytics.store.story_columns import story_columns
from analytics.text.places import HOME_PLACES

MOST_LEAVES = 72
ARTICLES_PER_LEAF = 20
RETURNS_WITHIN = 6 * WEEK
REFIT_AFTER = 0.05  # a few late articles are placed in the week's tree as it stands


@dataclass(frozen=True)
class _News:
    ids: np.ndarray  # all the week's articles
    rows: np.ndarray  # the row of each in `events`, or -1 for a digest or template
    events: csr_array  # a row for each storyline, and for each story that is in none


def fit(week: date) -> tuple[WeekTopics | None, WeekTopics | None]:
    """The week's tree, unsaved, and the next week's if it has one, with its handovers mended."""
    trees = WeekTopics.objects.order_by("week")
    own = trees.filter(week=week).first()
    before, after = trees.filter(week__lt=week).last(), trees.filter(week__gt=week).first()
    news = _read(week)
    tree = None
    if news and own and abs(len(news.ids) - own.fitted) <= REFIT_AFTER * own.fitted:
        tree = own
        _place(tree, news, own)
    elif news:
        # The sort is stable, so the earlier week wins a tie.
        near = sorted(filter(None, [before, after]), key=lambda other: abs(other.week - week))
        tree = _grow(week, news, near, own)
    if tree:
        tree.handovers = _handovers(before, tree)
    if after:
        after.handovers = _handovers(tree, after)
    return tree, after


def home_places() -> list[int]:
    """The keywords of Vietnam's own places. At full weight they would sort the news by city."""
    return list(Keyword.objects.filter(key__in=HOME_PLACES).values_list("id", flat=True))


def _read(week: date) -> _News | None:
    sunday = sunday_of(week)
    stored = DayKeywords.objects.filter(day__range=(week, sunday)).order_by("day")
    days = list(stored.values_list("articles", "held", "counts"))
    if not days:
        return None
    articles, held, counts = zip(*days, strict=True)
    ids, first = np.unique(np.concatenate(articles)["id"], return_index=True)
    listed = table.unmasked_days(week, sunday)
    columns = story_columns(listed, as_of=sunday)

    def of_articles(column: np.ndarray) -> np.ndarray:
        return np.append(column, 0)[listed.position_of.take(ids, mode="clip")]

    story, storyline = of_articles(columns.story), of_articles(storyline_column(listed, sunday))
    # An article that has no story yet stands alone.
    event = np.select([storyline > 0, story > 0], [storyline + np.int64(2**32), story], -ids)
    news = of_articles(columns.routine) == 0
    row = np.full(len(ids), -1)
    row[news] = np.unique(event[news], return_inverse=True)[1]
    weighed = vectors.weigh(rows.concatenate(held), np.concatenate(counts), home_places())
    labelled = vectors.with_categories(weighed[first[news]], of_articles(listed.category)[news])
    return _News(ids, row, vectors.pool(labelled, row[news]))


def _grow(week: date, news: _News, near: list[WeekTopics], own: WeekTopics | None) -> WeekTopics:
    start = _leaves(near[0]) if near else NO_LEAVES
    most = int(np.clip(len(news.ids) // ARTICLES_PER_LEAF, max(len(start.ids), 1), MOST_LEAVES))
    grown = leaves.grow(news.events, start, most)
    if own and any(other.week > week for other in near):
        # A finished week's topics keep their ids, which links and editors' names rest on.
        grown = branches.reclaim(grown, _leaves(own))
    elif own:
        # Only the leaves born this week: the others may since have been taken over.
        mine = _leaves(own)
        born = ~np.isin(mine.ids, start.ids)
        grown = branches.adopt(grown, Leaves(mine.ids[born], mine.profiles[born], 0))
    # A topic that comes back, such as a league after a break, has its id and name again.
    recent = WeekTopics.objects.filter(week__range=(week - RETURNS_WITHIN, week - 2 * WEEK))
    for other in [*near, *recent.order_by("-week")]:
        grown = branches.adopt(grown, _leaves(other))
    profiles = grown.profiles
    tree = WeekTopics(
        week=week,
        leaves=np.zeros(len(grown.ids), LEAF_COLUMNS),
        fitted=len(news.ids),
        profile_keywords=rows.from_lengths(np.diff(profiles.indptr), profiles.indices),
        profile_weights=profiles.data,
        remembered=grown.articles,
    )
    tree.leaves["id"] = _numbered(grown.ids)
    _place(tree, news, own or next(iter(near), None))
    return tree


def _place(tree: WeekTopics, news: _News, model: WeekTopics | None) -> None:
    """Puts the articles in leaves, and the leaves in branches that continue those of `model`."""
    placed = belonging.place(_leaves(tree), news.events)
    leaf = np.append(placed, leaves.NOWHERE)[news.rows]
    tree.places = np.zeros(len(news.ids), PLACE_COLUMNS)
    tree.places["id"], tree.places["leaf"] = news.ids, np.append(tree.leaves["id"], 0)[leaf]
    tree.leaves = tree.leaves.copy()
    tree.leaves["articles"] = np.bincount(leaf[leaf >= 0], minlength=len(tree.leaves))
    was_in = dict(model.leaves[["id", "branch"]].tolist()) if model else {}
    earlier = np.array([was_in.get(leaf, 0) for leaf in tree.leaves["id"].tolist()], int)
    groups = branches.group(news.events, placed, earlier)
    shared = np.bincount(groups) > 1
    ids = branches.inherit(groups, earlier * shared[groups], tree.leaves["articles"])
    ids[shared] = _numbered(ids[shared])
    tree.leaves["branch"] = ids[groups]


def _numbered(ids: np.ndarray) -> np.ndarray:
    ids, new = ids.copy(), ids == NEW
    ids[new] = [topic.pk for topic in Topic.objects.bulk_create(Topic() for _ in range(new.sum()))]
    return ids


def _handovers(earlier: WeekTopics | None, later: WeekTopics) -> np.ndarray:
    if not earlier or later.week - earlier.week != WEEK:
        return np.zeros(0, HANDOVER_COLUMNS)
    return np.array(branches.handovers(_leaves(earlier), _leaves(later)), HANDOVER_COLUMNS)


def _leaves(tree: WeekTopics) -> Leaves:
    profiles = vectors.as_matrix(tree.profile_keywords, tree.profile_weights)
    return Leaves(tree.leaves["id"], profiles, tree.remembered)
