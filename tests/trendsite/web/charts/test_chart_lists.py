"""A chart's values and links can be reached without a pointer."""

from urllib.parse import quote

from playwright.sync_api import expect

from analytics.models import Topic
from tests.browser import follow, settle


def opened(page, chart):
    settle(page)
    page.locator(f"#{chart} .values summary").press("Enter")
    lines = page.locator(f"#{chart} .values li > *")
    expect(lines.first).to_be_visible()
    return lines


def test_a_keyboard_reads_each_bar_and_opens_its_articles(demo, page):
    page.goto(f"/keyword/?q={quote(demo.keyword('typhoon'))}")
    lines = opened(page, "timeline")
    bars = page.evaluate("document.querySelector('#timeline .plot').data[0].customdata")
    assert lines.count() == len(bars)
    peak = bars.index(max(bars))
    for key in ["Tab", "End", *["ArrowUp"] * (len(bars) - 1 - peak)]:
        page.keyboard.press(key)
    expect(lines.nth(peak)).to_be_focused()
    count, total, _share = bars[peak]
    assert f" {count} of {total} articles (" in lines.nth(peak).inner_text()
    page.keyboard.press("Tab")
    expect(page.locator("#timeline .source summary")).to_be_focused()
    follow(page, lines.nth(peak))
    assert page.locator("#count strong").inner_text() == str(count)


def test_cells_lines_and_tiles_are_listed_as_text(demo, page):
    page.goto("/themes/")
    cells = opened(page, "themes-over-time")
    links = page.evaluate("Object.values(document.querySelector('.plot').data[0].meta.links)")
    assert cells.evaluate_all("all => all.map(a => a.getAttribute('href'))") == links

    page.goto("/compare/?q=bão&q=giá")
    texts = opened(page, "comparison").all_inner_texts()
    assert sum("bão: " in text for text in texts) == len(texts) / 2
    assert not any("%{" in text or "undefined" in text for text in texts)

    name = "<img src=/x> R&D"
    Topic.objects.update(name=name)
    page.goto("/topics/")
    assert all(text.startswith(name) for text in opened(page, "map").all_inner_texts())


def test_the_map_has_no_blank_tile(demo, page):
    page.goto("/topics/")
    settle(page)
    last = page.evaluate("document.querySelector('#map .plot').data[0].ids.at(-1)")
    Topic.objects.filter(id=last).update(name="W" * 80)
    page.reload()
    settle(page)
    tiles = page.evaluate("document.querySelector('#map .plot').data[0]")
    sizes = dict(zip(tiles["ids"], tiles["values"], strict=True))
    assert sizes[last] == 0 < max(sizes.values())
    expect(page.locator("#list").get_by_text("W" * 80)).to_be_visible()
