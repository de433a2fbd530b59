"""A report's page, its ticks and its files."""

import csv
import html
import io
import re
import zipfile

import pytest
from django.urls import reverse
from playwright.sync_api import expect
from pptx import Presentation
from python_calamine import CalamineWorkbook

from tests.browser import follow, overflows, settle
from tests.press_desk import MARCH, PressDesk, zenair
from trendsite.features.report import listing


@pytest.fixture
def ids(db):
    return zenair()


def listed(response):
    return [m.id for group in response.context["groups"] for m, *_ in group.mentions]


def test_the_address_fixes_the_dates_and_refuses_what_is_wrong(ids, client):
    assert client.get("/report/?q=Zenair").url == "/report/?q=Zenair&from=2025-03-03&to=2025-04-01"
    for wrong in [
        *[{"exclude": "x"}, {"exclude": range(301)}, {"q": "(Zenair"}, {"only": "x"}],
        *[{"rival": list("abcde")}, {"rival": "(a"}, {"download": "x"}],
    ]:
        assert client.get("/report/", MARCH | wrong).status_code == 400, wrong

    listed = client.get("/report/", MARCH | {"exclude": ids["advert"], "download": "mentions"})
    rows = list(csv.DictReader(listed.getvalue().decode("utf-8-sig").splitlines()))
    assert [row["mention"] for row in rows] == ["headline", "passing", "headline"]


def test_it_says_what_it_counted_and_what_it_cannot_know(ids, client):
    page = client.get("/report/", MARCH | {"rival": ['"Bolt Air"', "zenair"]})
    assert page.context["handout"].said == {
        "mentions": "Zenair was mentioned in 4 articles (3 in the headline). "
        "That is 3 more than in February 2025.",
        "earned": "Earned coverage was 3 of the 4. Counted apart: promotion (1).",
        "voice": "Share of voice: Zenair 75%; Bolt Air 25%.",
        "tone": "Tone of the earned coverage, as a guess: 1 good, 1 neutral, 1 bad.",
        "worst": "The worst news was “=Zenair bị phạt <b>nặng</b>” "
        "(31 Mar 2025, 1 article in 1 outlet).",
    }
    assert "<b>" not in page.text
    assert listed(client.get("/report/", MARCH | {"only": "bad"})) == [ids["last"]]
    assert listed(client.get("/report/", MARCH | {"worst": ids["last"]})) == [ids["last"]]
    assert listed(client.get("/report/", MARCH | {"affair": ids["first"]})) == [ids["first"]]

    february = client.get("/report/", MARCH | {"from": "2025-02-01", "to": "2025-02-28"})
    assert "The period before was not collected." in february.text
    assert "January 2025: not collected" in february.text
    long_ago = MARCH | {"from": "2020-01-01", "to": "2020-01-31"}
    assert "No articles were collected in this period." in client.get("/report/", long_ago).text
    for file in ("slides", "workbook"):
        assert client.get("/report/", long_ago | {"download": file}).getvalue()[:2] == b"PK"


def test_ticks_stay_with_their_subject(ids, client):
    ticked = MARCH | {"exclude": ids["advert"], "ticked_in": "Zenair", "rival": ["Bolt", ""]}
    same = client.get("/report/", ticked, follow=True)
    assert same.context["report"].excluded_ids == [ids["advert"]]
    other = client.get("/report/", ticked | {"q": "vé"}, follow=True)
    assert listed(other) == [ids["advert"]]


def test_an_editor_corrects_a_tone_from_the_list(ids, admin_client, client):
    button = f"article={ids['last']}&amp;answer=neutral"
    assert button in admin_client.get("/report/", MARCH).text
    assert button not in client.get("/report/", MARCH).text
    admin_client.post(reverse("correct_tone"), {"correction": html.unescape(button)})
    assert client.get("/report/", MARCH).context["report"].worst == []


def test_a_name_of_several_words_is_kept_together(db, client):
    desk = PressDesk()
    desk.write("Ông Phạm Minh Chính thăm Zenair", lead="Thủ tướng Phạm Minh Chính đến Hà Nội.")
    desk.write("Vi phạm chính sách, chưa chứng minh")
    desk.analyse()
    found = client.get("/report/", MARCH | {"rival": ["Phạm Minh Chính", "sách minh"]})
    assert [voice.now.mentions for voice in found.context["report"].voices] == [1, 1, 1]


