import json

import pytest

from crawler.importers import Reading, report
from crawler.importers.columns import field_named
from crawler.importers.problems import FLAGS
from tests.crawler.importers.samples import archive, fields_of, rows_of, workbook

ADDRESS = "https://bao.example/mua-1001.html"


@pytest.mark.parametrize(
    ("field", "names"),
    [
        ("url", "share_url webUrl canonical-link news_url"),
        ("title", "webTitle post_title og:title"),
        ("body", "fields.bodyText post_content raw_text content/0"),
        ("section", "categorys Categories category[0] news_category"),
        ("tags", "tags/1 tag_list meta_keywords"),
        ("published", "article_date publishedAt published_utc"),
        ("", "image_url thumbnail.url crawled_at updated_at scraped_date body_2 title_1 story id"),
    ],
)
def test_the_names_of_a_field(field, names):
    assert {name: field_named(name) for name in names.split()} == dict.fromkeys(
        names.split(), field
    )


def test_numbered_columns_make_a_list():
    [row] = rows_of("a.csv", "title,tags/0,tags/1,tags/2,author.0,author.1\nMưa,mưa,,lũ,An,Bình")
    assert (row.fields.tags, row.fields.author) == (("mưa", "lũ"), "An; Bình")


def test_a_publication_is_a_date_or_an_outlet():
    dated, named = rows_of("a.csv", "title,publication\nA,2025-03-04\nB,Báo Mẫu\n")
    assert (dated.fields.published.day, dated.source) == (4, "")
    assert (named.fields.published, named.source) == (None, "Báo Mẫu")


def test_objects_within_an_article():
    fields = fields_of(
        excerpt={"rendered": "<p>Nước dâng.</p>"},
        fields={"bodyText": "Cả ngày."},
        author={"id": 1, "name": None},
        image={"url": "https://bao.example/anh-1001.jpg"},
    )
    assert (fields.description, fields.body, fields.url) == ("Nước dâng.", "Cả ngày.", "")


def test_an_article_filed_under_its_address_has_it():
    [row] = rows_of("a.json", json.dumps({ADDRESS: {"title": "Mưa"}}))
    assert row.fields.url == ADDRESS


def test_any_column_can_be_chosen_for_any_field():
    chosen = {"title": "cot a", "description": "Cột A", "body": "title", "url": "#4", "author": ""}
    [row] = rows_of("a.csv", f"Cột A,title,author,\nMưa,Cả ngày.,An,{ADDRESS}\n", chosen=chosen)
    fields = row.fields
    assert (fields.title, fields.description, fields.body) == ("Mưa", "Mưa", "Cả ngày.")
    assert (fields.url, fields.author) == (ADDRESS, "")


def test_whatever_is_left_out_or_assumed_is_said():
    rows = [["title", "ngày", "date", "ghi chú", "trống"], ["Mưa", "1/1/2020", "3/4/2025", "x"]]
    book = workbook(rows, [["Hướng dẫn"]], rows, finish=lambda sheet: sheet.hide())
    reading = Reading()
    rows_of("a.zip", archive({"a.xlsx": book, "b.pdf": "x"}), reading=reading)
    assert report.columns_used(reading) == "Columns: Title ← title; Date ← date."
    assert report.not_read(reading, FLAGS) == [
        "Columns not used: ngày, ghi chú. Choose a column with --column FIELD=NAME.",
        "Not read: a.zip/a.xlsx[Sheet2] (the sheet names no column of text), a.zip/a.xlsx[Sheet3] "
        "(the sheet is hidden), a.zip/b.pdf (files of this kind are not read).",
        "No date shows which comes first, so 3/4/2025 is read as day, then month. "
        "Use --month-first if the month comes first.",
    ]
