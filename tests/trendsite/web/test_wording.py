from datetime import UTC, date, datetime

import pytest
from django.utils import translation

from trendsite.web import wording

NOVEMBER_6 = date(2025, 11, 6)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (
            "en",
            ["Thursday 6 November 2025", "29 Sep – 6 Nov 2025", "01:30, 6 Nov 2025", "12,345.7"],
        ),
        ("vi", ["Thứ 5, 6/11/2025", "29/9 – 6/11/2025", "01:30, 6/11/2025", "12.345,7"]),
    ],
)
def test_dates_and_numbers_follow_the_language_and_vietnams_clock(language, expected):
    with translation.override(language):
        assert [
            wording.day(NOVEMBER_6, "long"),
            wording.period(date(2025, 9, 29), NOVEMBER_6),
            wording.moment(datetime(2025, 11, 5, 18, 30, tzinfo=UTC)),
            wording.number(12345.67, 1),
        ] == expected


def test_a_share_has_three_digits_and_is_never_rounded_to_nothing_or_all():
    parts = [0, 1, 500, 1650, 1340, 25_000, 333_333, 999_990, 1_000_000]
    written = "0% <0.001% 0.05% 0.165% 0.134% 2.5% 33.3% >99.9% 100%"
    assert [wording.share(part, 1_000_000) for part in parts] == written.split()
    assert wording.share(0, 0) == "–"


def test_an_excerpt_ends_on_a_word():
    assert wording.excerpt("Bão đổ bộ, gió giật", 13) == "Bão đổ bộ…"
    assert wording.excerpt("Bão đổ bộ", 13) == "Bão đổ bộ"


def test_estimates_keep_a_decimal_only_while_small():
    assert list(map(wording.rough, [0.26, 2.34, 9.96, 41.2])) == ["0.3", "2.3", "10", "41"]
