"""Reports count what an analyst would count by hand."""

import csv
import re
from datetime import date

import pytest
from playwright.sync_api import expect

from analytics.findings.comparisons.report import Tally, period_before, report
from analytics.findings.search import stage as search_stage
from analytics.findings.search.matching import Search, parse
from analytics.store.scope import Scope
from tests.browser import follow, overflows
from tests.story_desk import Desk, day

MARCH = {"q": "Zenair", "from": "2025-03-01", "to": "2025-03-31"}


@pytest.fixture
def mentions(db):
    desk = Desk()
    ids = {
        "early": desk.publish("a", on=-3, title="Zenair ra mắt"),
        "first": desk.publish("b", on=0, at="00:00", title="Zenair mở đường bay"),
        "advert": desk.publish("c", on=2, title="Zenair tặng vé"),
        "aside": desk.publish("d", on=5, lead="Có cả Zenair"),
        "last": desk.publish("e", on=30, at=None, by="beta", title="=Zenair lãi lớn"),
        "late": desk.publish("f", on=31, title="Zenair đổi tên"),
        "other": desk.publish("g", on=5, by="beta"),
    }
    desk.analyse()
    list(search_stage.run())
    return ids


def test_counts_by_place_outlet_and_period_less_the_excluded(mentions):
    excluded = [mentions["advert"], mentions["other"]]
    found = report(Scope.of_days(day(0), day(30)), Search(parse("zenair")), excluded)
    assert (found.now, found.before) == (Tally(2, 1, 5), Tally(1, 0, 1))
    assert [(o.name, o.now, o.before) for o in found.outlets] == [
        ("alpha", Tally(1, 1, 3), Tally(1, 0, 1)),
        ("beta", Tally(1, 0, 2), Tally(0, 0, 0)),
    ]
    assert found.mention_ids == [mentions[name] for name in ("first", "aside", "last")]
    assert found.excluded_ids == [mentions["advert"]]
    assert [i.first_day.day for i in found.intervals if i.tally.mentions] == [1, 6, 31]


@pytest.mark.parametrize(
    ("period", "before"),
    [
        ("2025-11-01 2025-11-30", "2025-10-01 2025-10-31"),
        ("2025-01-01 2025-03-31", "2024-10-01 2024-12-31"),
        ("2025-03-01 2025-03-10", "2025-02-19 2025-02-28"),
    ],
)
def test_the_period_before(period, before):
    earlier = period_before(Scope.of_days(*map(date.fromisoformat, period.split())))
    assert f"{earlier.first_day} {earlier.last_day}" == before


def test_the_address_fixes_the_dates_and_refuses_what_is_wrong(mentions, client):
    assert client.get("/report/?q=Zenair").url == "/report/?q=Zenair&from=2025-03-03&to=2025-04-01"
    for wrong in [{"exclude": "x"}, {"exclude": range(301)}, {"q": "(Zenair"}]:
        assert client.get("/report/", MARCH | wrong).status_code == 400
    february = client.get("/report/", MARCH | {"from": "2025-02-01", "to": "2025-02-28"})
    assert "No articles to compare" in february.text

    listed = client.get("/report/", MARCH | {"exclude": mentions["advert"], "download": "mentions"})
    rows = list(csv.DictReader(listed.getvalue().decode("utf-8-sig").splitlines()))
    assert [row["mention"] for row in rows] == ["headline", "passing", "headline"]


def test_an_analyst_excludes_an_article_prints_and_shares(demo, page):
    page.goto("/search/?q=%22chợ Bến Sứ%22")
    follow(page, page.get_by_role("link", name="Report", exact=True))
    count = int(page.inner_text("#totals dd >> nth=0"))
    expect(page.locator(".mentions li")).to_have_count(count)
    title = page.inner_text(".in-headline a >> nth=0")
    page.get_by_label("Exclude", exact=True).first.check()
    follow(page, page.get_by_role("button", name="Update the report"))
    expect(page.locator(".struck a")).to_have_text([title])
    expect(page.locator("#totals dd").first).to_have_text(str(count - 1))
    expect(page.locator("#counted")).to_contain_text(re.compile(r"Excluded\s*1 article"))

    def mentions():
        boxes = page.locator("#mentions [type=checkbox]")
        return boxes.evaluate_all("all => all.map(box => [box.value, box.checked])")

    address, shown = page.input_value("#share input"), mentions()
    assert len(shown) == count
    page.context.clear_cookies()
    page.goto(address)
    page.wait_for_selector(".drawn")
    assert mentions() == shown

    page.emulate_media(media="print")
    page.wait_for_selector(".main-svg[width='680']")
    expect(page.locator(":is(button, input, select, nav):visible")).to_have_count(0)
    expect(page.get_by_text(address)).to_be_visible()
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 390, "height": 800})
    page.reload()
    assert not overflows(page)
    page.get_by_label("Exclude", exact=True).last.uncheck()
    page.get_by_role("button", name="Update the report").click()
    expect(page.locator("#totals dd").first).to_have_text(str(count))
