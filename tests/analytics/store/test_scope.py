from datetime import date, timedelta

import numpy as np
import pytest

from analytics.methods import rows
from analytics.models import DayKeywords
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.store.scope import news_span

START = date(2024, 1, 1)
MONTH = dict.fromkeys(range(30), 100)


@pytest.mark.parametrize(
    ("sizes", "first", "last"),
    [
        (MONTH | {-9000: 1, -400: 12}, 0, 29),
        (MONTH | {200: 1}, 0, 29),
        (MONTH | {32: 1, 300: 2}, 0, 29),
        (MONTH | {30: 1}, 0, 30),  # the day has just begun
        (MONTH | {200: 25}, 0, 200),  # collecting starts again
        (MONTH | {-900: 500}, -900, 29),  # an older archive
        ({n: 5 for n in range(400) if n % 7 < 5}, 0, 399),  # a small paper without weekends
        ({0: 1, 100: 1}, 0, 100),
    ],
)
def test_the_news_is_where_nearly_all_articles_are(db, sizes, first, last):
    none = dict.fromkeys(["head", "top", "held"], rows.from_lists([]))
    DayKeywords.objects.bulk_create(
        DayKeywords(day=START + timedelta(n), articles=np.zeros(size, ARTICLE_COLUMNS), **none)
        for n, size in sizes.items()
    )
    assert news_span() == (START + timedelta(first), START + timedelta(last))
