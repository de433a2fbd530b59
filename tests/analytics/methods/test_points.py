from analytics.methods import rows
from analytics.methods.points import points


def test_the_example_of_the_thesis():
    first = ["giá", "vé", "công trình", "dịch vụ", "phí"]
    second = ["nhà thờ", "ngói", "trùng tu", "đức bà", "công trình"]
    words = list(dict.fromkeys(first + second))
    ids, totals = points(rows.from_lists([[*map(words.index, row)] for row in (first, second)]), 5)
    assert [(words[word], total) for word, total in zip(ids, totals, strict=True)][:5] == [
        ("giá", 5),
        ("nhà thờ", 5),
        ("công trình", 4),  # ahead of its equals, because two articles have it
        ("vé", 4),
        ("ngói", 4),
    ]


def test_keywords_past_the_nth_get_nothing():
    ids, totals = points(rows.from_lists([[7, 8, 9], [], [8]]), 2)
    assert (ids.tolist(), totals.tolist()) == ([8, 7], [3, 2])
