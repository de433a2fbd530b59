import pytest

from analytics.text.paid_content import is_marked

PLAIN = {
    "host": "banmai.example",
    "section": "Kinh doanh",
    "url": "https://banmai.example/kinh-doanh/tin-1.htm",
    "author": "Lan Anh",
    "tags": ["ngân hàng"],
}


@pytest.mark.parametrize(
    ("changes", "marked"),
    [
        ({}, False),
        ({"section": "THÔNG TIN DOANH NGHIỆP"}, True),
        ({"author": "Thông tin dịch vụ"}, True),
        ({"tags": ["xe", "Nội dung được tài trợ"]}, True),
        ({"url": "https://banmai.example/kinh-te/thong-tin-doanh-nghiep/tin-1.htm"}, True),
        ({"host": "tuoitre.vn", "section": "Cần biết"}, True),
        ({"section": "Cần biết"}, False),
        ({"tags": ["quảng cáo", "tài trợ"]}, False),
        ({"url": "https://banmai.example/quang-cao-sai-bi-phat-1.htm?from=/quang-cao/"}, False),
        ({"section": "", "url": "", "author": "", "tags": []}, False),
    ],
)
def test_marks(changes, marked):
    assert is_marked(**PLAIN | changes) is marked
