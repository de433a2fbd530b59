import gzip
import os

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from crawler.admin import upload_forms
from crawler.models import Article, Import

TABLE = "Tiêu đề;Ngày\nMưa;4/3/2025\nGió;<b>mai</b>\n"


def post(client, **fields):
    url = reverse("admin:crawler_article_upload")
    return client.post(url, fields, headers={"Accept-Language": "en"}, follow="ticket" in fields)


def send(client, content, **fields):
    return post(client, file=SimpleUploadedFile("tin.csv", content), **fields)


def press_import(client, preview, **fields):
    shown = {"ticket": preview.context["pending"].ticket}
    shown["previewed"] = preview.context["choices"].summary()
    return post(client, **shown, **fields, **{"import": "Import"})


@pytest.fixture
def signed_in(page, live_server, admin_client):
    session = {"name": "sessionid", "value": admin_client.session.session_key}
    page.context.add_cookies([session | {"url": live_server.url}])
    page.context.add_cookies([{"name": "django_language", "value": "en", "url": live_server.url}])
    page.goto(reverse("admin:crawler_article_upload"))
    return page


def test_an_upload_is_previewed_and_then_imported_once(admin_client):
    preview = send(admin_client, TABLE.encode("utf-16"))
    assert "It would be: 1 added, 0 updated, 0 unchanged, 1 skipped" in preview.text
    assert "<td>tin.csv:3</td><td>“&lt;b&gt;mai&lt;/b&gt;” is not a date</td>" in preview.text
    assert not Article.objects.exists()
    assert "1 added, 0 updated" in press_import(admin_client, preview).text
    assert "already imported" in press_import(admin_client, preview).text
    assert (Article.objects.get().title, Import.objects.get().who) == ("Mưa", "admin")
    assert not preview.context["pending"].path.exists()


def test_choices_that_were_not_previewed_are_not_imported(admin_client):
    page = press_import(admin_client, send(admin_client, TABLE.encode()), replace="on")
    assert "The choices changed" in page.text
    assert not Article.objects.exists()


def test_columns_are_chosen_and_the_import_is_undone_in_the_browser(signed_in):
    page, content = signed_in, "Cột một,Cột hai,Cột ba\nMưa to,Nước dâng.,nháp\n".encode()
    page.set_input_files("#id_file", {"name": "tin.csv", "mimeType": "text/csv", "buffer": content})
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("status")).to_contain_text("under “Columns”")
    page.get_by_label("Title", exact=True).select_option(label="Cột một")
    page.get_by_label("Body", exact=True).select_option(label="Cột hai")
    page.get_by_role("button", name="Preview again").click()
    expect(page.get_by_role("status")).to_contain_text("Columns not used: Cột ba")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("1 added")
    assert Article.objects.values_list("title", "body").get() == ("Mưa to", "Nước dâng.")
    page.get_by_role("link", name="Undo").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".messagelist")).to_contain_text("1 deleted")
    assert not Article.objects.exists()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("title\nMưa".encode("cp1258"), "not in UTF-8. Save it as UTF-8, or choose its “Encoding”"),
        (b"title,date\nA,3/4/2025\nB,3/14/2025", "month first. Tick “Dates are month first”"),
        (TABLE.encode() * 30_000, "an upload may be 1 MB"),
        (gzip.compress(TABLE.encode() * 60_000), "2 MB once unpacked. Use"),
    ],
    ids=["encoding", "dates", "size", "unpacked size"],
)
def test_a_refused_file_loads_nothing(admin_client, monkeypatch, content, reason):
    monkeypatch.setattr(upload_forms, "MAX_MB", 1)
    monkeypatch.setattr(upload_forms, "MAX_UNPACKED_MB", 2)
    assert reason in send(admin_client, content).text
    assert not Article.objects.exists()


def test_the_browser_refuses_a_large_file_before_sending_it(signed_in, monkeypatch):
    monkeypatch.setattr(upload_forms, "MAX_MB", 1)
    page = signed_in
    page.reload()
    for size, refused in [(2**20 + 1, True), (2**20, False)]:
        file = {"name": "tin.csv", "mimeType": "text/csv", "buffer": b"a" * size}
        page.set_input_files("#id_file", file)
        assert ("may be 1 MB" in page.evaluate("id_file.validationMessage")) == refused


def test_it_needs_the_permission_to_add_articles(client, django_user_model):
    assert send(client, TABLE.encode()).status_code == 302
    client.force_login(django_user_model.objects.create_user("editor", is_staff=True))
    assert send(client, TABLE.encode()).status_code == 403
    assert not Article.objects.exists()


def test_an_abandoned_upload_is_removed_after_a_day(admin_client, tick):
    old, new = (send(admin_client, TABLE.encode()).context["pending"].path for _ in range(2))
    yesterday = old.stat().st_mtime - 25 * 3600
    os.utime(old, (yesterday, yesterday))
    tick()
    assert (old.exists(), new.exists()) == (False, True)
