"""The topic tree as published: grown from its root in each slice, by the splits that score best."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array, vstack

from analytics.methods.topic_tree import rank_two
from analytics.methods.topic_tree.leaves import FEWEST_ARTICLES
from analytics.methods.topic_tree.rank_two import Factors
from analytics.methods.topic_tree.vectors import cosines, narrow, widen

SUMMARY_KEYWORDS = 100
CONTINUES = 0.7
FADING = 0.9995  # β, for each article


@dataclass(eq=False)
class Node:
    members: np.ndarray
    summary: csr_array
    w_and_b: csr_array  # over keyword ids, for the next slice
    a: np.ndarray
    sides: np.ndarray  # of its members, in its trial split
    score: float  # of that split; negative if it is refused
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if not node.children]


def grow(articles: csr_array, previous: Node | None, leaves: int, seed: int = 0) -> Node:
    rng = np.random.default_rng(seed)
    earlier = list(previous.walk()) if previous else []
    root = _node(articles, np.arange(articles.shape[0]), earlier, rng)
    for _ in range(leaves - 1):
        best = max(root.leaves(), key=lambda leaf: leaf.score)
        if best.score < 0:
            break
        halves = (best.members[best.sides == side] for side in (0, 1))
        best.children = [_node(articles, half, earlier, rng) for half in halves]
    return root


def place(root: Node, articles: csr_array) -> np.ndarray:
    """Each article's leaf, as a position in `root.leaves()`."""
    found = np.zeros(articles.shape[0], int)
    reached = {root: np.arange(articles.shape[0])}
    for node in root.walk():
        members = reached[node]
        if node.children:
            _, (own, stored) = narrow(articles[members], node.w_and_b)
            sides = rank_two.sides(_factors(stored, node.a), own)
            reached |= {child: members[sides == n] for n, child in enumerate(node.children)}
        else:
            found[members] = root.leaves().index(node)
    return found


def split_score(parent: np.ndarray, children: np.ndarray) -> float:
    """The product of the children's mNDCG, from each keyword's weight in the three."""
    size = len(parent)
    orders = np.argsort(-np.vstack([parent, children]), axis=1, kind="stable")
    ranks = np.argsort(orders, axis=1)
    gains = np.log(size - ranks[0]) / np.log(np.maximum(size - ranks[1:].max(axis=0), 2))
    discounts = 1 / np.log2(np.maximum(np.arange(1, size + 1), 2))
    ideal = np.sort(gains)[::-1] @ discounts
    return float(np.prod(gains[orders[1:]] @ discounts / ideal)) if ideal else 0.0


def learn_each(factors: Factors, articles: csr_array) -> Factors:
    """The paper's update, after every article."""
    w, a, b = (array.copy() for array in factors)
    for first, last in zip(articles.indptr[:-1], articles.indptr[1:], strict=True):
        keywords, x = articles.indices[first:last], articles.data[first:last]
        h = rank_two.coefficients((w[:, keywords] @ x)[None], w)[0]
        a = FADING * a + np.outer(h, h)
        b *= FADING
        b[:, keywords] += np.outer(h, x)
        rank_two.improve(w, a, b)
    return Factors(w, a, b)


def _node(
    articles: csr_array, members: np.ndarray, earlier: list[Node], rng: np.random.Generator
) -> Node:
    columns, (own,) = narrow(articles[members])
    summary = widen(own.sum(axis=0)[None], columns, SUMMARY_KEYWORDS)
    alike = cosines(summary, vstack([node.summary for node in earlier]))[0] if earlier else [0]
    if max(alike) > CONTINUES:
        continued = earlier[np.argmax(alike)]
        columns, (own, stored) = narrow(articles[members], continued.w_and_b)
        factors = _factors(stored, continued.a)
    else:
        factors = rank_two.start(own, rng)
    factors = learn_each(factors, own)
    sides = rank_two.sides(factors, own)
    allowed = np.bincount(sides, minlength=2).min() >= FEWEST_ARTICLES
    score = split_score(own.sum(axis=0), factors.w) if allowed else -1
    w_and_b = widen(np.vstack([factors.w, factors.b]), columns)
    return Node(members, summary, w_and_b, factors.a, sides, score)


def _factors(w_and_b: csr_array, a: np.ndarray) -> Factors:
    dense = w_and_b.toarray()
    return Factors(dense[:2], a, dense[2:])
