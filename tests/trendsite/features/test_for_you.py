import csv
import io

import numpy as np
import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from analytics.findings.blocks import editing as blocks
from analytics.models import BlockRule, Theme
from analytics.pipeline import runner, stages
from analytics.store.scope import Scope, analysed_span
from crawler.models import Article
from tests.browser import follow
from trendsite.features.for_you import ranking, saves
from trendsite.features.for_you import stage as tastes_stage
from trendsite.models import AdjustedMixture, Save


@pytest.fixture
def lan(demo, client):
    user = User.objects.create_user("lan")
    client.force_login(user)
    return user


def suggest(user):
    return ranking.suggestions(user, Scope.of_days(*analysed_span()))


def section(name):
    return list(Article.objects.filter(section__category__name=name).values_list("id", flat=True))


def rows(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def test_three_saves_bring_more_of_their_kind_one_per_story(demo, lan):
    assert suggest(lan) == []
    sport = section("Thể thao")
    chosen = [id for id in demo.ids_of_kind("everyday") if id in sport][:3]
    for id in chosen:
        saves.save(lan, id)
    found = suggest(lan)
    ids = [suggestion.article.id for suggestion in found]
    assert sum(id in sport for id in ids[:10]) >= 8
    assert len({suggestion.story for suggestion in found}) == len(found)
    assert not set(ids) & {*chosen, *demo.ids_of_kind("digest")}
    assert {suggestion.because.id for suggestion in found} == set(chosen)
    assert all(s.same_story or s.keywords or s.theme for s in found)


def test_a_saved_story_is_followed_only_forwards(demo, lan):
    fire = demo.article_ids("market-fire")
    saves.save(lan, fire[0])
    first = suggest(lan)[0]
    assert first.same_story and first.article.id in fire
    saves.save(lan, fire[-1])
    assert first.story not in [suggestion.story for suggestion in suggest(lan)]


def test_the_night_lifts_what_like_minded_readers_saved(demo, lan):
    mine = demo.article_ids("market-fire")[0]
    saves.save(lan, mine)
    before = [suggestion.article.id for suggestion in suggest(lan)]
    overlooked = before[-1]
    for number in range(6):
        peer = User.objects.create_user(f"peer{number}")
        saves.save(peer, mine)
        saves.save(peer, overlooked)
    assert tastes_stage.backlog() == 13
    assert runner.run(stages.declared()["tastes"]).batches == 1
    assert tastes_stage.backlog() == 0
    after = [suggestion.article.id for suggestion in suggest(lan)]
    assert after.index(overlooked) < before.index(overlooked)

    Theme.objects.create()  # found since the fit
    assert np.array_equal([s.article.id for s in suggest(lan)][:3], after[:3])
    Save.objects.all().delete()
    runner.run(stages.declared()["tastes"])
    assert not AdjustedMixture.objects.exists()


def test_a_second_user_reaches_no_save_even_as_an_admin(demo, lan, client, admin_client):
    article = Article.objects.get(id=demo.article_ids("market-fire")[0])
    client.post("/saved/change/", {"save": article.id})
    pages = ["/saved/", "/saved/?download=saved"]
    pages += [f"/for-you/?from={article.day}{more}" for more in ("", "&download=suggestions")]
    for address in pages:
        assert article.title in client.get(address).getvalue().decode()
        assert article.title not in admin_client.get(address).getvalue().decode()
        assert Client().get(address).url.startswith("/sign-in/")
    admin_client.post("/saved/change/", {"unsave": article.id})
    assert saves.saved_ids(lan) == [article.id]
    assert "Save object" not in admin_client.get(f"/admin/auth/user/{lan.id}/delete/").text
    [row] = rows(client.get(pages[1]))
    assert (row["title"], row["url"]) == (article.title, article.url)


def test_a_blocked_save_is_hidden_and_comes_back(demo, lan, client):
    fire = demo.article_ids("market-fire")
    saves.save(lan, fire[0])
    rule = blocks.put(BlockRule(kind="phrase", text="Bến Sứ"), "admin")
    assert (saves.saved_ids(lan), suggest(lan)) == ([], [])
    assert client.post("/saved/change/", {"save": fire[1]}).status_code == 400
    blocks.lift(rule, "admin")
    assert saves.saved_ids(lan) == [fire[0]]


def test_bad_saves_are_refused_and_the_way_back_stays_on_the_site(demo, lan, client, monkeypatch):
    monkeypatch.setattr(saves, "MOST_SAVES", 1)
    one, two = demo.article_ids("market-fire")[:2]
    for back, led in {"/stories/": "/stories/", "//a.example": "/saved/", "x": "/saved/"}.items():
        assert client.post("/saved/change/", {"save": one, "next": back}).url == led
    for value in ("", "x", 10**9, 10**30, two):
        assert client.post("/saved/change/", {"save": value}).status_code == 400
    assert saves.saved_ids(lan) == [one]


def test_queries_do_not_grow_with_the_saves(demo, lan, client):
    counts = []
    for chosen in (list(demo.pieces)[-3:], list(demo.pieces)[::40]):
        for id in chosen:
            saves.save(lan, id)
        with CaptureQueriesContext(connection) as queries:
            assert 'class="reason"' in client.get("/for-you/").text
        counts.append(len(queries))
    assert counts[1] <= counts[0] + 2  # theme names are asked for only when a reason needs them


def test_saving_in_a_browser(demo, lan, client, page, live_server):
    session = client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto("/for-you/")
    follow(page, page.get_by_text("See the latest articles"))
    buttons = page.locator("button.save")
    for place in range(4):
        buttons.nth(place).click()
        expect(buttons.nth(place)).to_have_accessible_name("Saved")
    buttons.nth(3).press("Enter")
    expect(buttons.nth(3)).to_have_accessible_name("Save")
    follow(page, page.get_by_role("link", name="My desk"))
    page.get_by_role("link", name="For you").click()
    expect(page.locator(".reason").first).to_contain_text("You saved")
    page.get_by_text("Saved (3)").click()
    expect(page.locator(".articles > li")).to_have_count(3)
