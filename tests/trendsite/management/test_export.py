import json
import signal
import subprocess
import zipfile
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from analytics.findings.bursts.queries import explain, timeline
from analytics.findings.keywords.queries import find_keyword
from analytics.findings.trends.queries import front_page
from analytics.pipeline import runner
from analytics.store.scope import Scope, analysed_span
from common import clock
from crawler.importers import read
from crawler.models import Article, Category, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from tests.processes import MANAGE


@pytest.fixture
def export(tmp_path):
    def rows(*arguments):
        call_command("export", *map(str, arguments), "--output", tmp_path / "out.jsonl")
        return [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]

    return rows


def test_the_four_data_sets(demo, export):
    day = demo.peak("typhoon")
    scope, dates = Scope.of_days(day, day), ["--from", day, "--to", day]

    truth = {p.fields.url: p.fields for p in demo.pieces.values() if p.published.date() == day}
    articles = export("articles", *dates)
    assert {a["url"]: (a["title"], a["body"], a["published"]) for a in articles} == {
        url: (f.title, f.body, f.published.isoformat()) for url, f in truth.items()
    }
    assert all(a["keywords"] and a["story"] for a in articles)

    assert [(t["day"], t["rank"], t["headline"]) for t in export("trends", *dates)] == [
        (str(day), rank, t.headline.text) for rank, t in enumerate(front_page(scope).rising, 1)
    ]
    assert {k["rank"] for k in export("keywords", *dates, "-n", 3)} == {1, 2, 3}
    assert export("keywords", *dates, "--idf", "day") != export("keywords", *dates)

    keyword = find_keyword(demo.keyword("typhoon"))
    burst = timeline(scope, keyword.id).bursts[0]
    [why] = explain(Scope.of_days(*analysed_span()), keyword.id, [burst])
    rows = [b for b in export("bursts", *dates) if (b["keyword"], b["level"]) == (keyword.text, 1)]
    assert [(b["start"], b["end"], b["points"], b["trendy_keywords"]) for b in rows] == [
        (str(burst.start), str(burst.end), why.points, why.trendy_keywords)
    ]


@pytest.fixture
def odd_articles(db):
    source = Source.objects.create(name="Tin Sớm", host="tinsom.example")
    day_only = clock.start_of(date(2025, 3, 1))
    store(
        source,
        [ArticleFields("https://tinsom.example/1", "Cầu Lam Giao thông xe", tags=("cầu", "xe"))],
    )
    runner.run_fresh()
    store(
        source,
        [ArticleFields("https://tinsom.example/2", "=1+1", published=day_only, time_known=False)],
    )


def test_undated_and_unanalysed_articles_are_exported(odd_articles, export):
    found = {(a["published"], bool(a["keywords"])) for a in export("articles")}
    assert found == {(None, True), ("2025-03-01", False)}
    assert len(export("articles", "--from", "2025-01-01", "--to", "2025-12-31")) == 1


def test_a_failed_export_keeps_the_old_file(db, tmp_path):
    source = Source.objects.create(name="Tin Sớm", host="tinsom.example")
    tags = tuple(f"{n};" + '"' * 190 for n in range(100))
    store(source, [ArticleFields("https://tinsom.example/1", "Dài", tags=tags)])
    (tmp_path / "out.xlsx").write_text("old")
    with pytest.raises(CommandError, match="CSV or JSON Lines"):
        call_command("export", "articles", "--output", tmp_path / "out.xlsx")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_search_narrows_every_data_set(demo, export):
    name, day = demo.keyword("market-fire"), demo.peak("market-fire")
    search = ["--query", f'"{name}"', "--in", "title", "--from", day, "--to", day]
    titled = {
        id
        for id, p in demo.pieces.items()
        if name.lower() in p.fields.title.lower() and p.published.date() == day
    }
    assert len(titled) > 2
    for what in ("articles", "raw_articles", "segmented_articles", "article_keywords"):
        assert {row["id"] for row in export(what, *search)} == titled
    for what in ("keywords", "category_keywords"):
        assert 0 < max(row["articles"] for row in export(what, *search)) <= len(titled)
    assert 0 < len(export("trends", *search)) < len(export("trends", *search[4:]))
    assert {row["keyword"] for row in export("bursts", *search)} == {f'"{name}"'}
    with pytest.raises(CommandError, match="cannot be narrowed"):
        export("themes", *search)


@pytest.fixture
def filed_article(db):
    source = Source.objects.create(name="Tin Sớm", host="tinsom.example")
    fields = ArticleFields(
        title="../Thành phố: đón khách?",
        description="Sinh viên đi học.",
        body="Giáo viên đến sớm. Trời mưa.",
        section="Giáo dục",
        published=clock.start_of(date(2025, 3, 1)),
    )
    store(source, [fields])
    Category.objects.filter(name="Giáo dục").update(name="../Học/Thi")
    runner.run_fresh()
    return f"2025-03-01/Học Thi/{Article.objects.get().id}-thanh-pho-don-khach.txt"


def test_the_folders_of_vo_2021(filed_article, tmp_path):
    call_command("export", "raw_articles", "--output", tmp_path / "raw")
    files = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.txt")}
    assert files == {"raw/README.txt", f"raw/{filed_article}"}
    [row] = read(tmp_path / "raw")
    assert (row.fields.title, row.fields.section) == ("../Thành phố: đón khách?", "Học Thi")
    assert row.fields.body == "Sinh viên đi học.\nGiáo viên đến sớm. Trời mưa."
    with pytest.raises(CommandError, match="new or empty folder"):
        call_command("export", "raw_articles", "--output", tmp_path / "raw")

    call_command("export", "segmented_articles", "--output", tmp_path / "words.zip")
    title, *rest = zipfile.ZipFile(tmp_path / "words.zip").read(filed_article).decode().splitlines()
    assert "Thành_phố" in title
    assert rest == ["Sinh_viên đi học .", "Giáo_viên đến sớm .", "Trời mưa ."]


def test_a_bad_date_is_named(db):
    with pytest.raises(CommandError, match="from"):
        call_command("export", "trends", "--from", "yesterday")


def test_printing_leaves_other_broken_connections_as_errors(filed_article, capfd):
    call_command("export", "articles")
    assert json.loads(capfd.readouterr().out)["description"] == "Sinh viên đi học."
    assert signal.getsignal(signal.SIGPIPE) == signal.SIG_IGN


def test_a_reader_that_stops_early_ends_it_quietly(shared_db):
    command = [*MANAGE, "export", "articles", "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as export:
        export.stdout.close()
        assert (export.stderr.read(), export.wait()) == (b"", 0)
