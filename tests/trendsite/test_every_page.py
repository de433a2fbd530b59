"""Every page that a reader can open, in Chromium: accessible, legible, and fit for a phone."""

from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.urls import get_resolver, resolve

from tests.browser import overflows, small_texts
from tests.languages import unmarked
from tests.trendsite import test_nothing_blocked_shows as samples
from trendsite.accounts.passwords import password_link
from trendsite.web.navigation import ACCOUNT, FOOTER, MASTHEAD

PHONE, WIDE = {"width": 390, "height": 844}, {"width": 1440, "height": 900}
SERIOUS = {"serious", "critical"}
ALL_RULES = {"resultTypes": ["violations"]}
COLOUR_RULES = {**ALL_RULES, "runOnly": ["color-contrast", "link-in-text-block"]}


def test_every_page(demo, admin_client, admin_user, page, live_server):
    secret = samples.find_secret(demo)
    samples.furnish(admin_user, secret)
    addresses = [address for address, _html in one_address_a_page(admin_client, secret)]
    reached = {resolve(urlsplit(address).path).view_name for address in addresses}
    menus = [FOOTER, ACCOUNT, *(views for _label, views in MASTHEAD)]
    assert reached >= {view.page for views in menus for view in views}
    admin_user.refresh_from_db()
    addresses += [password_link(admin_user).removeprefix(settings.SITE_URL), "/missing/"]
    cookies = {
        settings.SESSION_COOKIE_NAME: admin_client.session.session_key,
        settings.LANGUAGE_COOKIE_NAME: "vi",  # its labels are the longer
    }
    page.context.add_cookies(
        [{"name": name, "value": value, "url": live_server.url} for name, value in cookies.items()]
    )
    found = [f"{address}: {fault}" for address in addresses for fault in faults(page, address)]
    assert not found, "\n".join(found)

    # The checks can fail.
    page.evaluate("document.body.innerHTML += '<p style=\"color: #222\">Dim</p>'")
    assert list(findings(page, COLOUR_RULES, "dark"))
    page.evaluate("document.querySelector('h1').style.fontSize = '10px'")
    assert len(small_texts(page)) == 1


def test_every_english_page_marks_the_news_as_vietnamese(demo, admin_client, admin_user):
    secret = samples.find_secret(demo)
    samples.furnish(admin_user, secret)
    pages = dict(one_address_a_page(admin_client, secret))
    found = {address: unmarked(html) for address, html in pages.items()}
    assert {address: texts[:3] for address, texts in found.items() if texts} == {}
    assert any(unmarked(html.replace(' lang="vi"', "")) for html in pages.values())


def one_address_a_page(client, secret):
    """For each route that answers with a page, a sample that has news on it if any has."""
    known = samples.path_arguments(secret)
    for route, name in samples.patterns(get_resolver().url_patterns):
        for address in reversed(samples.addresses_of(route, name, known)):
            response = client.get(address)
            if response.status_code == 200:
                if "text/html" in response["Content-Type"]:
                    yield address, response.text
                break


def faults(page, address):
    """The `page` fixture itself fails on any error in the console, the content policy's too."""
    # The last page is done with, and would draw its charts twice more.
    page.evaluate("() => { if (window.Plotly) Plotly.react = () => {} }")
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="light")
    page.goto(address)
    page.locator("figure.chart:not(.drawn)").first.wait_for(state="detached")
    if overflows(page):
        yield "scrolls sideways"
    yield from (f"too small on a phone: {text}" for text in small_texts(page)[:3])
    page.evaluate(AXE_SCRIPT)
    yield from findings(page, ALL_RULES, "light")
    page.set_viewport_size(WIDE)
    page.emulate_media(color_scheme="dark")
    yield from findings(page, COLOUR_RULES, "dark")
    yield from (f"too small: {text}" for text in small_texts(page)[:3])


def findings(page, rules, scheme):
    for found in page.evaluate("async rules => (await axe.run(rules)).violations", rules):
        if found["impact"] in SERIOUS:
            yield f"{found['id']} in {scheme} at {[node['target'] for node in found['nodes'][:3]]}"
