import html
import json
import re
from collections import Counter
from datetime import date, timedelta

import numpy as np
import pytest
from django.core.management import call_command

from analytics.findings.articles.one_article import article_detail
from analytics.findings.blocks import editing as blocks
from analytics.findings.themes.one_theme import theme_detail
from analytics.findings.themes.shares import shares
from analytics.methods.rows import from_lists
from analytics.models import BlockRule, DayKeywords, DayThemes, Theme
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.models.themes import MIXTURE_COLUMNS
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from analytics.store.theme_columns import theme_columns
from crawler.models import Article, Source
from tests.analytics.findings.newsroom import publish
from tests.browser import follow, follow_chart, overflows

MARKUP = '<img src=x onerror="alert(1)">%{x}'
FIRST = date(2026, 1, 1)


@pytest.fixture(autouse=True)
def public(settings):
    settings.PUBLIC = True


@pytest.fixture
def planted(db):
    """56 days of 20 articles. One theme grows, one fades, one is steady; one article has none."""
    up, down, steady = (Theme.objects.create(name=name).pk for name in ("up", "down", "steady"))
    a, b = (Source.objects.create(name=name, host=f"{name}.example").pk for name in "ab")
    for n in range(56):
        grown = 2 if n < 28 else 8
        articles, entries = np.zeros(20, ARTICLE_COLUMNS), np.zeros(20, MIXTURE_COLUMNS)
        articles["id"] = entries["id"] = 20 * n + np.arange(1, 21)
        articles["source"] = [a] * 15 + [b] * 5
        entries["themes"][:, 0] = [up] * grown + [down] * (10 - grown) + [steady] * 9 + [0]
        day, nothing = FIRST + timedelta(days=n), from_lists([[]] * 20)
        DayKeywords.objects.create(
            day=day, articles=articles, head=nothing, top=nothing, held=nothing
        )
        DayThemes.objects.create(day=day, entries=entries)
    return up, down, steady


def test_shares_by_month_and_outlet_and_what_is_changing(planted):
    found = shares(Scope.of_days(FIRST, FIRST + timedelta(days=55)), "month")
    assert [month.articles for month in found.stretches] == [620, 500]
    assert [(outlet.name, outlet.articles) for outlet in found.outlets] == [("a", 840), ("b", 280)]
    assert [(x.name, x.articles, x.stretches, x.outlets) for x in found.lines] == [
        ("steady", 504, [279, 225], [280, 224]),
        ("up", 280, [80, 200], [280, 0]),
        ("down", 280, [230, 50], [280, 0]),
    ]
    assert [(line.name, line.earlier, line.lately) for line in found.growing] == [("up", 56, 224)]
    assert [line.name for line in found.fading] == ["down"]


