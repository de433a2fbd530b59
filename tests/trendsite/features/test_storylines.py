"""A storyline's page, forms, filter and routes, on an invented season of news."""

import html
import json
import re

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from analytics.findings.storylines import changes, editing
from analytics.findings.storylines.models import Storyline, StorylineEdit
from analytics.models import BlockRule
from tests.analytics.findings.storylines.season import (
    FIRE,
    LEKIMA,
    WUTIP,
    day,
    whole_season,
)
from tests.browser import follow, follow_chart, overflows
from trendsite.accounts import roles

MARKUP = '<img src=x onerror="alert(1)"> %{x}'
DATES = f"from={day(0)}&to={day(9)}"


@pytest.fixture
def season(db, settings):
    settings.PUBLIC = True
    season = whole_season()
    for name in ("Lekima lands", "fire", "Wutip nears"):
        editing.rename(season.id_of(name), name.split()[0].title(), None)
    return season


@pytest.fixture
def editor(client, db):
    roles.refresh_groups()
    user = User.objects.create_user("editor", password="secret")
    roles.assign(user, roles.Role.EDITOR)
    client.force_login(user)
    return user


def ids_of(season, names):
    return sorted(id for name in names for id in season.articles[name])


def listed(response):
    return [
        article.id for first, copies in response.context["lines"] for article in (first, *copies)
    ]


def test_its_page_lists_every_article_in_either_order(client, season):
    address = f"/storylines/{season.id_of('Lekima lands')}/"
    oldest = client.get(address, {"order": "oldest"})
    assert sorted(listed(oldest)) == ids_of(season, LEKIMA)
    times = [article.day for article, _ in oldest.context["lines"]]
    assert times == sorted(times)
    assert listed(client.get(address)) == listed(oldest)[::-1]
    assert [oldest.context[name] for name in ("count", "stories", "outlets")] == [21, 4, 3]
    assert oldest.context["peak"] == {"day": day(1), "articles": 9}


def test_its_chart_counts_the_articles_that_it_links_to(client, season):
    chart = client.get(f"/storylines/{season.id_of('Wutip nears')}/").context["volume"]
    counted = [
        (count, client.get(trace["meta"]["link"].format(x=x)).context["count"])
        for trace in chart.figure["data"]
        if "meta" in trace
        for x, count in zip(trace["x"], trace["y"], strict=True)
    ]
    assert all(drawn == linked for drawn, linked in counted)
    assert sum(drawn for drawn, _ in counted) == 14


def test_stories_has_one_row_for_an_event_and_links_to_what_it_counts(client, season):
    response = client.get(f"/stories/?{DATES}")
    rows = [(line.name, line.articles, line.stories) for line, _ in response.context["lines"]]
    assert rows == [("Lekima", 21, 4), ("Wutip", 14, 2), ("Fire", 14, 2)]
    links = re.findall(r'href="(/articles/[^"]+)"><strong>(\d+) articles', response.text)
    assert [client.get(html.unescape(to)).context["count"] for to, _ in links] == [21, 14, 14]
    assert client.get(f"/stories/?{DATES}&group=story").context["page"].paginator.count == 7


def test_a_story_leads_to_its_storyline(client, season):
    address = f'href="/storylines/{season.id_of("fire")}/"'
    story = season.stories["fire's cause"].id
    assert address in client.get(f"/stories/{story}/").text
    assert client.get(f"/api/stories/{story}").json()["storyline"]["articles"] == 14


def test_the_api_gives_a_storyline_whole_or_as_it_was_known(client, season):
    id = season.id_of("Lekima lands")
    items = client.get(f"/api/storylines?{DATES}").json()["items"]
    assert [one["articles"] for one in items] == [21, 14, 14] and items[0]["id"] == id
    whole = client.get(f"/api/storylines/{id}").json()
    assert sorted(n for copies in whole["article_ids"] for n in copies) == ids_of(season, LEKIMA)
    assert (whole["daily"], whole["story_ids"]) == ([5, 9, 6, 1], season.story_ids(*LEKIMA))
    assert client.get(f"/api/storylines/{id}?as_of={day(2)}").json()["daily"] == [5, 9, 6]
    assert client.get(f"/api/storylines/{id}?as_of={day(-1)}").status_code == 404


def test_it_filters_an_export(season, tmp_path):
    file = tmp_path / "fire.jsonl"
    call_command("export", "articles", "--storyline", str(season.id_of("fire")), output=file)
    rows = map(json.loads, file.read_text().splitlines())
    assert sorted(row["id"] for row in rows if "id" in row) == ids_of(season, FIRE)


def test_an_export_of_past_days_sees_no_later_merge(season, tmp_path):
    ids, file = [season.id_of("Lekima lands"), season.id_of("fire")], tmp_path / "then.jsonl"
    changes.merge(*Storyline.objects.filter(id__in=ids), on=day(9))
    call_command("export", "storylines", f"--from={day(0)}", f"--to={day(3)}", output=file)
    rows = map(json.loads, file.read_text().splitlines())
    assert [row["id"] for row in rows if "id" in row] == ids


@pytest.mark.parametrize("address", ["/storylines/%d/", "/api/storylines/%d"])
def test_an_unknown_storyline_is_not_found(client, season, address):
    assert client.get(address % 999).status_code == 404
    assert client.get(address % 10**30).status_code in (400, 404)


def test_queries_do_not_grow_with_its_stories(client, editor, season):
    def queries(address):
        client.get(address)
        with CaptureQueriesContext(connection) as captured:
            client.get(address)
        return len(captured)

    for address in ("/storylines/%d/", "/storylines/%d/edit/", "/api/storylines/%d"):
        small, large = (queries(address % season.id_of(n)) for n in ("fire", "Lekima lands"))
        assert large == small, address


