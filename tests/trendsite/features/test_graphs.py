import csv
import io
import re
from itertools import combinations
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from analytics.findings.articles.graph import day_nodes, first_view
from analytics.findings.keywords.queries import find_keyword
from analytics.findings.related.queries import MEASURES, learnt_categories, related_words
from analytics.models import Keyword
from analytics.store.scope import Scope
from crawler.models import Article
from tests.browser import chromium, follow, overflows, page  # noqa: F401

MARKUP = '<a href="/x">b</a>'


@pytest.fixture(autouse=True)
def public(settings):
    settings.PUBLIC = True


def labels(page):  # noqa: F811
    page.wait_for_selector(".chart.drawn")
    return page.locator(".annotation-text")


def click(page, label):  # noqa: F811
    with page.expect_navigation():
        label.click(force=True)  # Plotly lays a second link over the text


def test_the_measure_and_category_decide_the_neighbours(demo, client):
    keyword = find_keyword("bão")
    category = next(c for c in learnt_categories() if related_words(keyword.pk, category=c.pk))
    for measure, within in [*((measure, "") for measure in MEASURES), ("cosine", category.pk)]:
        asked = {"q": "BÃO", "measure": measure, "within": within, "n": 5}
        response = client.get("/related/", {**asked, "download": "related-graph"})
        edges = list(csv.reader(io.StringIO(response.getvalue().decode("utf-8-sig"))))
        wanted = related_words(keyword.pk, 5, measure, within or None)
        assert [edge[1] for edge in edges if edge[0] == keyword.text] == [w.text for w in wanted]
        assert len(wanted) == 5


def test_the_graph_counts_what_the_database_holds(demo):
    day = demo.peak("typhoon")
    scope = Scope.of_days(day, day)
    (node,) = day_nodes(scope, first_view(scope))
    largest = node.categories[0]
    members = Article.objects.filter(day=day, section__category=largest.id)

    assert (
        node.size == sum(c.size for c in node.categories) == Article.objects.filter(day=day).count()
    )
    assert largest.size == members.count()
    assert {a.title for a in largest.articles} <= set(members.values_list("title", flat=True))
    assert largest.articles[0].keywords and not largest.articles[-1].keywords


@pytest.mark.parametrize(
    ("address", "status", "says"),
    [
        ("/graph/", 200, "No articles in this period"),
        ("/graph/?open=x.y&open=%00", 200, "No articles in this period"),
        ("/graph/?" + "open=1&" * 61, 400, "At most 60"),
        ("/related/", 200, "No articles in this period"),
        ("/related/?q=<b>", 200, "&lt;b&gt;</span>” is not a keyword"),
        ("/related/?q=mưa", 200, "Not learnt yet"),
        ("/related/?measure=near", 400, "cosine, euclidean"),
        ("/related/?within=77", 400, "have not been learnt"),
    ],
)
def test_an_empty_site_or_a_bad_address_says_what_is_wrong(db, client, address, status, says):
    Keyword.objects.create(key="mưa", text="mưa")
    response = client.get(address)
    assert response.status_code == status
    assert says in response.text


def test_a_reader_on_a_phone_walks_from_word_to_word(demo, page):  # noqa: F811
    near = related_words(find_keyword("bão").pk, measure="jaccard")[:5]
    nearest = min((word.text for word in near), key=len)  # a long label is cut short
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/related/?q=bão&measure=jaccard")

    boxes = labels(page).evaluate_all("all => all.map(a => a.getBoundingClientRect().toJSON())")
    assert len(boxes) > 10 and not overflows(page)
    for a, b in combinations(boxes, 2):
        beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
    click(page, labels(page).filter(has=page.get_by_text(nearest, exact=True)))

    assert page.inner_text("h1") == nearest
    assert parse_qs(urlsplit(page.url).query)["measure"] == ["jaccard"]
    count = page.locator("aside a.number").first
    shared = count.inner_text()
    follow(page, count)
    assert page.inner_text("#count strong") == shared


def test_a_day_opens_down_to_a_keyword_and_headlines_stay_text(demo, page):  # noqa: F811
    day = demo.peak("typhoon")
    Article.objects.filter(day=day).update(title=MARKUP)
    page.goto(f"/graph/?day={day}&open=none")
    assert labels(page).count() == 1

    for place in range(3):  # the day, its first category, that category's first article
        closed = labels(page).count()
        click(page, labels(page).nth(place))
        assert labels(page).count() > closed
    assert labels(page).nth(2).text_content() == MARKUP

    keyword = labels(page).nth(3).text_content()
    click(page, labels(page).nth(3))
    assert page.inner_text("h1").startswith(keyword.rstrip("…"))
    page.go_back()
    click(page, labels(page).first)
    assert labels(page).count() == 1


@pytest.mark.parametrize("width", [390, 1366])
def test_the_keyboard_opens_a_node_and_keeps_its_place(demo, page, width):  # noqa: F811
    page.set_viewport_size({"width": width, "height": 400})
    page.goto(f"/graph/?to={demo.peak('typhoon')}&open=none")
    days = page.get_by_role("group").get_by_role("link")
    assert labels(page).count() == days.count() == 14
    assert page.locator(".plot a:not([tabindex='-1'])").count() == 1

    days.first.focus()
    for _ in range(5):
        page.keyboard.press("ArrowDown")
    expect(days.nth(5)).to_be_focused()
    name, top = days.nth(5).get_attribute("aria-label"), days.nth(5).bounding_box()["y"]
    assert page.evaluate("scrollY") > 0
    with page.expect_navigation():
        page.keyboard.press("Enter")

    opened = page.get_by_role("link", name=name, exact=True, expanded=True)
    expect(opened).to_be_focused()
    assert opened.bounding_box()["y"] == pytest.approx(top, abs=2)
    assert not overflows(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_have_attribute("aria-label", re.compile(name.split(":")[0]))
