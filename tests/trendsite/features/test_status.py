import lxml.html
from django.utils import translation

from analytics.models import StageRecord
from common import clock, incidents
from common.problems import Problem
from crawler import schedule
from tests.browser import chromium, overflows, page  # noqa: F401
from tests.newspaper import HOST


def test_errors_are_shown_but_not_to_the_public(client, admin_user, site, feed_source, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    site.answer("/the-gioi.rss", 403)
    schedule.run_work(feed_source.id)
    StageRecord.objects.create(name="words", failed=clock.now(), error="OSError: <disk full>")

    def shown():
        text = client.get("/status/", SERVER_NAME="localhost").text
        assert "Refused" in text and "Something needs a look" in text
        return {"answered 403" in text, "OSError: &lt;disk full&gt;" in text}

    assert shown() == {True}
    settings.PUBLIC = True
    assert shown() == {False}
    client.force_login(admin_user)
    assert shown() == {True}


def test_a_crawl_error_is_in_each_readers_language(admin_client, site, feed_source):
    site.answer("/the-gioi.rss", 403)
    with translation.override("vi"):
        schedule.run_work(feed_source.id)
        killed = Problem("The crawler was killed by signal %(signal)s", signal=9)
    incidents.note(incidents.Kind.CRAWL_CUT_OFF, feed_source.id, detail=killed)
    english, vietnamese = (
        admin_client.get("/status/", headers={"accept-language": code}).text
        for code in ("en", "vi")
    )
    for words in ("answered 403", "killed by signal 9"):
        assert words in english and words not in vietnamese
    assert killed in vietnamese and killed not in english


def test_an_admin_adds_an_outlet_and_sees_it_working(page, shared_db, admin_user, site):  # noqa: F811
    site.publish("Nước sạch về xã")
    page.goto("/admin/crawler/source/add/")
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", "password")
    page.keyboard.press("Enter")
    page.fill("[name=address]", HOST)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("heading", name="Nước sạch về xã").wait_for()
    page.get_by_label("Feeds only").check()
    page.get_by_role("button", name="Save and start collecting").click()
    page.get_by_role("row", name=HOST).get_by_role("button", name="Crawl now").click()
    page.get_by_text("will be crawled").wait_for()

    schedule.run_work(*schedule.due_work())
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/status/")
    shown = page.locator(".source", has_text=HOST).inner_text()
    assert "Working" in shown and "Read in the last 24 hours: 1." in shown
    assert "0 of 28 days" in shown and not overflows(page)


def test_a_failing_first_run_shows_on_the_front_page_at_the_top_of_status_and_in_health(
    client, site, feed_source
):
    assert client.get("/health").json()["collection"] == "ok"
    site.answer(site.publish("Một"), 403)
    schedule.run_work(feed_source.id)
    assert client.get("/health").json()["collection"] == "failing"
    assert "Collecting is failing for Báo Mẫu." in client.get("/").text
    top = lxml.html.fromstring(client.get("/status/").text).cssselect(".page-head")[0]
    assert "Báo Mẫu: Refused. It refuses the crawler its article pages." in top.text_content()
    listed = {row["source"]["host"]: row for row in client.get("/api/status").json()["sources"]}
    assert (listed[HOST]["tone"], listed[HOST]["today"]) == ("bad", 1)
    assert listed[HOST]["cause"] == "It refuses the crawler its article pages."


def test_nothing_is_said_to_work_while_collecting_is_off(client, site, feed_source, settings):
    schedule.run_work(feed_source.id)
    settings.CRAWL = False
    status = client.get("/status/").text
    assert "No news is being collected" in status and "--no-crawl" in status
    assert "Working" not in status and "Next crawl" not in status
    assert client.get("/health").json()["collection"] == "off"
    assert "Collecting is switched off." in client.get("/").text
