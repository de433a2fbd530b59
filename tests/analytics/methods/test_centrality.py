from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods import rows
from analytics.methods.centrality import DOUBT, PADDING, centrality


def slow_centrality(articles, place):
    words, story = set(articles[place][0]), articles[place][1]
    others = [title for n, (title, of) in enumerate(articles) if of == story and n != place]
    total = 0
    for word in words:
        share = sum(word in title for title in others) / (len(others) + DOUBT)
        total += sqrt(share * log((len(articles) + 1) / sum(word in t for t, _ in articles)))
    return total / (len(words) + PADDING)


@given(st.lists(st.tuples(st.lists(st.integers(1, 6), max_size=6), st.integers(-2, 2))))
def test_agrees_with_its_formula(articles):
    titles = rows.from_lists([title for title, _ in articles])
    found = centrality(titles, np.array([story for _, story in articles], np.int64))
    assert found == pytest.approx([slow_centrality(articles, n) for n in range(len(articles))])


def test_the_title_that_says_what_the_others_say_wins():
    titles = rows.from_lists([[1, 7, 8], [1, 2, 3], [2, 3, 9], [1, 2, 3, 4, 5, 6], [20], [21]])
    assert centrality(titles, np.array([1, 1, 1, 1, 2, 3])).argmax() == 1
