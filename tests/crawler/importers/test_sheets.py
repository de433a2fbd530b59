"""Workbooks as offices keep them."""

from crawler.importers import BadRow, Row
from tests.crawler.importers.samples import rows_of, workbook

HEADER = ["Ngày", "Nguồn", "Tiêu đề", "Link"]
ADDRESS = "https://bao.example/mua-100{}.html"


def titles(rows):
    return [row.fields.title if isinstance(row, Row) else None for row in rows]


def test_merged_cells_hold_for_each_of_their_rows():
    def merge(sheet):
        for column, name in zip("BCD", HEADER, strict=False):
            sheet.merge_range(f"{column}2:{column}3", name)
        sheet.merge_range("B4:B5", "13/05/2025")
        sheet.merge_range("C5:C6", "Tin Sớm")

    cells = {3: ["", "Báo Mẫu", "A"], 4: ["", "", "B"], 5: ["", "", "C"], 6: ["", "", "D"]}
    rows = rows_of("a.xlsx", workbook(cells, finish=merge))
    assert [(r.fields.title, r.source, r.fields.published is not None) for r in rows] == [
        ("A", "Báo Mẫu", True),
        ("B", "Tin Sớm", True),
        ("C", "Tin Sớm", False),
        ("D", "", False),
    ]


def test_a_link_gives_its_address_whatever_it_shows():
    def link(sheet):
        sheet.write_url("E2", ADDRESS.format(0), string="Xem bài")
        sheet.write_formula("E3", f'=HYPERLINK("{ADDRESS.format(1)}","Xem bài")', value="Xem bài")
        sheet.write_url("D4", ADDRESS.format(2), string="C")
        sheet.write_url("E5", ADDRESS.format(3), string="https://bao.example/mu…")

    cells = [HEADER, *(["", "", title] for title in "ABCD")]
    rows = rows_of("a.xlsx", workbook([], cells, finish=link))
    assert titles(rows) == list("ABCD")
    assert [row.fields.url for row in rows] == [ADDRESS.format(n) for n in range(4)]


def test_signatures_under_the_table_are_no_articles():
    footer = [
        [],
        ["", "", "Hà Nội, ngày 14 tháng 5 năm 2025"],
        ["NGƯỜI LẬP BIỂU", "", "TRƯỞNG PHÒNG"],
        ["", "", "(Ký, ghi rõ họ tên)"],
        ["", "", "Họ Và Tên"],
    ]
    rows = rows_of("a.xlsx", workbook([HEADER, ["13/05/2025", "", "A"], ["", "", "B"], *footer]))
    assert titles(rows) == ["A", "B", None, None, None, None]
    assert all("signature" in row.reason for row in rows if isinstance(row, BadRow))


def test_articles_that_follow_a_signature_are_kept():
    cells = [HEADER, ["", "", "Người lập"], ["", "", "A"], ["13/05/2025", "", "B"]]
    assert titles(rows_of("a.xlsx", workbook(cells))) == [None, "A", "B"]


def test_a_headline_about_a_director_is_no_signature():
    headlines = ["Giám đốc: Sẽ không tăng giá", "Giám đốc bị bắt", "Mưa"]
    assert titles(rows_of("a.xlsx", workbook([["title"], *([t] for t in headlines)]))) == headlines
