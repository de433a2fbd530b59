import lxml.html
import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission

from crawler import schedule
from crawler.models import Backfill, Category, CrawlRun, Identity, Import, Source
from crawler.runner import crawl
from tests.newspaper import HOST, days_ago, titles, whole

SOURCES, BACKFILLS = "/admin/crawler/source/", "/admin/crawler/backfill/"


def edit(client, source, **fields):
    form = {"name": source.name, "parser": source.parser, "interval": 15}
    for inline in ("sections", "feeds"):
        form |= {f"{inline}-TOTAL_FORMS": 0, f"{inline}-INITIAL_FORMS": 0}
    response = client.post(f"{SOURCES}{source.id}/change/", form | fields)
    source.refresh_from_db()
    return response


def test_every_list_and_row_opens(admin_client, site, source):
    site.publish("Một")
    site.answer(site.publish("Mất"), 404)
    schedule.run_work(source.id)
    Import.objects.create(name="tin.csv")
    for model in admin.site._registry:
        if model._meta.app_label == "crawler":
            address = f"/admin/crawler/{model._meta.model_name}/"
            assert admin_client.get(address, follow=True).status_code == 200
            row = f"{address}{model.objects.last().pk}/change/"
            assert admin_client.get(row, follow=True).status_code == 200


def test_a_sources_page_states_its_terms(admin_client):
    page = admin_client.get(f"{SOURCES}{Source.objects.get(parser='vnexpress').id}/change/").text
    assert "non-profit" in page and "agent name Scrapy" in page


def test_times_of_day_are_checked_and_tidied(admin_client, source):
    schedule.run_work(source.id)  # so that the page works out the next crawl from the times
    assert "at least one time" in edit(admin_client, source, interval=0).text
    assert "not a time of day" in edit(admin_client, source, interval=0, times="25h").text
    assert "above to use these" in edit(admin_client, source, times="18h").text
    edit(admin_client, source, interval=0, times="18h, 6h30")
    assert source.schedule == "06:30, 18:00"


def test_a_section_is_mapped_on_its_sources_page(admin_client, source):
    section, travel = source.sections.create(name="Đi"), Category.objects.get(name="Du lịch")
    rows = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 1, "0-id": section.id, "0-category": travel.id}
    edit(admin_client, source, **{f"sections-{name}": value for name, value in rows.items()})
    assert source.sections.get().category == travel


def test_the_parser_is_fixed_once_there_are_articles(admin_client, site, source):
    site.publish("Một")
    crawl(source)
    assert "cannot change" in edit(admin_client, source, parser="generic").text


def test_pause_resume_and_crawl_now(admin_client, source):
    Source.objects.update(filled_until=days_ago(1), feeds_only=True)
    due = []
    for action in ("pause", "resume", "pause", "crawl_now"):
        admin_client.post(f"{SOURCES}{source.id}/do/{action}/")
        due.append(schedule.due_work())
    assert due == [[], [source.id], [], [source.id]]


def test_crawl_now_does_not_wait_for_the_pages_back_off(admin_client, site, feed_source):
    site.answer(site.publish("Một"), 404, 404, None)
    for _ in range(3):
        crawl(feed_source)
    assert not whole()
    admin_client.post(f"{SOURCES}{feed_source.id}/do/crawl_now/")
    schedule.run_work(feed_source.id)
    assert whole() == {"Một"}


def opened_form(client, source):
    page = lxml.html.fromstring(client.get(f"{SOURCES}{source.id}/change/").text)
    return dict(page.get_element_by_id("source_form").form_values())


def test_a_form_saves_only_what_was_changed_in_it(admin_client, feed_source):
    form = opened_form(admin_client, feed_source)
    Source.objects.update(paused=True, feeds_only=True, interval=60)
    admin_client.post(f"{SOURCES}{feed_source.id}/change/", form | {"name": "Tên mới"})
    saved = Source.objects.values_list("name", "paused", "feeds_only", "interval")
    assert saved.get(host=HOST) == ("Tên mới", True, True, 60)

    form = opened_form(admin_client, feed_source)
    del form["paused"]
    admin_client.post(f"{SOURCES}{feed_source.id}/change/", form)
    assert saved.get(host=HOST) == ("Tên mới", False, True, 60)


def test_a_source_with_no_feed_cannot_be_resumed(admin_client):
    source = Source.objects.create(name="Nhập", host="nhap.example")
    form = opened_form(admin_client, source)
    del form["paused"]
    for path, data in [("do/resume/", {}), ("change/", form)]:
        page = admin_client.post(f"{SOURCES}{source.id}/{path}", data, follow=True).text
        assert "has no feed, so it stays paused" in page
        assert "Resumed" not in page and "successfully" not in page
        assert Source.objects.get(id=source.id).paused


def test_a_double_click_makes_one_backfill(admin_client, source):
    for first in (3, 3, 4):
        days = {"source": source.id, "first_day": days_ago(first), "last_day": days_ago(1)}
        assert admin_client.post(f"{BACKFILLS}add/", days).status_code == 302
    assert [job.days for job in Backfill.objects.order_by("id")] == [3, 4]


def test_looking_is_not_enough_to_act(client, django_user_model, site, source):
    viewer = django_user_model.objects.create_user("viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_source"))
    client.force_login(viewer)
    assert client.post(f"{SOURCES}{source.id}/do/pause/").status_code == 403
    assert client.post(f"{SOURCES}add/", {"address": HOST}).status_code == 403
    assert not site.requests


def test_a_backfill_is_checked_cancelled_and_resumed(admin_client, site, source):
    def add(first, last):
        days = {"first_day": days_ago(first), "last_day": days_ago(last)}
        return admin_client.post(f"{BACKFILLS}add/", {"source": source.id} | days)

    site.publish("Xưa", 24 * 50)
    site.publish("Nay")
    crawl(source)
    assert "after the last" in add(1, 2).text and "in the future" in add(1, -1).text
    add(51, 50)
    job = Backfill.objects.get()
    admin_client.post(f"{BACKFILLS}{job.id}/do/cancel/")
    assert schedule.due_work() == [] and "0 of 2 days" in admin_client.get(BACKFILLS).text
    admin_client.post(f"{BACKFILLS}{job.id}/do/resume/")
    schedule.run_work(source.id)
    assert titles() == {"Xưa", "Nay"}
    assert "Done; days not covered: 1" in admin_client.get(BACKFILLS).text


def test_a_skipped_page_can_be_fetched_again(admin_client, site, feed_source):
    site.answer(site.publish("Trở lại"), 404, None)
    crawl(feed_source)
    feed_source.skippedpage_set.update(retry_at=None)
    chosen = {"action": "try_again", "_selected_action": feed_source.skippedpage_set.get().id}
    admin_client.post("/admin/crawler/skippedpage/", chosen)
    crawl(feed_source)
    assert whole() == {"Trở lại"}


def test_a_source_without_articles_can_be_deleted(admin_client, site, source):
    schedule.run_work(source.id)
    admin_client.post(f"{SOURCES}{source.id}/delete/", {"post": "yes"})
    assert not Source.objects.filter(host=HOST).exists() and not CrawlRun.objects.exists()


@pytest.mark.parametrize("contact", ["a@b.example\r\nX: y", "tòa-soạn@b.example", "anyone"])
def test_the_contact_must_be_fit_for_a_header(admin_client, contact):
    admin_client.post("/admin/crawler/identity/1/change/", {"contact": contact})
    assert Identity.load().contact == ""
