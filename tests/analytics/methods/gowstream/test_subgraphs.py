from collections import Counter
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods.gowstream.features import tokenised_texts
from analytics.methods.gowstream.graphs import number, word_key
from analytics.methods.gowstream.subgraphs import EDGE_BITS, EDGE_MASK, mine

WORDS = {word_key(word): word for word in "abcdef"}
corpora = st.lists(st.lists(st.sampled_from("abcdef"), max_size=9).map(" ".join), max_size=7)


def brute_force(texts, min_texts, max_edges):
    held = []
    for text in texts:
        graph = nx.Graph((a, b) for a, b in pairwise(text.split()) if a != b)
        held.append(
            [
                frozenset("".join(sorted(edge)) for edge in edges)
                for size in range(1, max_edges + 1)
                for edges in combinations(graph.edges, size)
                if nx.is_connected(graph.edge_subgraph(edges))
            ]
        )
    support = Counter(subgraph for subgraphs in held for subgraph in subgraphs)
    return [Counter(s for s in subgraphs if support[s] >= min_texts) for subgraphs in held]


def mined(texts, min_texts, max_edges):
    levels = mine(tokenised_texts(texts).edges, min_texts, max_edges)
    edges = [
        "".join(sorted(WORDS[key >> 32] + WORDS[key & 0xFFFFFFFF])) for key in levels[0].subgraphs
    ]
    found = [Counter() for _ in texts]
    for size, (held, subgraphs) in enumerate(levels, 1):
        for text, (start, end) in enumerate(pairwise(held.offsets)):
            for index in held.keys[start:end]:
                packed = index + 1 if size == 1 else subgraphs[index]
                numbers = [packed >> EDGE_BITS * n & EDGE_MASK for n in range(size)]
                found[text][frozenset(edges[n - 1] for n in numbers)] += 1
    return found


@given(corpora, st.integers(1, 3), st.integers(1, 3))
def test_mining_agrees_with_brute_force(texts, min_texts, max_edges):
    assert mined(texts, min_texts, max_edges) == brute_force(texts, min_texts, max_edges)


def test_the_example_of_vo_2021():
    support = sum(mined(["a b c", "a b c d", "a b c d a c"], 2, 3), Counter())
    assert support[frozenset({"ab", "bc"})] == 3
    assert support[frozenset({"ab", "bc", "cd"})] == 2
    assert frozenset({"ad"}) not in support


def test_larger_subgraphs_are_refused():
    with pytest.raises(ValueError, match="up to 3"):
        mine(tokenised_texts(["a b"]).edges, 1, 4)


@given(st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(0, 5)))
def test_keys_are_numbered_by_first_appearance(keys):
    ids, distinct = number(np.array(keys, np.int64))
    assert distinct.tolist() == list(dict.fromkeys(keys))
    assert distinct[ids].tolist() == keys
