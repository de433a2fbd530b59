import pytest

from crawler.models import Category, Source
from crawler.sections import filed_under


@pytest.mark.parametrize(
    ("on_page", "in_feed", "chosen", "right"),
    [
        ("Ngân hàng", "Kinh tế", {}, "Kinh tế"),
        ("Chứng khoán", "Kinh tế", {}, "Kinh tế"),
        ("Thể thao", "Tin tức", {}, "Thể thao"),
        ("Ngân hàng", "Mới nhất", {}, "Ngân hàng"),
        ("Ẩm thực", "Nhịp quê", {"Nhịp quê": "Đời sống"}, "Nhịp quê"),
        ("Địa ốc xanh", "Kinh tế", {"Địa ốc xanh": "Bất động sản"}, "Địa ốc xanh"),
        ("", "Kinh tế", {}, "Kinh tế"),
    ],
)
def test_the_section_of_an_added_outlets_article(db, on_page, in_feed, chosen, right):
    source = Source.objects.create(host="bao.example")
    for name, category in chosen.items():
        source.sections.create(name=name, category=Category.objects.get(name=category))
    assert filed_under(source, on_page, in_feed) == right


def test_a_shipped_outlets_page_names_the_top_level(db):
    assert filed_under(Source.objects.get(parser="vnexpress"), "VnE-GO", "Xe") == "VnE-GO"
