import numpy as np
import pytest

from analytics.methods.news import appraiser, headline
from analytics.methods.news.reports import Reports
from analytics.text.statements import toll


def chosen(titles):
    """The titles come an hour apart, from three outlets in turn, and are one story."""
    n = np.arange(len(titles))
    appraisal = appraiser.shipped().appraise(titles, [""] * len(titles))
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
