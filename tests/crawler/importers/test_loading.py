"""What an import adds, what it leaves alone, and under which source."""

from dataclasses import replace
from datetime import datetime

import pytest
from django.core.management import CommandError

from common.clock import VIETNAM
from crawler import expiry
from crawler.importers import loading
from crawler.models import Article, Category, CollectedDay, Import, ImportEdit, Section, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

pytestmark = pytest.mark.django_db

URL = "https://vnexpress.net/cau-4000001.html"
MORNING = datetime(2025, 3, 4, 6, 30, tzinfo=VIETNAM)
CRAWLED = ArticleFields(URL, "Cầu Rạch Miễu", "", "Cả bài.", section="Xe", published=MORNING)
NOTES = {"url": URL, "title": "Xem lại", "body": "Đăng nhập để đọc", "category": "Việc riêng"}
NOTES |= {"lead": "Cầu thông xe.", "date": "2025-03-09 10:00"}
FIELDS = ("title", "description", "body", "section__name", "published")


@pytest.fixture
def crawled():
    source = Source.objects.get(host="vnexpress.net")
    store(source, [CRAWLED])
    return source


def only_article():
    return Article.objects.values_list(*FIELDS).get()


def everything():
    models = (Source, Section, Category, CollectedDay, Import)
    articles = Article.objects.order_by("id").values_list("id", "url", "tags", "day", *FIELDS)
    return [list(articles), *(list(model.objects.order_by("id").values()) for model in models)]


def hosts():
    return list(Article.objects.order_by("title").values_list("source__host", flat=True))


def test_an_import_fills_gaps_and_says_what_it_kept(run, crawled):
    said = run(NOTES)
    assert only_article() == (CRAWLED.title, "Cầu thông xe.", "Cả bài.", "Xe", MORNING)
    assert "Empty fields filled: Lead (1)." in said
    assert "whose fields are kept: 1. Use --replace" in said
    assert not Category.objects.filter(name="Việc riêng").exists()
    assert CollectedDay.objects.get().day == MORNING.date()


def test_it_replaces_when_asked(run, crawled):
    assert "replaced: Title (1), Body (1), Date (1), Category (1)." in run(
        NOTES, also=["--replace"]
    )
    later = MORNING.replace(day=9, hour=10, minute=0)
    assert only_article() == ("Xem lại", "Cầu thông xe.", "Đăng nhập để đọc", "Việc riêng", later)


@pytest.mark.parametrize(
    "row", [{"title": CRAWLED.title, "lead": "None", "body": "nan"}, {"title": "C?u R?ch Mi?u"}]
)
def test_placeholders_and_lost_letters_never_replace(run, crawled, row):
    assert "0 updated, 1 unchanged" in run({"url": URL} | row, also=["--replace"])


@pytest.mark.parametrize(("day", "updated"), [(4, 1), (5, 0)])
def test_an_hour_is_filled_in_only_for_the_same_day(run, day, updated):
    run({"url": URL, "title": "Cầu", "date": "2025-03-04"})
    assert f"{updated} updated" in run({"url": URL, "title": "Cầu", "date": f"2025-03-0{day} 9:00"})


@pytest.mark.parametrize("held", [1, 100])
@pytest.mark.parametrize("flags", [[], ["--replace"]])
def test_a_dry_run_says_the_same_and_stores_nothing(run, crawled, monkeypatch, held, flags):
    monkeypatch.setattr(loading, "HELD_ROWS", held)
    new = {"url": "https://bao.example/mua-1001.html", "title": "Mưa", "category": "Nông nghiệp"}
    rows = [new, NOTES, new | {"title": "Mưa to"}, NOTES, {"title": "Gió", "date": "mai"}]
    before = everything()
    tried = run(*rows, also=["--dry-run", *flags])
    assert everything() == before
    assert "1 added, 1 updated, 2 unchanged, 1 skipped" in tried
    said = run(*rows, also=flags)
    assert said.startswith(tried.replace("Nothing is stored yet. It would be: ", ""))
    assert Article.objects.get(url=new["url"]).title == "Mưa to"


def test_a_column_is_chosen_by_name(run):
    with pytest.raises(CommandError, match=r"no column “ruột”\. The columns are: title, ruot_bai"):
        run({"title": "Mưa", "ruot_bai": "Cả bài."}, also=["--column", "body=ruột"])
    with pytest.raises(CommandError, match="FIELD=NAME"):
        run({"title": "Mưa"}, also=["--column", "colour=title"])
    assert not Article.objects.exists()
    said = run({"title": "Mưa", "ruot_bai": "Cả bài.", "x": 1}, also=["--column", "lead=ruot_bai"])
    assert "Title ← title; Lead ← ruot_bai.\nColumns not used: x." in said
    assert Article.objects.get().description == "Cả bài."


