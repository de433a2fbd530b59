import io
import os
import subprocess
import sys
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from crawler.models import Article, Category, CollectedDay, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

pytestmark = pytest.mark.django_db


def test_an_import_reports_counts_and_covers_its_days(run):
    items = [
        {"title": "Mưa", "url": "https://www.bao.example/mua", "published": "2025-03-03T23:00Z"},
        {"title": "Nắng", "source": "bao.example"},
        {"title": "Gió", "published": "\x1b[2J"},
    ]
    first = run(*items)
    assert "news.jsonl:3: “ [2J” is not a date" in first
    assert "2 added, 0 updated, 0 unchanged, 1 skipped" in first
    assert "left out of timelines: 1" in first
    assert "0 added, 0 updated, 2 unchanged" in run(*items)
    source = Source.objects.get(host="bao.example")
    assert (source.paused, source.article_set.count()) == (True, 2)
    assert list(CollectedDay.objects.values_list("source", "day")) == [
        (source.id, date(2025, 3, 4))
    ]


def test_an_article_imported_and_then_crawled_is_one(run):
    run({"title": "Mưa", "url": "http://vnexpress.net/mua-4000001.html", "source": "VNE"})
    crawled = ArticleFields(url="https://vnexpress.net/mua-to-4000001.html", body="Nước dâng.")
    store(Source.objects.get(host="vnexpress.net"), [crawled])
    assert list(Article.objects.values_list("title", "body")) == [("Mưa", "Nước dâng.")]


def test_sources_named_in_words(run):
    run(
        *(
            {"title": f"Tin {n}", "source": name}
            for n, name in enumerate(["tuoi tre", "Báo Mẫu", ""])
        )
    )
    hosts = Article.objects.order_by("title").values_list("source__host", flat=True)
    assert list(hosts) == ["tuoitre.vn", "baomau.invalid", "imported.invalid"]


def test_a_few_unknown_labels_become_categories_and_many_are_left_to_an_admin(run):
    run({"title": "A", "category": "The thao"}, {"title": "B", "category": "Nông nghiệp"})
    names = Article.objects.order_by("title").values_list("section__category__name", flat=True)
    assert list(names) == ["Thể thao", "Nông nghiệp"]
    categories = Category.objects.count()
    output = run(*({"title": f"Tin {n}", "category": f"Mục {n}"} for n in range(21)))
    assert "Sections to map onto categories in the admin: Mục 0, Mục 1," in output
    assert Category.objects.count() == categories


def test_a_text_without_a_title_is_named_by_its_opening(run):
    run({"text": "Mưa lớn\nNước dâng."})
    assert Article.objects.values_list("title", "body").get() == ("Mưa lớn", "Mưa lớn\nNước dâng.")


def test_a_refused_file_fails_the_command_but_not_the_other_rows(run, tmp_path):
    (tmp_path / "cut.json").write_text('[{"title": "Gió"}, {"ti')
    with pytest.raises(CommandError, match=r"cut\.json:1"):
        run({"title": "Mưa"}, also=[tmp_path / "cut.json"])
    assert set(Article.objects.values_list("title", flat=True)) == {"Gió", "Mưa"}


@pytest.mark.django_db(transaction=True)
def test_the_report_is_printed_under_any_locale(shared_db, tmp_path):
    (tmp_path / "tin.csv").write_text("Tiêu đề\nMưa\n")
    command = [sys.executable, "-m", "trendsite", "import_articles", tmp_path / "tin.csv"]
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "Title ← Tiêu đề" in subprocess.check_output(command, env=ascii_only).decode()


def test_it_fails_when_no_row_is_good(run):
    with pytest.raises(CommandError, match="No row"):
        run({"name": "Mưa"})


@pytest.mark.parametrize("kind", ["jsonl", "csv", "xlsx"])
def test_an_export_imports_again(run, tmp_path, kind):
    run(
        {
            "url": "https://bao.example/mua",
            "title": '=Mưa, "lũ"',
            "description": "+5 mm",
            "body": "- Một.\nHai.",
            "author": "An; Nhiên",
            "tags": ["mưa, lũ", "bão"],
            "category": "Kinh tế",
            "published": "2025-03-04T06:30:15",
        },
        {"title": "Nắng", "published": "2025-03-05", "source": "Báo Mẫu", "tags": ["nắng nóng"]},
        {"body": "Gió."},
    )
    fields = "source key url title description body author tags published time_known"
    articles = Article.objects.order_by("key").values(*fields.split(), "section__category")
    before = list(articles.all())
    exported = tmp_path / f"export.{kind}"
    call_command("export", "articles", "--format", kind, "--output", exported)

    output = io.StringIO()
    call_command("import_articles", exported, stdout=output)
    assert "0 added, 0 updated, 3 unchanged" in output.getvalue()
    Article.objects.all().delete()
    call_command("import_articles", exported, stdout=output)
    assert list(articles.all()) == before
