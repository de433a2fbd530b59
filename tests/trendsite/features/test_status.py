from analytics.models import StageRecord
from common import clock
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
