import numpy as np
import pytest

from analytics.methods.news import appraiser, headline
from analytics.methods.news.reports import Reports
from analytics.text.statements import SIGNS, is_at_home, signs, toll


def chosen(titles, leads=None):
    """The titles come an hour apart, from three outlets in turn, and are one story."""
    n = np.arange(len(titles))
    leads = leads or [""] * len(titles)
    appraisal = appraiser.shipped().appraise(titles, leads)
    reports = Reports(n * 0 + 1, n % 3, n // 24, n % 24 * 3600, appraisal)
    tried = headline.shortlist(reports)
    return titles[headline.choose(reports, tried, [titles[place] for place in tried])]


@pytest.mark.parametrize(
    "titles",
    [
        [
            "Đội hình dự kiến của An Lĩnh trước trận gặp Bến Sứ",
            "An Lĩnh thắng Bến Sứ 2-0, vô địch cúp quốc gia",
            "HLV An Lĩnh nói gì sau trận gặp Bến Sứ?",
        ],
        [
            "Hôm nay Thụy Lam bầu thủ tướng mới",
            "Bà Mai Khôi đắc cử thủ tướng Thụy Lam",
            "Tân thủ tướng Thụy Lam Mai Khôi là ai?",
            "Lãnh đạo các nước chúc mừng tân thủ tướng Thụy Lam",
        ],
        [
            "An Lĩnh 0-0 Bến Sứ (H1): Đội trưởng dự bị",
            "An Lĩnh đánh bại Bến Sứ, giành huy chương đồng",
            "Người dân đổ ra đường khi An Lĩnh đánh bại Bến Sứ",
        ],
        [
            "Số ca ngộ độc bánh mì ở An Lĩnh tăng lên hơn 80",
            "Số ca ngộ độc bánh mì ở An Lĩnh tăng lên hơn 160",
        ],
        [
            "Công điện ứng phó mưa lũ ở An Lĩnh",
            "Mưa lũ ở An Lĩnh làm 50 người chết và mất tích",
            "Hạ cấp độ rủi ro thiên tai do lũ ở An Lĩnh",
        ],
    ],
)
def test_the_outcome_beats_previews_questions_reactions_and_bulletins(titles):
    assert chosen(titles) == titles[1]


@pytest.mark.parametrize("early_reports", [2, 60])
def test_the_newest_toll_beats_one_that_more_titles_give(early_reports):
    newest = "Số người chết trong vụ cháy chung cư An Lĩnh tăng lên 151"
    assert chosen(["Cháy chung cư ở An Lĩnh, 44 người chết"] * early_reports + [newest]) == newest


def test_an_untitled_article_is_never_preferred():
    assert chosen(["", "Vì sao chợ cháy?", ""]) == "Vì sao chợ cháy?"


def test_a_title_adds_news_by_other_words_or_a_higher_toll():
    titles = [
        "Cháy lớn ở chung cư An Lĩnh",
        "Cháy chung cư ở An Lĩnh, 55 người chết",
        "Đã có 50 người thiệt mạng",
        "Bắt ba giám đốc công ty xây dựng",
        "Ba giám đốc công ty xây dựng bị bắt",
    ]
    assert headline.adding_news(["Cháy chung cư ở An Lĩnh, 44 người chết"], titles) == [1, 3]


@pytest.mark.parametrize(
    ("title", "dead"),
    [
        ("Lở đất, hơn 1.000 người chết, 1 người sống sót", 1000),
        ("Hai học sinh bị điện giật tử vong", 2),
        ("Động đất 7,4 độ, nhiều người chết", 0),
        ("Ngày 20/11 người dân tưởng niệm người chết", 0),
        ("Cứu 300 người, không ai tử vong", 0),
    ],
)
def test_toll(title, dead):
    assert toll(title) == dead


@pytest.mark.parametrize(
    ("title", "is_outcome"),
    [("An Lĩnh vô địch", True), ("Phố xá tắc nghẽn sau trận An Lĩnh vô địch", False)],
)
def test_an_outcome_in_the_background_is_not_the_titles_news(title, is_outcome):
    assert dict(zip(SIGNS, signs(title), strict=True))["outcome"] == is_outcome


def test_a_call_is_no_headline_if_its_lead_says_that_it_was_a_courtesy():
    titles = [*["Tổng thống Thụy Lam điện đàm với bà Mai Khôi"] * 2, "Bà Mai Khôi tái đắc cử"]
    leads = [*["Ông chúc mừng bà Mai Khôi tái đắc cử."] * 2, "Bà được đa số phiếu."]
    assert chosen(titles, leads) == titles[2]


def test_a_long_event_is_headed_from_its_busiest_day_on():
    days = np.repeat([0, 1, 2, 3], [20, 10, 25, 5])
    reports = Reports(days * 0 + 1, days, days, days, np.zeros(60, appraiser.APPRAISAL))
    assert set(days[headline.shortlist(reports)]) == {2, 3}


def test_a_toll_from_elsewhere_is_not_the_events():
    own = "Mưa lũ ở An Lĩnh làm 7 người chết"
    titles = [*["Mưa lũ gây ngập nhiều xã ở An Lĩnh"] * 22, own, "Mưa lũ ở Nepal làm 44 người chết"]
    assert chosen(titles) == own


def test_a_title_is_at_home_by_the_place_that_it_names():
    assert is_at_home("Bão gây mưa lớn ở miền Trung")
    assert not is_at_home("Bão gây mưa lớn ở Thụy Lam")


def test_the_title_with_the_words_that_the_others_repeat_has_most_in_common():
    titles = ["Cháy chợ An Lĩnh", "Cháy chợ", "An Lĩnh", "Tiểu thương trắng tay"]
    n = np.arange(4)
    reports = Reports(n * 0, n, n * 0, n, np.zeros(4, appraiser.APPRAISAL))
    found = headline.evidence(reports, n, titles, headline.cosines(titles))
    assert found["common words"].tolist() == [0.8, 0.4, 0.4, 0]


def test_of_several_appointments_that_to_the_highest_office_heads():
    lesser = ["Ông Lê Văn Nam được bầu làm Phó thủ tướng"] * 3
    highest = "Chủ tịch nước Trần Thị Mai tái đắc cử"
    lists = ["14 bộ trưởng nhiệm kỳ mới", "Tiêu chuẩn để trở thành Chủ tịch nước"]
    assert chosen([*lesser, highest, *lists]) == highest


def test_an_appointment_does_not_take_the_place_of_other_news():
    strike = "Không quân tập kích thủ đô, 40 người thiệt mạng"
    assert chosen([strike, strike, "Phó tổng thống được chỉ định làm Tổng thống"]) == strike
