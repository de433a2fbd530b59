import unicodedata

import pytest

from crawler.outlets import cleaning


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("<b>Phà</b> ngừng <SPAN style='color:red'>chạy</SPAN>", "Phà ngừng chạy"),
        ("Phà<br>ngừng chạy<img src=a.gif>", "Phà ngừng chạy"),
        (" <![CDATA[Ph&agrave; ng&#7915;ng\nchạy]]>", "Phà ngừng chạy"),
        (unicodedata.normalize("NFD", "Phà ngừng chạy"), "Phà ngừng chạy"),
        ("<i>Lạm phát</i> < 4% &amp;amp; tăng trưởng > 7%", "Lạm phát < 4% & tăng trưởng > 7%"),
        ("Phim <Mưa đỏ> và R&D", "Phim <Mưa đỏ> và R&D"),
        ("Khi a <b và c> d", "Khi a <b và c> d"),
    ],
)
def test_a_title_is_plain_text(written, right):
    assert cleaning.title(written) == right


@pytest.mark.parametrize(
    "stamp",
    [
        "(Dân trí) - ",
        "(NLĐO)- ",
        "(Tin.vn) – ",
        "<b>(PLO)-</b>",
        "TTO - ",
        "SONGQUE.VN - ",
        "Sông Quê - ",
        "GD&amp;TĐ - ",
    ],
)
def test_a_lead_loses_the_outlets_stamp(stamp):
    assert cleaning.lead(stamp + "Phà ngừng chạy.", "www.songque.vn") == "Phà ngừng chạy."


@pytest.mark.parametrize(
    "lead",
    [
        "MU - Arsenal là trận cầu đinh.",
        "Hà Nội - Hải Phòng có thêm tàu.",
        "Booking.com - Nền tảng đặt phòng bị phạt.",
        "Sông quê - nơi tôi lớn lên.",
        "(Ảnh) Phà ngừng chạy - khách đi vòng.",
    ],
)
def test_a_lead_keeps_its_own_first_words(lead):
    assert cleaning.lead(lead, "songque.vn") == lead


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("songque.example", ""),
        ("Sông Quê", ""),
        ("CongTy.vn", ""),
        ("https://songque.example/tac-gia/1", ""),
        ("Q.Huy; SONGQUE.EXAMPLE; <b>Thu Hạ</b>", "Q.Huy; Thu Hạ"),
    ],
)
def test_an_author_is_not_a_site(written, right):
    assert cleaning.author(written, "songque.example") == right
