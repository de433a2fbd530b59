import numpy as np
import pytest

from analytics.methods.news.appraiser import states_news
from analytics.methods.storylines.developments import MOST, choose
from analytics.methods.storylines.naming import Text, name_of


def texts(*titles):
    return [Text([word.replace("_", " ") for word in title.split()], []) for title in titles]


@pytest.mark.parametrize(
    ("titles", "name"),
    [
        (
            [
                "Bão Lekima sắp vào Biển_Đông",
                "Hà_Tĩnh sơ_tán dân vì bão Lekima",
                "Tan_hoang sau bão Lekima",
                "Hủy chuyến bay do bão Lekima",
            ],
            "Bão Lekima",
        ),
        (
            [
                "12 người chết trong vụ cháy chợ Đầm",
                "Vụ cháy chợ Đầm : 15 người chết",
                "Khởi_tố vụ cháy chợ Đầm",
                "Tiểu_thương trắng_tay sau cháy chợ Đầm",
            ],
            "Vụ cháy chợ Đầm",
        ),
        (
            [
                "Thủ_tướng sắp thăm Peru",
                "Thủ_tướng thăm Peru từ ngày mai",
                "Lễ đón Thủ_tướng tại Peru",
            ],
            "Thủ tướng thăm Peru",
        ),
        (["?", "và"], ""),
    ],
)
def test_a_name_is_short_and_holds_at_any_time(titles, name):
    assert name_of(texts(*titles)) == name


def test_each_step_is_told_once_by_a_title_that_states_it():
    news = [
        (0, "Vì sao chợ Đầm cháy lớn trong đêm?"),
        (0, "Chợ Đầm cháy lớn trong đêm, 12 người chết"),
        (0, "Cận cảnh chợ Đầm cháy lớn trong đêm"),
        (5, "Chuyên gia nói gì khi khởi tố trưởng ban quản lý chợ Đầm?"),
        (5, "Khởi tố trưởng ban quản lý chợ Đầm"),
        (9, "Ký ức chợ Đầm ra sao?"),
    ]
    days, titles = zip(*news, strict=True)
    worth = states_news(titles)
    assert sorted(choose(titles, np.array(days), np.arange(6) % 3, worth)) == [1, 4]


@pytest.mark.parametrize(("count", "chosen"), [(0, 0), (1, 1), (40, MOST)])
def test_a_timeline_is_short(count, chosen):
    titles = [f"Bước {n}" for n in range(count)]
    assert len(choose(titles, np.arange(count) * 5, np.zeros(count), np.ones(count))) == chosen
