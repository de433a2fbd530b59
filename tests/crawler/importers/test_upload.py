import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from crawler.admin import upload
from crawler.models import Article

TABLE = "Tiêu đề;Ngày\nMưa;4/3/2025\nGió;<b>mai</b>\n"


def send(client, content, **fields):
    file = SimpleUploadedFile("tin.csv", content)
    url = reverse("admin:crawler_article_upload")
    return client.post(url, {"file": file, **fields}, headers={"Accept-Language": "en"})


def test_good_rows_load_and_bad_ones_are_listed_as_text(admin_client):
    page = send(admin_client, TABLE.encode("utf-16"), encoding="utf-16").text
    assert Article.objects.get().title == "Mưa"
    assert "1 added, 0 updated, 0 unchanged, 1 skipped" in page
    assert "<td>tin.csv:3</td><td>“&lt;b&gt;mai&lt;/b&gt;” is not a date</td>" in page


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (TABLE.encode("utf-16"), "tin.csv: the text is not in UTF-8"),
        (TABLE.encode() * 30_000, "an upload may be 1 MB"),
        (gzip.compress(TABLE.encode() * 60_000), "2 MB once unpacked. Use"),
    ],
    ids=["encoding", "size", "unpacked size"],
)
def test_a_refused_file_loads_nothing(admin_client, monkeypatch, content, reason):
    monkeypatch.setattr(upload, "MAX_MB", 1)
    monkeypatch.setattr(upload, "MAX_UNPACKED_MB", 2)
    assert reason in send(admin_client, content).text
    assert not Article.objects.exists()


def test_the_browser_refuses_a_large_file_before_sending_it(
    page, live_server, admin_client, monkeypatch
):
    monkeypatch.setattr(upload, "MAX_MB", 1)
    session = {"name": "sessionid", "value": admin_client.session.session_key}
    page.context.add_cookies([session | {"url": live_server.url}])
    page.goto(reverse("admin:crawler_article_upload"))
    for size, refused in [(2**20 + 1, True), (2**20, False)]:
        file = {"name": "tin.csv", "mimeType": "text/csv", "buffer": b"a" * size}
        page.set_input_files("#id_file", file)
        assert ("may be 1 MB" in page.evaluate("id_file.validationMessage")) == refused


def test_it_needs_the_permission_to_add_articles(client, django_user_model):
    assert send(client, TABLE.encode()).status_code == 302
    client.force_login(django_user_model.objects.create_user("editor", is_staff=True))
    assert send(client, TABLE.encode()).status_code == 403
    assert not Article.objects.exists()
