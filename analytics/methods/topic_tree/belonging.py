"""Which leaf an article belongs in. The nearest leaf may still be about something else."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from analytics.methods.topic_tree.leaves import EVENT_SIZE, NOWHERE, Leaves, nearest
from analytics.methods.topic_tree.vectors import TINY, keyword_count, length, narrow, sizes, unit

LEAST_AGREEMENT = 0.35  # the share of a leaf that has the article's category
KEYWORDS_IN_A_LEAD = 16
LENIENCE = 0.75  # longer texts are less often alike by chance, so the next five fall for them
LEAST_FIT = 0.09
ONE_SUBJECT = 0.05  # the least mean cosine between two parts of a leaf
LEAST_TIES = 1.5  # the sum of an article's cosines with the others in its leaf, on average
OF_THE_CLOSEST = 0.7  # the least fit, as a share of that of the leaf's best quarter
CORE_FIT = 0.13  # the least fit with the rows that stay, without the leaf's past
FULL_LEAF = 35  # rows. A thinner slice needs fewer ties, and less fit in a core
CORE_ROUNDS = 3
CORE_SHARE = 0.65  # a leaf whose core is less of it has no one subject


def place(leaves: Leaves, articles: csr_array) -> np.ndarray:
    """Each row's leaf, as a position in `leaves`, or NOWHERE. A large event always has one."""
    columns, (own, sparse) = narrow(articles, leaves.profiles)
    first = keyword_count(columns)
    profiles, categories = np.hsplit(sparse.toarray(), [first])
    is_event = sizes(own) >= EVENT_SIZE
    agrees = _agreement(own[:, first:].toarray(), categories) >= LEAST_AGREEMENT
    leaf = nearest(own[:, :first] @ unit(profiles).T * (agrees | is_event[:, None]))
    rows = np.flatnonzero(leaf != NOWHERE)
    if not len(rows):
        return leaf
    near, words, is_event = leaf[rows], own[rows, :first], is_event[rows]
    asked = np.maximum(np.diff(words.indptr) / KEYWORDS_IN_A_LEAD, 1) ** -LENIENCE
    usual, fullness = np.median(asked), min(1, len(leaf) / len(profiles) / FULL_LEAF)
    fit = _fit(words, profiles, near)
    fits = is_event | (fit >= LEAST_FIT * asked)
    bars = CORE_FIT * fullness * usual * ~is_event
    for one in np.unique(near[fits]):
        members = np.flatnonzero(fits & (near == one))
        # Beside the close reports of gold's price, those of rice's are strangers.
        fits[members] = fit[members] >= OF_THE_CLOSEST * usual * np.quantile(fit[members], 0.75)
        members = members[fits[members] | is_event[members]]
        main, ties = _main_subject(words[members], ONE_SUBJECT * usual)
        fits[members], members = False, members[main]
        core = _core(words[members], bars[members])
        has_subject = ties >= LEAST_TIES * usual * fullness
        has_subject &= np.average(core, weights=sizes(words[members])) >= CORE_SHARE
        fits[members] = core & (has_subject or is_event[members].any())
    leaf[rows[~(fits | is_event)]] = NOWHERE
    return leaf


def _agreement(articles: np.ndarray, leaves: np.ndarray) -> np.ndarray:
    """For each row and leaf, the share of the leaf that has its category. 1 if either has none."""
    pairs = np.outer(articles.sum(axis=1), leaves.sum(axis=1))
    return np.where(pairs > 0, articles @ leaves.T / (pairs + TINY), 1)


def _fit(articles: csr_array, profiles: np.ndarray, leaf: np.ndarray) -> np.ndarray:
    """Each row's cosine with the rest of its leaf, with its strongest keyword at half weight.

    One shared word says little: a gold medal is not a gold price.
    """
    count = len(leaf)
    row = np.repeat(np.arange(count), np.diff(articles.indptr))
    whole = profiles[leaf[row], articles.indices]
    rest = np.maximum(whole - articles.data, 0)
    products, strongest = articles.data * rest, np.zeros(count)
    np.maximum.at(strongest, row, products)
    squares = length(profiles)[leaf] ** 2 - np.bincount(row, whole**2 - rest**2, count)
    lengths = sizes(articles) * np.sqrt(np.maximum(squares, 1e-3))
    return (np.bincount(row, products, count) - strongest / 2) / (lengths + TINY)


def _core(members: csr_array, least: np.ndarray) -> np.ndarray:
    """Which rows fit each other. As strangers leave, so do the rows that only they held in."""
    _, (own,) = narrow(members)
    core = np.ones(len(least), bool)
    for _round in range(CORE_ROUNDS):
        core &= _fit(own, (core @ own)[None], np.zeros(len(core), int)) >= least
    return core


def _main_subject(members: csr_array, least: float) -> tuple[np.ndarray, float]:
    """Cuts a leaf into parts with nothing in common. Gives the largest, and its rows' ties."""
    products = (members @ members.T).toarray()
    weights = np.sqrt(products.diagonal())
    if len(weights) == 1:
        return np.ones(1, bool), float(weights[0] - 1)
    alike = (products / (np.outer(weights, weights) + TINY))[np.triu_indices(len(weights), 1)]
    parts = fcluster(linkage(np.maximum(1 - alike, 0), "average"), 1 - least, "distance")
    main = parts == np.bincount(parts, weights).argmax()
    # A row's length stands for its articles, and each is left out of its own ties.
    return main, float(products[np.ix_(main, main)].sum() / weights[main].sum() - 1)
