"""Chromium on a live server. A test fails if its page logs an error or leaves this machine."""

import shutil
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import TimeoutError, expect, sync_playwright

from tests.offline.loopback_only import is_loopback
from tests.processes import wait_until

PROGRAMS = ["chromium", "chromium-browser", "google-chrome"]
PATIENCE_MS = 120_000  # Playwright's 5 and 30 seconds are too few on a busy machine
SMALLEST_TEXT = 11  # pixels
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
# This list replaces Playwright's own, so it repeats those of its entries that matter here.
UNUSED_FEATURES = [
    *["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"],  # they load two hidden pages in each window
    "SpareRendererForSitePerProcess",
    *["AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"],
    *["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades"],
    *["PaintHolding", "PreconnectToSearch"],
]
LEAN = ["--disable-gpu", f"--disable-features={','.join(UNUSED_FEATURES)}"]


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        pytest.skip("Browser tests need Chromium on the PATH (Debian: apt install chromium)")
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE + LEAN)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium, live_server):
    """A Playwright page, 1440 pixels wide and in English: `page.goto("/")`."""
    yield from _watched_page(chromium, live_server, viewport={"width": 1440, "height": 900})


@pytest.fixture
def phone(chromium, live_server):
    """The same, 390 pixels wide and with a touch screen."""
    screen = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    yield from _watched_page(chromium, live_server, **screen)


def _watched_page(chromium, live_server, **screen):
    context = chromium.new_context(base_url=live_server.url, locale="en", **screen)
    context.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    page = context.new_page()
    problems = []

    def check_request(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and not is_loopback(address.hostname):
            problems.append(f"Requested {request.url}")

    def check_message(message):
        # The status of the page itself is for the test to judge.
        own_status = "status of 4" in message.text and message.location["url"] == page.url
        if message.type == "error" and not own_status:
            problems.append(f"{message.text} ({message.location['url']})")

    context.on("request", check_request)
    page.on("console", check_message)
    page.on("pageerror", lambda error: problems.append(str(error)))
    yield page
    context.close()
    assert not problems


def settle(page):
    """Waits until the page has its styles, fonts and charts, after which nothing on it moves."""
    page.wait_for_load_state()
    expect(page.locator("figure.chart:not(.drawn)")).to_have_count(0)
    page.evaluate("async () => void await document.fonts.ready")


def follow(page, control):
    """Clicks a link or a button, and waits for the page that it leads to."""
    with page.expect_navigation():
        control.click()
    settle(page)


def follow_chart(page, mark, position=None):
    """Clicks the middle of a chart's bar or point, and waits for the page that it leads to."""
    settle(page)

    def is_pointed_at():
        page.mouse.move(0, 0)
        mark.hover(force=True, position=position)
        with suppress(TimeoutError):
            page.wait_for_selector(".plot.pointing", timeout=1000)
            return True

    # Plotly ignores a click on what it has not seen hovered, and a redraw makes it forget.
    wait_until(is_pointed_at)
    with page.expect_navigation():
        page.mouse.down()
        page.mouse.up()
    settle(page)


def overflows(page):
    """Whether the page scrolls sideways."""
    settle(page)
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def small_texts(page):
    """The visible texts that are too small to read. A chart shrinks its own by scaling them."""
    return page.evaluate(
        """smallest => [...document.querySelectorAll("body *")].filter(element => {
            const hasText = node => node.nodeType === Node.TEXT_NODE && node.data.trim();
            if (![...element.childNodes].some(hasText)) return;
            if (!element.checkVisibility() || element.closest("#js-plotly-tester")) return;
            const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
            const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
            return size > 0 && size < smallest - 0.05;
        }).map(element => element.textContent)""",
        SMALLEST_TEXT,
    )
