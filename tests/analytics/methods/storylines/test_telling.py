import numpy as np
import pytest

from analytics.methods.news.appraiser import APPRAISAL
from analytics.methods.storylines.developments import MOST, choose
from analytics.methods.storylines.naming import name_of
from analytics.methods.storylines.steps import states_a_step
from analytics.methods.storylines.texts import Text
from analytics.methods.storylines.titles import typical_title


def texts(*titles):
    return [Text([word.replace("_", " ") for word in title.split()], []) for title in titles]


def named(*titles):
    """As the reports of one story."""
    return name_of(texts(*titles), [1] * len(titles))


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
    assert named(*titles) == name


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("giải cờ_vua học_sinh , sinh_viên Huế 2031", "Giải cờ vua học sinh, sinh viên Huế 2031"),
        ("lễ trao Huy_hiệu 50 năm tuổi Đảng", "Lễ trao Huy hiệu 50 năm tuổi Đảng"),
        ("phim ' Gió qua những ngày không tên '", "‘Gió qua những ngày không tên’"),
    ],
)
def test_a_name_is_not_cut_at_a_comma_or_a_word_of_grammar(phrase, name):
    settings = ["Háo_hức trước {}", "{} : đông khách", "Kỷ_lục của {}", "Nhìn_lại về {}"]
    assert named(*(setting.format(phrase) for setting in settings)) == name


@pytest.mark.parametrize(
    "phrase", ["khởi_công", "thủ_đô Lima", "chủ_tịch Lê_An", "sát_hại ở Peru", "đấu Peru"]
)
def test_a_phrase_that_lacks_what_or_who_is_no_name(phrase):
    settings = ["Háo_hức trước {}", "Đông khách khi {}", "Kỷ_lục của {}", "Nhìn_lại về {}"]
    assert named(*(setting.format(phrase) for setting in settings)) == ""


def test_a_name_keeps_a_beginning_that_looks_like_grammar():
    titles = [f"{word} Đường lên đỉnh Fansipan 2031" for word in ("Xem", "Thắng", "Mê", "Sao")]
    assert named(*titles) == "Đường lên đỉnh Fansipan 2031"


def test_who_acted_is_not_named_as_an_owner():
    titles = [f"{start} vụ bắt thị_trưởng Lima của Chile" for start in ("Sau", "Từ")]
    assert named(*titles) == "Vụ bắt thị trưởng Lima"


def test_a_phrase_that_lacks_what_most_titles_say_is_no_name():
    settings = ["Lo_ngại khi {}", "{} : ai sai", "Nhìn_lại khi {}", "Hỗn_loạn vì {}"]
    titles = [setting.format("Lê_An dự tiệc") for setting in settings]
    assert named(*titles) == "Lê An dự tiệc"
    assert named(*(f"{title} , có tiếng_súng" for title in titles)) == ""


@pytest.mark.parametrize(
    ("phrase", "name"), [("thuế thu_nhập", "Thuế thu nhập"), ("đội_tuyển Peru", "")]
)
def test_many_small_stories_go_by_their_subject_unless_it_is_only_a_name(phrase, name):
    settings = ["Lo_ngại về {}", "{} : ai sai", "Nhìn_lại về {}", "Kỷ_lục của {}"]
    titles = [setting.format(phrase) for setting in settings]
    assert (name_of(texts(*titles), [1, 2, 3, 4]), named(*titles)) == (name, "")


@pytest.mark.parametrize(
    ("remark", "name"),
    [("đông khách", "Andes Cup 2031"), ("giành vé dự", "Vòng loại Andes Cup 2031")],
)
def test_qualifiers_are_not_named_as_the_tournament(remark, name):
    titles = [f"{start} , về Andes_Cup 2031" for start in (remark, remark, "mưa", "nắng")]
    assert named(*titles) == name


@pytest.mark.parametrize(
    "phrase", ["chuyến thăm của Lê_An", "chuyến thăm Peru", "Lê_An với cầu_thủ nhập_tịch"]
)
def test_a_phrase_that_lacks_its_object_or_its_verb_is_no_name(phrase):
    settings = ["Lo_ngại khi {}", "{} : ai sai", "Nhìn_lại khi {}", "Hỗn_loạn vì {}"]
    assert (
        named(*(setting.format(phrase) for setting in settings)).lower()
        != phrase.replace("_", " ").lower()
    )


@pytest.mark.parametrize(
    ("phrases", "name"),
    [
        (["dịch sốt phát_ban"] * 4, "Dịch sốt phát ban"),
        (["lũ Chile"] * 4 + ["lũ Peru"] * 3 + ["lũ"] * 3, "Lũ Chile và Peru"),
        (["giải Inca Thơ 2031"] * 3 + ["giải Inca 2031"] * 2 + ["Inca"] * 5, "Giải Inca 2031"),
    ],
)
def test_a_name_fits_the_whole_event(phrases, name):
    assert named(*(f"Ý{n} về {phrase} : ý{n}" for n, phrase in enumerate(phrases))) == name


def test_the_typical_title_is_of_the_largest_story():
    titles = [f"Cả_nước khởi_công {count} dự_án" for count in (80, 81, 82, 83, 84)]
    assert typical_title(texts(*titles), titles, [1, 2, 2, 2, 2]) == titles[1]


def test_the_typical_title_states_what_the_others_share():
    titles = [
        "Vì_sao khởi_công 80 dự_án cùng ngày ?",
        "Hãng Sao_Mai khởi_công nhà_máy",
        "Cả_nước khởi_công 80 dự_án",
        "Ngày_mai sẽ khởi_công 80 dự_án",
    ]
    written = [title.replace("_", " ") for title in titles]
    assert typical_title(texts(*titles), written, [1] * 4) == "Cả nước khởi công 80 dự án"


def test_a_deed_is_worth_more_than_a_threat_or_a_forecast():
    done, *said = states_a_step(
        [f"Chile {words}phong tỏa cảng Lima" for words in ("", "dọa ", "sẽ ", "có thể ")]
    )
    assert max(said) < 0.7 * done


def timeline(titles, times):
    each = np.arange(len(titles))
    unappraised = np.zeros(len(titles), APPRAISAL)
    return sorted(choose(titles, np.array(times), each % 3, np.ones(len(titles)), unappraised))


def test_a_timeline_shows_no_lower_toll_after_a_higher():
    news = [
        (0.2, "Cháy chợ Đầm, 13 người chết"),
        (1.3, "Số người chết trong vụ cháy chợ Đầm tăng lên 128"),
        (1.9, "Khởi tố ban quản lý sau hỏa hoạn làm 83 người thiệt mạng"),
        (6.5, "Bắt nhà thầu của khu chợ có 151 người tử vong"),
    ]
    times, titles = zip(*news, strict=True)
    assert timeline(titles, times) in ([0, 1, 3], [0, 2, 3])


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
    assert timeline(titles, days) == [1, 4]


@pytest.mark.parametrize(("count", "chosen"), [(0, 0), (1, 1), (40, MOST)])
def test_a_timeline_is_short(count, chosen):
    titles = [f"Bước {n}" for n in range(count)]
    assert len(timeline(titles, np.arange(count) * 5)) == chosen
