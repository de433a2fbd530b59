import io
import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from analytics.findings.retention import stage as retention
from analytics.findings.tones.stage import STAGE
from analytics.models import ArticleWords, DayTones, StageRecord, StaleDay, ToneCorrection
from analytics.pipeline import stages
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.tone_columns import tone_columns
from crawler.models import Article
from tests.analytics.findings import newsroom
from tests.analytics.findings.newsroom import DAY, publish
from tests.analytics.methods.tone.test_judge import CRASH, MEDAL, OFFER, PLAN
from trendsite.accounts import roles

pytestmark = pytest.mark.django_db


def analyse():
    newsroom.analyse()
    sum(STAGE.run())


@pytest.fixture
def ids():
    """A bad, a good and a neutral article, and promotion."""
    articles = [publish(*text) for text in (CRASH, MEDAL, PLAN, OFFER)]
    analyse()
    return [article.id for article in articles]


def sign_in(client, role=roles.Role.EDITOR):
    roles.assign(user := User.objects.create_user("lan"), role)
    client.force_login(user)


def press(client, article, answer, **more):
    return client.post(
        "/articles/tone/", {"correction": f"article={article}&answer={answer}", **more}
    )


def listed(client, query):
    return sorted(item["id"] for item in client.get(f"/api/articles?{query}").json()["items"])


def told(client, article):
    found = client.get(f"/api/articles/{article}").json()
    return found["tone"], found["tone_by"], found["promotion"], found["promotion_by"]


def exported(client, query):
    return b"".join(client.get(f"/api/exports/articles?{query}").streaming_content)


def test_pages_routes_and_exports_filter_alike(ids, client):
    crash, medal, plan, offer = ids
    for query, wanted in {
        "tone=bad": [crash],
        "tone=good&tone=neutral&promotion=false": [medal, plan],
        "promotion=true": [offer],
    }.items():
        assert listed(client, query) == wanted
        rows = exported(client, f"format=jsonl&{query}").splitlines()
        assert [json.loads(row)["id"] for row in rows] == wanted
        shown = client.get(f"/articles/?day={DAY}&{query}").context["articles"]
        assert sorted(line.id for line in shown) == wanted
    about = client.get("/api/articles?tone=bad&promotion=false").json()["about"]
    assert (about["tones"], about["promotion"]) == (["bad"], False)
    assert "Tone: Bad news; Not promotion" in about["citation"]


@pytest.mark.parametrize("query", ["tone=awful", "promotion=maybe"])
def test_an_unknown_value_is_refused(client, query):
    answer = client.get(f"/api/articles?{query}")
    assert answer.status_code == 400
    assert "must be one of" in answer.json()["detail"]


def test_an_article_that_is_not_judged_yet_has_no_tone(ids, client):
    late = publish(*PLAN).id
    newsroom.analyse()
    assert told(client, late) == (None, None, None, None)
    assert late not in listed(client, "tone=neutral") + listed(client, "promotion=false")


def test_the_workbook_has_the_day_as_a_date_and_the_tone(ids, client):
    file = io.BytesIO(exported(client, "format=xlsx"))
    book = CalamineWorkbook.from_filelike(file)
    head, first, *_ = book.get_sheet_by_name("Data", load_merged_cells=False).to_python()
    row = dict(zip(head, first, strict=True))
    assert row["day"] == DAY
    assert (row["tone"], row["tone_by"]) == ("bad", "guess")


def test_a_list_marks_only_what_is_not_neutral_and_a_reader_cannot_correct(ids, client):
    sign_in(client, roles.Role.READER)
    page = client.get(f"/articles/?day={DAY}", headers={"accept-language": "en"}).text
    assert '<b class="bad">Bad news</b> (guessed)' in page
    assert '<b class="neutral">' not in page
    assert 'name="correction"' not in page
    assert (
        "tử vong" in client.get(f"/articles/{ids[0]}/").text.split('id="tone"')[1].split("</p>")[0]
    )
    assert press(client, ids[0], "good").status_code == 403
    assert not ToneCorrection.objects.exists()


def test_a_correction_shows_at_once_holds_and_can_be_undone(ids, client):
    sign_in(client)
    crash = ids[0]
    assert press(client, crash, "good", next="/articles/?tone=bad").url == "/articles/?tone=bad"
    assert told(client, crash) == ("good", "editor", False, "guess")
    assert listed(client, "tone=bad") == []
    assert press(client, crash, "promotion", next="//elsewhere.example/").url == "/articles/"

    Article.objects.filter(id=crash).update(title="Năm người chết", changed=True)
    analyse()
    assert told(client, crash) == ("good", "editor", True, "editor")
    columns = tone_columns(table.load(Scope.of_days(DAY, DAY)))
    assert (columns.badness[0], columns.corrected.tolist()) == (0, [True, False, False, False])

    press(client, crash, "undo")
    analyse()
    assert told(client, crash) == ("bad", "guess", False, "guess")


def test_a_correction_teaches_the_days_around_it_and_what_comes_later(ids, client):
    sign_in(client)
    near, far = (publish(*PLAN, day=DAY - timedelta(days)).id for days in (2, 30))
    analyse()
    press(client, ids[2], "bad")
    later = publish(*PLAN, day=DAY + timedelta(30)).id
    analyse()
    assert [told(client, id)[:2] for id in (near, far, later)] == [
        ("bad", "guess"),
        ("neutral", "guess"),
        ("bad", "guess"),
    ]


@pytest.mark.parametrize(
    ("article", "answer", "status"),
    [(999_999, "bad", 404), ("x", "bad", 400), (None, "awful", 400), (None, "", 404)],
)
def test_a_bad_correction_changes_nothing(ids, client, article, answer, status):
    sign_in(client)
    assert press(client, article or ids[0], answer).status_code == status
    assert not ToneCorrection.objects.exists()


def test_the_outlets_mark_is_promotion_until_an_editor_says_otherwise(client):
    article = publish(*PLAN, author="Thông tin dịch vụ").id
    analyse()
    assert told(client, article)[2:] == (True, "outlet")
    sign_in(client)
    press(client, article, "independent")
    assert listed(client, "promotion=false") == [article]


def test_an_expired_article_keeps_the_tone_of_its_lead(client):
    article = publish("Chuyện ở xóm nhỏ", " ".join(CRASH)).id
    analyse()
    StaleDay.objects.all().delete()
    ArticleWords.objects.update(indexed=True)
    assert retention._empty(DAY, Article.objects.all()) == 1
    fresh = publish("Chuyện ở xóm nhỏ").id
    analyse()
    assert [told(client, id)[0] for id in (article, fresh)] == ["bad", "neutral"]


def test_an_upgraded_archive_is_filled_in(ids, client):
    DayTones.objects.all().delete()
    StageRecord.objects.filter(name="tones").delete()
    stages.fill_in_new()
    sum(STAGE.run())
    assert listed(client, "tone=bad") == ids[:1]


@pytest.mark.django_db(transaction=True)
def test_one_click_corrects_without_leaving_the_list(ids, client, page, live_server):
    sign_in(client)
    session = client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(f"/articles/?day={DAY}&tone=bad")
    page.get_by_role("button", name="Good news").click()
    expect(page.locator(".articles .verdict")).to_have_text("Good news (set by an editor)")
    expect(page.get_by_role("button", name="Good news")).to_be_focused()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".articles .verdict")).to_have_text("Bad news (guessed)")
