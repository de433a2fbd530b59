import csv
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from crawler.models import Category, Source
from tests.browser import follow, follow_chart, overflows, settle

STORYLINE = "market-fire"
HOVER_THROTTLE_MS = 100  # sooner than this, Plotly takes a tap for one on the last mark


def click_bar(page, index):
    follow_chart(page, page.locator(".chart.drawn .barlayer .point").nth(index))


def test_from_a_keyword_to_a_days_articles_and_back(demo, page):
    page.goto("/")
    page.get_by_role("combobox", name="Search the news").fill(demo.keyword(STORYLINE))
    page.keyboard.press("Enter")
    follow(page, page.get_by_text("As a keyword"))
    with page.expect_download() as data:
        page.get_by_text("Download data").click()
    rows = list(csv.DictReader(Path(data.value.path()).read_text("utf-8-sig").splitlines()))
    busiest = max(rows, key=lambda row: int(row["articles"]))
    with page.expect_download() as image:
        page.get_by_text("Save image").click()
    assert Path(image.value.path()).read_bytes().startswith(b"\x89PNG")

    click_bar(page, rows.index(busiest))
    expect(page.locator("#count strong")).to_have_text(busiest["articles"])
    assert f"day={busiest['day']}" in page.url
    page.go_back()
    expect(page.locator(".chart.drawn")).to_be_visible()


def test_a_bar_of_the_map_opens_its_cause_and_follows_dark_mode(demo, page):
    page.goto("/bursts/")
    bar = page.locator(".chart.drawn .barlayer .point path").first
    expect(bar).to_have_css("fill", "rgb(191, 47, 23)")
    page.emulate_media(color_scheme="dark")
    expect(bar).to_have_css("fill", "rgb(255, 122, 92)")
    keyword = page.evaluate("document.querySelector('.plot').data[0].meta.links[0]")
    click_bar(page, 0)
    assert page.url.endswith(keyword)
    expect(page.locator(".burst-list [aria-current], .storyline-head")).to_be_visible()


def test_a_first_tap_shows_the_value_and_a_second_opens_it(demo, phone):
    phone.goto("/bursts/")
    settle(phone)
    address = phone.evaluate("document.querySelector('.plot').data[0].meta.links[0]")
    bars = phone.locator(".barlayer .point")
    expect(phone.locator(".touch-hint")).to_be_visible()
    left = []
    phone.on("request", lambda request: request.is_navigation_request() and left.append(request))

    labels = []
    for bar in (bars.last, bars.first):  # a tap on another bar is a first tap again
        bar.tap(force=True)
        expect(phone.locator(".hovertext")).to_contain_text("articles")
        expect(phone.locator(".hovertext")).not_to_have_text(labels[0] if labels else "")
        labels.append(phone.locator(".hovertext").text_content())
        phone.wait_for_timeout(HOVER_THROTTLE_MS)
    assert not left
    with phone.expect_navigation():
        bars.first.tap(force=True)
    assert phone.url.endswith(address)

    # A finger is wider than a day's bar, and opens the day that it was shown.
    phone.goto(f"/keyword/?q={demo.keyword(STORYLINE)}")
    settle(phone)
    phone.locator(".plot").scroll_into_view_if_needed()
    first = phone.evaluate("document.querySelector('.plot').data[0].x[0]")
    box = phone.locator(".nsewdrag").first.bounding_box()
    phone.touchscreen.tap(box["x"] + 2, box["y"] + 50)
    expect(phone.locator(".hovertext")).to_contain_text("articles")
    with phone.expect_navigation():
        phone.touchscreen.tap(box["x"] + 11, box["y"] + 50)
    assert phone.url.endswith(f"day={first}")


def test_dates_filters_and_language_keep_one_another(demo, page):
    day, source = demo.peak(STORYLINE), Source.objects.first()
    page.goto("/?n=5")
    page.get_by_text("Dates", exact=True).click()
    page.get_by_label("From").fill(str(day))
    page.get_by_label("To", exact=True).fill(str(day))
    follow(page, page.get_by_text("Show these days"))
    page.get_by_text("Filter", exact=True).click()
    page.get_by_role("checkbox", name=source.name).check()
    sport = Category.objects.get(english_name="Sport")
    page.get_by_role("group", name="Leave out").get_by_label("Sport").check()
    follow(page, page.get_by_text("Apply"))
    follow(page, page.get_by_title("Tiếng Việt"))
    expect(page.locator("html")).to_have_attribute("lang", "vi")
    kept = {"n": 5, "from": day, "to": day, "source": source.id, "without": sport.id}
    assert dict(parse_qsl(urlsplit(page.url).query)) == {n: str(v) for n, v in kept.items()}
    page.locator(".views a[href^='/bursts/']").click()
    expect(page.locator(".chosen")).to_contain_text(source.name)
    expect(page.locator(".chosen")).to_contain_text("Trừ: Thể thao")


def test_pages_fit_a_phone(demo, page):
    page.set_viewport_size({"width": 390, "height": 800})
    for address in ("/", "/articles/", f"/keyword/?q={demo.keyword(STORYLINE)}", "/bursts/"):
        page.goto(address)
        expect(page.locator(".chart:not(.drawn)")).to_have_count(0)
        page.get_by_text("Dates", exact=True).first.click()
        assert not overflows(page), address


def test_a_private_site_asks_for_a_sign_in(admin_user, settings, page):
    settings.ALLOWED_HOSTS = ["localhost", "news.example"]
    page.goto("/bursts/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("password")
    page.keyboard.press("Enter")
    page.wait_for_url("**/bursts/")
    page.get_by_label("Account").click()
    page.get_by_text("Sign out").click()
    expect(page.locator("h1")).to_have_text("Sign in")


def test_a_phone_shows_the_chosen_section_and_period(demo, page):
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto("/compare/")
    for row in (".sections", ".views", ".scope-bar .choices"):
        expect(page.locator(f"{row} [aria-current]")).to_be_in_viewport(ratio=0.99)
