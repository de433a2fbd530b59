import csv
import html
import io
import re

import pytest
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from analytics.findings.blocks import editing as blocks
from analytics.findings.stories import editing
from analytics.models import BlockRule, Story, StoryEvent
from crawler.models import Article
from tests.browser import chromium, follow, follow_chart, overflows, page  # noqa: F401
from tests.story_desk import babble, day, desk  # noqa: F401

# ruff: noqa: F811

MARKUP = '<img src=x onerror="alert(1)"> <a href="//x.example">%{x}</a>'


@pytest.fixture(autouse=True)
def public(settings):
    settings.PUBLIC = True


@pytest.fixture
def news(desk):
    fire = [
        desk.publish("fire", at="06:48"),
        desk.publish("fire", at="09:41", by="beta"),
        desk.publish("fire", at=None, by="gamma"),
        *desk.report("fire", 5, on=1),
    ]
    flood = [desk.publish("flood", on=1, by=outlet) for outlet in ("beta", "delta")]
    desk.analyse()
    return fire, flood, desk.story(*fire), desk.story(*flood)


@pytest.fixture
def editor(db):
    user = User.objects.create_user("editor", password="secret")
    user.user_permissions.add(Permission.objects.get(codename="change_story"))
    return user


def text_of(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.text)).split())


def test_the_list_links_to_exactly_the_articles_it_counts(client, news):
    response = client.get("/stories/")
    assert [line.main_stories[0].id for line, _ in response.context["lines"]] == list(news[2:])
    links = re.findall(r'href="(/articles/[^"]+)"><strong>(\d+) articles', response.text)
    assert [count for _, count in links] == ["8", "2"]
    for address, count in links:
        assert client.get(html.unescape(address)).context["page"].paginator.count == int(count)


def test_the_rivers_data_can_be_downloaded(client, news):
    data = b"".join(client.get("/stories/?download=river&n=1")).decode("utf-8-sig")
    rows = [(row["day"], row["articles"]) for row in csv.DictReader(io.StringIO(data))]
    assert rows == [(str(day(0)), "3"), (str(day(1)), "5")]


def test_a_story_says_who_had_it_first(client, news):
    shown = text_of(client.get(f"/stories/{news[2]}/"))
    assert re.search(
        "alpha Earliest known time .* beta 2 h 53 min later .* gamma Time unknown", shown
    )


def test_a_delay_of_under_an_hour_is_in_minutes(client, desk):
    fire = [desk.publish("fire", at="06:48"), desk.publish("fire", at="07:20", by="beta")]
    fire += desk.report("fire", 5, on=1)
    desk.analyse()
    assert "beta 32 min later" in text_of(client.get(f"/stories/{desk.story(*fire)}/"))


def test_a_merged_storys_address_redirects_for_ever(client, news):
    editing.merge(news[3], news[2], None)
    response = client.get(f"/stories/{news[3]}/?page=2")
    assert (response.status_code, response.url) == (301, f"/stories/{news[2]}/?page=2")


def test_lone_undated_and_routine_articles_have_pages(client, desk):
    digest = desk.publish("round-up", title="Điểm tin 7h: Cầu Mây thông xe")
    undated = desk.report("quake", 4, on=None)
    desk.analyse()
    assert "digest or a daily template" in client.get(f"/stories/{desk.story(digest)}/").text
    shown = text_of(client.get(f"/stories/{desk.story(undated[0])}/"))
    assert babble("quake", 1)[0] in shown and "Undated" in shown


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/stories/", 200, "No stories in this period"),
        ("/coverage/", 200, "Nothing to compare"),
        ("/stories/5/", 404, ""),
        (f"/stories/{10**30}/", 404, ""),
        ("/stories/?n=51", 400, "from 1 to 50"),
        ("/coverage/?outlet=999", 400, "no source"),
    ],
)
def test_empty_and_wrong_requests(client, db, address, status, words):
    response = client.get(address)
    assert response.status_code == status and words in response.text


def test_coverage_names_what_was_missed_and_what_cannot_be_judged(client, desk, news):
    missed = client.get("/coverage/", {"outlet": desk.outlet("alpha").id})
    assert [line.id for line in missed.context["lines"]] == [news[3]]
    doubtful = client.get("/coverage/", {"outlet": desk.outlet("alpha").id, "show": "doubtful"})
    assert "Nothing is in doubt" in doubtful.text
    unjudged = client.get("/coverage/", {"outlet": desk.outlet("gamma").id})
    assert not unjudged.context["lines"] and "Stories left out: 1." in text_of(unjudged)


