from hypothesis import given
from hypothesis import strategies as st

from analytics.methods import rows
from analytics.methods.points import points
from analytics.methods.tallies import tally


def ranked(tops, n, most=100):
    return points(tally(rows.from_lists(tops), n), most)


def test_the_example_of_vo_2021():
    first = ["giá", "vé", "công trình", "dịch vụ", "phí"]
    second = ["nhà thờ", "ngói", "trùng tu", "đức bà", "công trình"]
    words = list(dict.fromkeys(first + second))
    ids, totals = ranked([[*map(words.index, row)] for row in (first, second)], 5)
    assert [(words[word], total) for word, total in zip(ids, totals, strict=True)][:5] == [
        ("giá", 5),
        ("nhà thờ", 5),
        ("công trình", 4),  # ahead of its equals, because two articles have it
        ("vé", 4),
        ("ngói", 4),
    ]


def test_keywords_past_the_nth_get_nothing():
    ids, totals = ranked([[7, 8, 9], [], [8]], 2)
    assert (ids.tolist(), totals.tolist()) == ([8, 7], [3, 2])


@given(st.lists(st.lists(st.integers(0, 9), unique=True)), st.integers(1, 5), st.integers(1, 5))
def test_it_agrees_with_counting_by_hand(tops, n, most):
    given = {k: [n - top.index(k) for top in tops if k in top[:n]] for k in range(10)}
    order = sorted((k for k in given if given[k]), key=lambda k: (-sum(given[k]), -len(given[k])))
    ids, totals = ranked(tops, n, most)
    assert (ids.tolist(), totals.tolist()) == (order[:most], [sum(given[k]) for k in order[:most]])