def test_headings_count_every_page_and_print_has_them_all(ids, client, monkeypatch):
    monkeypatch.setattr(listing, "A_PAGE", 1)
    first = client.get("/report/", MARCH)
    assert [(g.outlet, g.total, len(g.mentions)) for g in first.context["groups"]] == [
        ("alpha", 2, 1)
    ]
    assert len(listed(client.get("/report/", MARCH | {"whole": 1, "only": "bad"}))) == 4


def test_slides_have_editable_charts_and_no_formula(ids, client):
    answer = client.get("/report/", MARCH | {"rival": "=Bolt OR Air", "download": "slides"})
    assert 'filename="zenair-2025-03-01-2025-03-31.pptx"' in answer["Content-Disposition"]
    slides = {
        s.shapes.title.text: s.shapes for s in Presentation(io.BytesIO(answer.getvalue())).slides
    }
    worst = [shape.text for shape in slides["The worst news"] if shape.has_text_frame]
    assert any(text.startswith("=Zenair bị phạt <b>nặng</b>") for text in worst)

    def chart(title):
        [found] = [shape.chart for shape in slides[title] if shape.has_chart]
        return found, {series.name: series.values for series in found.plots[0].series}

    voice, shares = chart("Share of voice")
    assert shares == {"March 2025": (0.75, 0.25), "February 2025": (1, 0)}
    cells = zipfile.ZipFile(io.BytesIO(voice.part.chart_workbook.xlsx_part.blob))
    assert b"=Bolt OR Air" in cells.read("xl/sharedStrings.xml")
    assert b"<f>" not in cells.read("xl/worksheets/sheet1.xml")
    assert chart("Tone by outlet")[1] == {
        "Bad news": (0, 1),
        "Neutral": (1, 0),
        "Good news": (1, 0),
    }
    assert chart("Tone over time")[1]["Bad news"][30] == 1


def test_the_workbook_has_every_clipping_as_text(ids, client):
    file = client.get(
        "/report/", MARCH | {"exclude": ids["aside"], "download": "workbook"}
    ).getvalue()
    book = CalamineWorkbook.from_filelike(io.BytesIO(file))
    _headings, *rows = book.get_sheet_by_name("Clippings", load_merged_cells=False).to_python()
    assert [(str(row[0]), row[1], row[3], row[5]) for row in rows] == [
        ("2025-03-01", "00:00", "Zenair mở đường bay", "Good news"),
        ("2025-03-03", "08:00", "Zenair giảm giá vé", "Promotion"),
        ("2025-03-31", "", "=Zenair bị phạt <b>nặng</b>", "Bad news"),
    ]
    assert (
        book.get_sheet_by_name("Excluded", load_merged_cells=False).to_python()[1][3]
        == "Sân bay mới"
    )


def test_no_tick_is_lost_on_turning_the_page_or_printing(ids, page, monkeypatch):
    monkeypatch.setattr(listing, "A_PAGE", 2)
    page.add_init_script("window.print = () => (document.title = 'printed')")
    page.goto("/report/?q=Zenair&from=2025-03-01&to=2025-03-31")
    total, boxes = page.locator("#totals dd").first, page.get_by_label("Exclude", exact=True)
    boxes.first.check()
    page.emulate_media(media="print")
    expect(page.locator(".mentions a").first).to_have_css("text-decoration-line", "none")
    page.emulate_media(media="screen")
    follow(page, page.get_by_role("button", name="2", exact=True))
    expect(total).to_have_text("3")
    expect(page.locator(".struck a")).to_have_text(["Zenair giảm giá vé"])

    boxes.first.check()
    follow(page, page.get_by_role("button", name="Print"))
    expect(page).to_have_title("printed")
    expect(total).to_have_text("2")
    expect(page.locator("#counted")).to_contain_text(re.compile(r"Excluded\s*2 articles"))
    page.emulate_media(media="print")
    settle(page)
    expect(page.locator(":is(button, input, select, nav):visible")).to_have_count(0)
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 390, "height": 800})
    page.reload()
    assert not overflows(page)
