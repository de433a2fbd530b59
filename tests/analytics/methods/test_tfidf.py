import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods import rows
from analytics.methods.tfidf import top_by_tfidf

ARTICLE = st.tuples(st.integers(0, 2), st.dictionaries(st.integers(0, 8), st.integers(1, 5)))


@given(st.lists(ARTICLE, min_size=1), st.integers(1, 5))
def test_it_agrees_with_the_formula(articles, n):
    def best(group, counts):
        peers = [other for its_group, other in articles if its_group == group]
        idf = {word: np.log(len(peers) / sum(word in other for other in peers)) for word in counts}
        return sorted(counts, key=lambda word: -counts[word] * idf[word])[:n]

    top = top_by_tfidf(
        rows.from_lists([list(counts) for _, counts in articles]),
        np.array([count for _, counts in articles for count in counts.values()]),
        np.array([group for group, _ in articles]),
        n,
    )
    assert [top.row(row).tolist() for row in range(top.size)] == [best(*a) for a in articles]