@pytest.mark.parametrize(
    "listing", ["https://vnexpress.net/thoi-su", "https://bao.example/chu-de/bao-lu-2025.htm"]
)
def test_articles_that_share_a_listing_pages_address_are_all_kept(run, monkeypatch, listing):
    monkeypatch.setattr(loading, "HELD_ROWS", 8)
    rows = [{"url": listing, "title": f"Tin số {n}"} for n in range(30)]
    assert "1 added" in run(rows[5])
    assert "29 added" in run(*rows)
    assert "0 added, 0 updated, 30 unchanged" in run(*reversed(rows))
    assert set(hosts()) == {listing.split("/")[2]}


def test_an_article_whose_title_was_edited_stays_one(run):
    own = "https://bao.example/mua-1001.html"
    rows = [{"url": URL, "title": f"Cầu {n}"} for n in range(5)]
    assert "2 added" in run(*rows, {"url": own, "title": "Mưa"}, {"url": own, "title": "Mưa to"})


@pytest.mark.parametrize("aggregator", ["baomoi.com", "gomtin.example"])
def test_rows_that_link_to_an_aggregator_go_to_their_outlets(run, aggregator):
    rows = [
        {"title": f"Tin {n}", "source": name, "url": f"https://{aggregator}/c/100{n}.epi"}
        for n, name in enumerate(["Tin Sớm", "Báo Tuổi Trẻ", "Chiều Nay", "Tin Sớm"])
    ]
    run(*rows)
    assert hosts() == ["tinsom.invalid", "tuoitre.vn", "chieunay.invalid", "tinsom.invalid"]
    assert "0 added" in run(rows[0])


def test_an_outlets_other_names_make_no_other_source(run):
    named = [("mau.example", "Báo Mẫu"), ("mau.example", "Mẫu"), ("mau.example", "BM")]
    named += [("vnexpress.net", "Reuters"), ("vnexpress.net", "Tuổi Trẻ")]
    run(
        *(
            {"title": f"Tin {n}", "source": name, "url": f"https://{host}/tin-400000{n}.html"}
            for n, (host, name) in enumerate(named)
        )
    )
    assert hosts() == [host for host, _name in named]


def undo(run, place=-1):
    return run(also=["--undo", str(list(Import.objects.order_by("id"))[place].id)])


def test_undoing_leaves_everything_as_it_was(run, crawled):
    before = everything()
    new = {"title": "Mưa", "source": "Báo Mẫu", "date": "2025-03-01", "category": "Nông nghiệp"}
    run(NOTES | {"tags": "cầu"}, new, also=["--replace"])
    Article.objects.update(changed=False)
    assert "Undone: 1 deleted, 1 restored." in undo(run)
    assert everything() == before
    assert Article.objects.get().changed


def test_undoing_keeps_what_a_crawl_has_met_since(run, crawled):
    other = replace(CRAWLED, url=URL.replace("1.", "2."), title="Mưa")
    run(NOTES, {"url": other.url, "title": "Mưa"}, also=["--replace"])
    store(crawled, [other, ArticleFields(URL, body="Bản mới.")])
    undo(run)
    assert list(Article.objects.order_by("id").values_list("title", "body")) == [
        (CRAWLED.title, "Bản mới."),
        ("Mưa", "Cả bài."),
    ]


def test_imports_that_changed_one_article_are_undone_latest_first(run):
    before = everything()
    run({"url": URL, "title": "Cầu"})
    run(NOTES, also=["--replace"])
    with pytest.raises(CommandError, match="Undo these first"):
        undo(run, 0)
    undo(run)
    assert only_article() == ("Cầu", "", "", None, None)
    undo(run)
    assert everything() == before


def test_retention_also_empties_the_text_kept_for_undoing(run, crawled):
    run(NOTES, also=["--replace"])
    assert ImportEdit.objects.get().before["body"] == "Cả bài."
    expiry.empty([Article.objects.get().id])
    assert not ImportEdit.objects.exists()


def test_an_import_that_changed_nothing_is_not_listed(run):
    run({"title": "Mưa"})
    assert "--undo" not in run({"title": "Mưa"})
    assert Import.objects.count() == 1
