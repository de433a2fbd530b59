"""An export of articles, imported into an empty installation, gives the same articles."""

import tempfile
from datetime import date, datetime
from pathlib import Path

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from common import clock
from crawler.importers import read
from crawler.models import Article, Category, Section, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from trendsite.web.files.downloads import WRITERS
from trendsite.web.files.formats import Table

KINDS = ["jsonl", "csv", "xlsx"]
MIDNIGHT = clock.start_of(date(2025, 3, 1))
FIELDS = [
    *["key", "url", "title", "description", "body", "author", "tags", "published", "time_known"],
    *["source__host", "source__name", "section__name", "section__category__name"],
]
WITH_ADDRESSES = [
    {"title": "=1+1", "description": "@ai", "body": "-2 độ\n+3 độ", "author": "'=A1"},
    {"title": "Một thẻ", "tags": ("Hà Nội, Việt Nam",), "section": "Bóng đá"},
    {"title": "Nhiều thẻ", "tags": ("a; b", 'c "d"', "e|f"), "section": "Góc riêng"},
    {"title": "Thẻ lạ", "tags": ("[mới]",), "section": "Thể thao"},
    {"title": "Không", "tags": ("None",), "author": "Na", "section": "Xe"},
    {"title": "Viết &amp; thế nào", "body": "Thẻ <p> đóng bằng </p>.\nDòng hai"},
    {"title": "<r>2025</r>", "description": '"Trích", rồi; hết', "published": MIDNIGHT},
    {"title": "007", "description": "1e5", "published": MIDNIGHT, "time_known": False},
    {"title": "Giây", "published": datetime(2025, 3, 1, 23, 59, 58, tzinfo=clock.VIETNAM)},
    {"title": "Dài", "body": "chữ, và dài\n" * 16_666 + "hết 😀"},
    {"description": "Chỉ có lời dẫn"},
]


@pytest.mark.parametrize("kind", KINDS)
def test_awkward_articles_come_back_whole(db, tmp_path, kind):
    named = Source.objects.create(name="Tin Sớm", host="tinsom.example")
    unaddressed = Source.objects.create(name="Báo Giấy", host="baogiay.invalid")
    store(
        named,
        [ArticleFields(f"https://khac.example/{n}", **f) for n, f in enumerate(WITH_ADDRESSES)],
    )
    store(unaddressed, [ArticleFields(title="Tổng", published=MIDNIGHT, time_known=False)])
    own = Category.objects.create(name="Chuyện lạ")
    Section.objects.filter(name="Bóng đá").update(category=own)
    Section.objects.filter(name="Xe").update(category=None)
    stored = Article.objects.order_by("key").values(*FIELDS)
    before, path = list(stored.all()), tmp_path / f"out.{kind}"
    call_command("export", "articles", output=path)

    call_command("import_articles", path)
    assert set(Article.objects.values_list("revision", flat=True)) == {1}
    assert list(stored.all()) == before

    for rows in (Article.objects.all(), Source.objects.all(), own):
        rows.delete()
    call_command("import_articles", path)
    assert list(stored.all()) == before


texts = st.text("a1 ,;|'\"=-@[]\\<>&_ệ", min_size=1, max_size=6).map(str.strip).filter(bool)


@pytest.mark.parametrize("kind", KINDS)
@given(author=texts, tags=st.lists(texts, max_size=3))
def test_any_text_and_tags_read_back(kind, author, tags):
    table = Table(["title", "author", "tags", "outlet_section"], [("Tin", author, tags, "")])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"out.{kind}"
        path.write_bytes(b"".join(WRITERS[kind](table)))
        [row] = read(path)
    assert (row.fields.author, row.fields.tags) == (author, tuple(tags))