def test_the_export_has_each_theme_in_each_week(planted, tmp_path):
    call_command("export", "themes", "--to", "2026-01-11", "--output", tmp_path / "t.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "t.jsonl").read_text().splitlines()]
    assert [(row["week"], row["id"], row["share"], row["out_of"]) for row in rows] == [
        (week, id, share, total)
        for week, total in (("2025-12-29", 80), ("2026-01-05", 140))
        for id, share in zip(planted, (0.1, 0.4, 0.45), strict=True)
    ]


@pytest.mark.parametrize(
    "query", ["", "by=outlet", "day=2026-01-05", "day=2020-01-01", "hours=3", "from=1990-01-01"]
)
def test_any_period_can_be_shown(planted, client, query):
    assert client.get(f"/themes/?{query}").status_code == 200
    assert client.get(f"/themes/{planted[0]}/?{query}").status_code == 200


@pytest.mark.parametrize("id", [0, 10**6, 10**30])
def test_what_never_was_is_not_found(planted, client, id):
    assert client.get(f"/themes/{id}/").status_code == 404
    assert client.get(f"/articles/{id}/").status_code == 404


def test_before_any_analysis_the_pages_say_so(db, client):
    assert client.get("/themes/").status_code == 200
    assert "waiting for analysis" in client.get(f"/articles/{publish('Tin mới').pk}/").text


def test_figures_link_to_exactly_their_articles(demo, client):
    def count(address):
        return client.get(html.unescape(address)).context["count"]

    response = client.get("/themes/")
    line = response.context["shares"].lines[0]
    listed = re.findall(r'href="(/articles/[^"]+)">[^<]*<small>([\d,]+) ', response.text)
    figures = listed[:4] + listed[-2:]
    theme = client.get(f"/themes/{line.id}/").text
    figures += re.findall(r'href="(/articles/\?[^"]+)">(?:<strong>)?([\d,]+)[ <]', theme)
    for by in ("time", "outlet"):
        cells = client.get("/themes/", {"by": by}).context["grid"].figure["data"][0]
        figures.append((cells["meta"]["links"]["2,1"], cells["hovertext"][2][1].split("<br>")[2]))
    assert len(figures) > 12
    for address, text in figures:
        assert count(address) == int(text.split()[0].replace(",", "")), address


def test_an_articles_page_has_its_story_themes_and_likes_but_not_its_body(demo, client):
    fire = demo.article_ids("market-fire")
    article = Article.objects.get(pk=fire[3])
    response = client.get(f"/articles/{article.pk}/")
    detail, text = response.context["detail"], html.unescape(response.text)
    assert article.title in text and article.url in text
    assert article.body.split("\n")[-1] not in text
    assert detail.story.articles >= 0.7 * len(fire)
    assert 0.4 < sum(theme.weight for theme in detail.themes) <= 1.01
    assert article.pk not in [line.id for line in detail.similar]

    sample = demo.ids_of_kind("everyday")[::150]
    sections = dict(Article.objects.values_list("id", "section__category"))
    same = Counter(
        sections[id] == sections[x.id] for id in sample for x in article_detail(id).similar
    )
    assert same[True] > 2 * same[False] and same[True] > 20


def test_a_blocked_theme_is_named_nowhere(demo, client):
    id = next(id for id in demo.pieces if len(article_detail(id).themes) > 1)
    main, second = article_detail(id).themes[:2]
    blocks.put(BlockRule(kind="theme", theme_id=second.id), "admin")
    assert client.get(f"/themes/{second.id}/").status_code == 404
    for address in ("/themes/", f"/articles/{id}/", f"/articles/?theme={second.id}"):
        assert second.name not in html.unescape(client.get(address).text)
    blocks.put(BlockRule(kind="theme", theme_id=main.id), "admin")
    assert client.get(f"/articles/{id}/").status_code == 404


def test_an_admin_renames_and_blocks_from_a_themes_page(demo, admin_client):
    theme = Theme.objects.first()
    rename, block = re.findall(
        r'href="([^"]+)">(?:Rename|Block this theme)<',
        admin_client.get(f"/themes/{theme.pk}/").text,
    )
    assert admin_client.post(rename, {"name": "Đời sống"}).status_code == 302
    assert '<h1 lang="vi">Đời sống</h1>' in admin_client.get(f"/themes/{theme.pk}/").text
    initial = admin_client.get(html.unescape(block)).context["form"].initial
    assert (initial["kind"], initial["theme"]) == ("theme", str(theme.pk))


def test_a_themes_list_opens_on_articles_that_clearly_belong(demo):
    scope = Scope.of_days(demo.peak("typhoon") - timedelta(days=60), demo.peak("typhoon"))
    line = shares(scope).lines[0]
    listed = theme_detail(scope, line.id).article_ids
    ids, articles = listed[:], table.load(scope)
    assert len(set(ids)) == len(listed) == line.articles
    keywords, places = Theme.objects.get(id=line.id).keywords, articles.position_of[ids]
    routine = story_columns(articles).routine
    clear = [
        np.isin(articles.head.row(n), keywords).sum() >= 2
        and np.isin(articles.head.row(n), keywords[:3]).any()
        and part >= 0.5
        and not routine[n]
        for n, part in zip(places, theme_columns(articles).weights[places, 0], strict=True)
    ]
    assert clear == sorted(clear, reverse=True)
    assert 0 < (turn := sum(clear)) < len(ids)
    assert listed[turn - 1 : turn + 2] == ids[turn - 1 : turn + 2]


def test_a_reader_goes_from_a_cell_to_an_article_and_its_theme(demo, page):
    Theme.objects.update(name=MARKUP)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/themes/?by=outlet")
    grid = page.locator(".drawn .nsewdrag")
    assert grid.bounding_box() and not overflows(page) and not page.locator("main img").count()
    assert page.locator(".heatmap-label text", has_text="%").first.is_visible()
    follow_chart(page, grid, {"x": 10, "y": 38})
    page.wait_for_url("**/articles/?*theme=*")
    follow(page, page.get_by_role("link", name="Details").first)
    assert not overflows(page)
    follow(page, page.locator("#themes a").first)
    page.wait_for_selector(".drawn")
    assert page.locator("h1").inner_text() == MARKUP and not overflows(page)