def test_a_merge_is_confirmed_and_the_old_address_leads_on(client, editor, season):
    older, newer = season.id_of("Lekima lands"), season.id_of("Wutip nears")
    form = {"action": "merge", "other": f"https://site.example/storylines/{older}/#articles"}
    asked = client.post(f"/storylines/{newer}/edit/", form)
    assert [one.name for _, one in asked.context["pair"]] == ["Wutip", "Lekima"]
    assert len(season.storylines()) == 3
    client.post(f"/storylines/{newer}/edit/", form | {"confirmed": "1"})
    assert season.storylines()[older] == LEKIMA + WUTIP
    assert client.get(f"/storylines/{newer}/?page=2").url == f"/storylines/{older}/?page=2"

    edit, undo = f"/storylines/{older}/edit/", {"action": "undo", "absorbed": newer}
    assert f"Undo the merge with storyline {newer}" in client.get(edit).text
    assert client.post(edit, undo).url == f"/storylines/{newer}/"
    assert season.storylines()[newer] == WUTIP
    assert "Undo the merge" not in client.get(edit).text
    assert client.post(edit, undo).status_code == 400


def test_stories_are_removed_and_added(client, editor, season):
    id, (flights, fire) = season.id_of("Lekima lands"), season.story_ids(LEKIMA[1], "fire")
    client.post(f"/storylines/{id}/edit/", {"action": "remove", "story": flights})
    assert LEKIMA[1] not in season.storylines()[id]
    client.post(f"/stories/{flights}/join/", {"storyline": id})
    client.post(f"/storylines/{id}/edit/", {"action": "add", "stories": f"/stories/{fire}/, "})
    assert set(season.storylines()[id]) == {*LEKIMA, "fire"}


def test_a_wrong_form_gets_its_reason_and_changes_nothing(client, editor, season):
    id, before = season.id_of("fire"), StorylineEdit.objects.count()
    for form, reason in [
        ({}, "Choose what to do"),
        ({"action": "rename", "name": "x" * 201}, "at most 200"),
        ({"action": "rename", "name": "a\0b"}, "Null characters"),
        ({"action": "merge", "other": id}, "this same storyline"),
        ({"action": "merge", "other": f"/stories/{id}/"}, "no storyline with this number"),
        ({"action": "split"}, "Tick at least one"),
        ({"action": "split", "story": "x"}, "whole number"),
        ({"action": "remove", "story": season.story_ids(*FIRE)}, "Leave at least one"),
        ({"action": "add", "stories": "1 " * 51}, "1 to 50 stories"),
        ({"action": "add", "stories": "9" * 30}, "no story with this number"),
    ]:
        response = client.post(f"/storylines/{id}/edit/", form)
        assert response.status_code == 400 and reason in response.text, form
    assert StorylineEdit.objects.count() == before


def test_only_editors_edit(client, season):
    id, story = season.id_of("fire"), season.stories["fire"].id
    addresses = f"/storylines/{id}/edit/", f"/stories/{story}/join/"
    assert addresses[0] not in client.get(f"/storylines/{id}/").text
    assert all(client.post(address).url.startswith("/sign-in/") for address in addresses)
    client.force_login(User.objects.create_user("reader"))
    assert [client.post(address).status_code for address in addresses] == [403, 403]


def test_a_block_hides_it_and_follows_a_merge(admin_client, season):
    older, newer = season.id_of("Lekima lands"), season.id_of("Wutip nears")
    address = "/admin/analytics/blockrule/add/"
    form = {"allows": "False", "kind": "storyline", "storyline": f"/storylines/{newer}/"}
    preview = admin_client.post(address, form)
    assert "It would hide 14 articles" in preview.text
    admin_client.post(address, form | {"save": preview.context["token"]})
    assert BlockRule.objects.get().subject == f"#{newer} Wutip"
    assert "no articles to show" in admin_client.get(f"/storylines/{newer}/").text
    editing.merge(older, newer, None)
    assert [one["name"] for one in admin_client.get("/api/storylines").json()["items"]] == ["Fire"]
    refused = admin_client.post(
        address, form | {"kind": "search", "text": "storyline:1", "place": "all"}
    )
    assert "choose that kind" in refused.text


def test_an_editor_follows_the_river_then_splits_and_renames(page, season, editor):
    id = season.id_of("Lekima lands")
    page.goto(f"/sign-in/?next=/stories/?from={day(0)}")
    page.fill("[name=username]", "editor")
    page.fill("[name=password]", "secret")
    page.press("[name=password]", "Enter")
    page.wait_for_selector("#river.drawn")
    follow_chart(page, page.locator("#river .barlayer .trace").first.locator(".point path").first)
    assert page.url.endswith(f"/storylines/{id}/")
    follow(page, page.get_by_role("link", name="Edit", exact=True))
    page.check(f"[name=story][value='{season.stories[LEKIMA[1]].id}']")
    follow(page, page.get_by_role("button", name="Split the ticked stories"))
    assert [LEKIMA[1]] in season.storylines().values()
    follow(page, page.get_by_role("link", name="Edit", exact=True))
    page.fill("[name=name]", MARKUP)
    follow(page, page.get_by_role("button", name="Rename"))
    assert page.inner_text("h1") == MARKUP
    page.set_viewport_size({"width": 390, "height": 800})
    for address in (f"/storylines/{id}/", f"/stories/?{DATES}"):
        page.goto(address)
        page.wait_for_selector(".chart.drawn")
        sizes = "all => all.map(one => parseFloat(getComputedStyle(one).fontSize))"
        assert min(page.eval_on_selector_all("main *", sizes)) >= 11 and not overflows(page)
