"""Saving a report, sharing it by link and having it mailed."""

import io
import re
from datetime import datetime
from urllib.parse import urlencode

import pytest
import time_machine
from django.contrib.auth.models import User
from django.core import mail
from django.test import Client
from lxml import html
from pptx import Presentation

from analytics.findings.categories.editing import merging
from analytics.models import ArticleWords, ToneCorrection
from common import clock
from tests.press_desk import MARCH, zenair
from trendsite.alerts import monthly, outbox
from trendsite.background import future_times
from trendsite.features.report import saving
from trendsite.models import Delivery, SavedReport
from trendsite.operations.contents import kept_models

WORDS = {
    "words-name": "Quý I",
    "words-summary": "Tháng <tốt>.\r\nTiếp tục.",
    "words-worst": "Đã nộp phạt.",
}


@pytest.fixture
def ids(db):
    return zenair()


@pytest.fixture
def owner(db):
    client = Client(headers={"accept-language": "en"})
    client.force_login(User.objects.create_user("lan", "lan@example.org"))
    return client


@pytest.fixture
def saved(ids, owner):
    address = "/reports/new/?" + urlencode(MARCH | {"exclude": ids["advert"]})
    assert owner.post(address, MARCH | WORDS | {"rival": "Bolt"}).status_code == 302
    return SavedReport.objects.get()


def at(*moment):
    return time_machine.travel(datetime(*moment, tzinfo=clock.VIETNAM), tick=False)


def test_a_saved_report_keeps_its_words_and_ticks_for_its_owner_alone(
    saved, ids, owner, admin_client
):
    home = f"/reports/{saved.id}/"
    page = owner.get(home)
    assert "Tháng &lt;tốt&gt;.<br>Tiếp tục." in page.text
    assert [voice.now.mentions for voice in page.context["report"].voices] == [3, 1]
    assert home in owner.get("/report/").text
    assert SavedReport in kept_models()

    ticked = owner.post(home, {"exclude": [ids["first"], ids["last"]], "download": "slides"})
    assert ticked.url == f"{home}?download=slides"
    assert owner.get(home).context["report"].mention_ids == [ids["advert"], ids["aside"]]
    owner.post(f"{home}edit/", MARCH | {"words-summary": "Mới"})
    saved.refresh_from_db()
    assert (saved.comments, len(saved.excluded)) == ({"summary": "Mới"}, 2)
    owner.post(f"{home}edit/", MARCH | {"q": "Bolt", "words-voice": "Chưa có đối thủ"})
    assert SavedReport.objects.get().excluded == []
    assert owner.get(home).context["handout"].comments == {"summary": "Chưa có đối thủ"}

    for address in (home, f"{home}edit/", f"{home}change/"):
        assert admin_client.post(address, {"do": "share"}).status_code == 404
    admin_client.post(f"{home}change/", {"do": "delete"})
    assert SavedReport.objects.get().share_secret is None


def test_a_double_click_on_delete_ends_on_the_list(saved, owner):
    for _ in range(2):
        assert owner.post(f"/reports/{saved.id}/change/", {"do": "delete"}).url == "/report/"
    assert not SavedReport.objects.exists()
    assert owner.get("/report/").text.count("The report was deleted.") == 1


def test_the_monthly_mail_is_greyed_out_until_there_is_a_mail_server(saved, owner, settings):
    for server, disabled in [("", True), ("memorymail://", False)]:
        settings.EMAIL_URL = server
        page = html.fromstring(owner.get(f"/reports/{saved.id}/").text)
        [button] = page.cssselect("button[value=monthly]")
        assert ("disabled" in button.attrib) == disabled


def test_what_is_refused_loses_no_word(saved, owner, monkeypatch):
    monkeypatch.setattr(saving, "MOST_SAVED", 1)
    edit = f"/reports/{saved.id}/edit/"
    wrong = [
        {"q": "(a"},
        {"q": ""},
        {"to": "2020-01-01"},
        {"rival": list("abcde")},
        {"words-tone": "x" * 351},
    ]
    for address, change in [*((edit, one) for one in wrong), ("/reports/new/", {})]:
        answer = owner.post(address, MARCH | {"words-summary": "Đừng mất"} | change)
        assert (answer.status_code, "Đừng mất" in answer.text) == (400, True), change
    assert SavedReport.objects.get().comments == saved.comments


def test_a_double_click_saves_and_mails_once(saved, ids, owner, settings):
    address = "/reports/new/?" + urlencode(MARCH | {"exclude": ids["advert"]})
    assert owner.post(address, MARCH | WORDS | {"rival": "Bolt"}).url == f"/reports/{saved.id}/"
    settings.EMAIL_URL = "memorymail://"
    for second in (0, 1, 30):
        with at(2025, 4, 2, 9, 0, second):
            owner.post(f"/reports/{saved.id}/change/", {"do": "mail"})
    assert (SavedReport.objects.count(), Delivery.objects.count()) == (1, 2)


