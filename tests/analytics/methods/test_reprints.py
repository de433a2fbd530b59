import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods import rows
from analytics.methods.reprints import LEAST_JACCARD, originals


def slow_originals(texts, groups, times):
    runs = [set(zip(text, text[1:], text[2:], strict=False)) for text in texts]
    graph = nx.empty_graph(len(texts))
    for a, one in enumerate(runs):
        for b, other in enumerate(runs):
            if (
                groups[a] == groups[b]
                and one
                and len(one & other) >= LEAST_JACCARD * len(one | other)
            ):
                graph.add_edge(a, b)
    return [min(nx.node_connected_component(graph, n), key=lambda m: (times[m], m)) for n in graph]


@given(
    st.lists(
        st.tuples(st.lists(st.integers(0, 1), max_size=12), st.integers(-1, 1), st.integers(0, 3)),
        min_size=1,
        max_size=25,
    )
)
def test_agrees_with_comparing_every_pair(articles):
    texts, groups, times = zip(*articles, strict=True)
    found = originals(rows.from_lists(texts), np.array(groups), np.array(times))
    assert found.tolist() == slow_originals(texts, groups, times)


def test_a_changed_word_is_a_reprint_and_a_rewrite_is_not():
    text = list(range(1, 61))
    texts = rows.from_lists([[*text[:30], 99, *text[31:]], text, text[:30] + text[:29:-1]])
    assert originals(texts, np.ones(3), np.array([2, 1, 3])).tolist() == [1, 1, 2]