def test_queries_do_not_grow_with_the_data(client, desk, news):
    addresses = [
        "/stories/",
        f"/stories/{news[2]}/",
        f"/coverage/?outlet={desk.outlet('alpha').id}",
    ]

    def counts():
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                client.get(address)
            yield len(queries)

    before = list(counts())
    for number in range(6):
        desk.report(f"event {number}", 2, on=1, by="beta")
        desk.publish("fire", on=1, by=f"outlet{number}")
    desk.analyse()
    assert list(counts()) == before


def test_only_editors_can_edit_and_only_by_a_form(client, news, editor):
    address, form = f"/stories/{news[2]}/edit/", {"action": "rename", "name": "Cháy"}
    assert "/edit/" not in client.get(f"/stories/{news[2]}/").text
    assert client.post(address, form).url.startswith("/sign-in/")
    client.force_login(User.objects.create_user("reader"))
    assert client.post(address, form).status_code == 403
    client.force_login(editor)
    assert client.get(address, form).status_code == 405
    forged = Client(enforce_csrf_checks=True)
    forged.force_login(editor)
    assert forged.post(address, form).status_code == 403
    assert not StoryEvent.objects.exists()


def test_a_wrong_form_gets_its_reason_and_changes_nothing(client, news, editor):
    client.force_login(editor)
    for form, reason in [
        ({}, "Choose what to do"),
        ({"action": "rename", "name": "x" * 201}, "at most 200"),
        ({"action": "rename", "name": "a\0b"}, "Null characters"),
        ({"action": "split", "article": "x"}, "whole number"),
        ({"action": "split", "article": "9" * 30}, "no longer in this story"),
        ({"action": "merge", "other": ""}, "paste its address"),
        *(
            ({"action": "merge", "other": other}, "no story with this number")
            for other in ("99999", "0", "9" * 5000, "/coverage/", "http://[", "story")
        ),
    ]:
        response = client.post(f"/stories/{news[2]}/edit/", form, follow=True)
        assert reason in text_of(response)
    assert not Story.objects.filter(curated=True).exists()


def test_a_name_that_a_block_keeps_from_showing_is_not_called_saved(client, news, editor):
    source = Article.objects.get(id=news[0][1]).source
    blocks.put(BlockRule(kind="source", source=source), "admin")
    client.force_login(editor)
    form = {"action": "rename", "name": "Cháy"}
    response = client.post(f"/stories/{news[2]}/edit/", form, follow=True)
    assert "The name is kept, but is not shown" in text_of(response)


def test_each_band_of_the_river_opens_its_story(page, news):
    editing.rename(news[2], MARKUP, None)
    page.goto("/stories/")
    page.wait_for_selector("#river.drawn")
    assert MARKUP in page.locator("#river .annotation-text").all_text_contents()
    bar = page.locator("#river .barlayer .trace").first.locator(".point path").first
    follow_chart(page, bar)
    assert page.url.endswith(f"/stories/{news[2]}/")
    assert page.inner_text("h1") == MARKUP
    page.set_viewport_size({"width": 390, "height": 800})
    for address, charts in ((f"/stories/{news[2]}/", 3), ("/stories/", 1), ("/coverage/", 0)):
        page.goto(address)
        page.wait_for_function(f"document.querySelectorAll('.chart.drawn').length == {charts}")
        assert not overflows(page)


def test_an_editor_splits_renames_merges_and_moves(page, desk, editor):
    fire, flood = desk.report("fire", 3), desk.report("flood", 2)
    desk.analyse()
    story, other = desk.story(*fire), desk.story(*flood)
    page.goto(f"/sign-in/?next=/stories/{story}/")
    page.fill("[name=username]", "editor")
    page.fill("[name=password]", "secret")
    page.press("[name=password]", "Enter")

    def submit(button, notice):
        follow(page, page.get_by_role("button", name=button, exact=True))
        page.get_by_text(notice).wait_for()

    page.check(f"[name=article][value='{fire[0]}']")
    submit("Split them into a new story", "This is the new story.")
    page.fill("[name=name]", "Khói ở kho gạo")
    submit("Rename", "The name is saved.")
    assert desk.story(fire[0]) not in (story, other)

    page.fill("#edit [name=other]", re.sub(r"\d+/$", f"{other}/#articles", page.url))
    submit("Merge", "Merge these two stories?")
    submit("Merge", "The two stories are now one.")
    assert page.url.endswith(f"/stories/{other}/") and page.inner_text("h1") == "Khói ở kho gạo"

    page.check(f"[name=article][value='{flood[0]}']")
    page.fill("#transfer [name=other]", str(story))
    submit("Move", "The articles are now here.")
    assert (desk.story(flood[0], *fire[1:]), desk.story(fire[0], flood[1])) == (story, other)
    assert "articles were moved" in page.text_content("#history")

    page.goto(f"/stories/{other}/")
    page.get_by_role("button", name="Undo the merge").click()
    page.get_by_text("This is a story of its own again.").wait_for()
    assert len({story, other, desk.story(fire[0])}) == 3