def test_a_clock_set_back_an_hour_does_not_mail_the_month_again(saved):
    with at(2025, 4, 20):
        monthly.subscribe(saved, "en")
    for hour in (8, 7, 8):
        with at(2025, 5, 1, hour):
            future_times.take_back()
            monthly.queue_due()
    assert Delivery.objects.count() == 1


def test_the_mail_says_what_the_page_cannot_be_sure_of(saved, ids, owner, settings):
    settings.EMAIL_URL = "memorymail://"
    SavedReport.objects.update(excluded=[ids["last"]])
    ToneCorrection(article_id=ids["aside"], tone=-1, made=clock.now()).save()
    ArticleWords.objects.filter(pk=ids["rival"]).update(indexed=False)
    monthly.mail_report(saved, "en")
    outbox.send_due()
    for text in (mail.outbox[0].body, owner.get(f"/reports/{saved.id}/").text):
        assert "1 article of this period is still being indexed" in text
        assert "too slight or too uncertain" in text
        assert "No bad news" not in text


def test_filters_are_kept_and_follow_a_merge(ids, owner):
    owner.post("/reports/new/?q=Zenair&source=beta&tone=bad", MARCH | {"words-tone": "Nhận định"})
    saved = SavedReport.objects.get()
    assert owner.get(f"/reports/{saved.id}/").context["report"].mention_ids == [ids["last"]]
    SavedReport.objects.update(filters={"categories": [7], "without": [8]})
    merging.send(None, old=7, new=8)
    assert SavedReport.objects.get().filters == {"categories": [8]}
    owner.post(f"/reports/{saved.id}/edit/", MARCH | {"unfiltered": "on"})
    assert SavedReport.objects.get().filters == {}


def test_a_link_opens_one_report_and_nothing_else_until_it_is_revoked(
    saved, ids, owner, client, settings
):
    settings.ALLOWED_HOSTS, settings.PUBLIC = ["testserver", "news.example"], False
    change = f"/reports/{saved.id}/change/"
    owner.post(change, {"do": "share"})
    address = f"/shared/{SavedReport.objects.get().share_secret}/"
    page = client.get(address, {"q": "Bolt", "from": "2020-01-01", "exclude": ids["first"]})
    assert page.context["report"].mention_ids == [ids[name] for name in ("first", "aside", "last")]
    assert "Đã nộp phạt." in page.text
    leads_to = set(re.findall(r'(?:href|action)="(/[^"?#]*)', page.text))
    assert {path for path in leads_to if "/static/" not in path} == {"/", "/language/", address}
    assert client.get(address, {"download": "slides"}).getvalue()[:2] == b"PK"
    assert client.post(address).status_code == 405
    for other in ("/", "/report/?q=Zenair", f"/reports/{saved.id}/", "/api/report?q=Zenair"):
        assert client.get(other).status_code in (302, 401)

    User.objects.update(is_active=False)
    assert client.get(address).status_code == 404
    User.objects.update(is_active=True)
    owner.post(change, {"do": "revoke"})
    assert client.get(address).status_code == 404
    owner.post(change, {"do": "share"})
    assert client.get(address).status_code == 404


def test_it_is_mailed_once_a_month_until_it_is_stopped(saved, owner, client, settings, monkeypatch):
    change = f"/reports/{saved.id}/change/"
    assert owner.post(change, {"do": "monthly"}).status_code == 400
    settings.EMAIL_URL = "memorymail://"
    with at(2025, 3, 20):
        owner.post(change, {"do": "monthly"})
    with at(2025, 4, 1, 7, 59):
        monthly.queue_due()
        assert not Delivery.objects.exists()

    with at(2025, 4, 1, 8):
        # A second scheduler runs after the first has read the report, and before it claims it.
        def meanwhile():
            monkeypatch.undo()
            monthly.queue_due()
            return monthly.next_time()

        monkeypatch.setattr(monthly, "next_time", meanwhile)
        monthly.queue_due()
        outbox.send_due()
    [letter] = mail.outbox
    assert letter.subject == "Press report: Quý I, March 2025"
    assert "Zenair was mentioned in 3 articles" in letter.body
    assert "Tiếp tục." in letter.body
    slides, workbook = letter.attachments
    assert Presentation(io.BytesIO(slides.content)).slides[0].shapes.title.text == "Quý I"
    assert workbook.filename == "quy-i-2025-03-01-2025-03-31.xlsx"

    with at(2025, 7, 9):
        monthly.queue_due()
        outbox.send_due()
    assert [one.subject for one in mail.outbox[1:]] == ["Press report: Zenair, June 2025"]
    assert "Tiếp tục." not in mail.outbox[1].body

    with at(2025, 5, 9):  # the clock was fast
        future_times.take_back()
    assert clock.day_of(SavedReport.objects.get().mail_due).isoformat() == "2025-06-01"
    stop = letter.extra_headers["List-Unsubscribe"].strip("<>").removeprefix(settings.SITE_URL)
    client.post(stop, {"List-Unsubscribe": "One-Click"})
    assert SavedReport.objects.get().mail_due is None
