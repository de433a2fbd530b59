import pytest
from django.contrib.auth.models import Permission
from playwright.sync_api import expect

from analytics.models import BlockChange, BlockRule
from analytics.store import table
from analytics.store.story_columns import story_columns
from tests.blocking import BETTING, BOMB, FLOWERS, MARCH, NEWS, put, shown
from tests.browser import overflows

RULES = "/admin/analytics/blockrule/"
ADD, HIDDEN, CHECK = (f"{RULES}{name}/" for name in ("add", "hidden", "check"))


def preview(client, address=ADD, **fields):
    return client.post(address, {"allows": "False", "place": "all"} | fields)


def save(client, address=ADD, **fields):
    token = preview(client, address, **fields).context["token"]
    return preview(client, address, save=token, **fields)


def titles(response):
    return {line.article.title for line in response.context["lines"]}


def test_the_preview_counts_and_lists_what_would_be_hidden_and_stores_nothing(
    betting_news, admin_client
):
    put(kind="address", text=BOMB, allows=True)
    response = preview(admin_client, kind="search", text='"cá độ" OR "lễ hội"')
    found = response.context["preview"]
    assert (found.total, found.matched, found.overruled, found.hidden) == (4, 3, 1, 2)
    assert titles(response) == {NEWS[BETTING][0], NEWS[FLOWERS][0]}
    assert shown() == NEWS.keys() and BlockRule.objects.count() == 1


def test_a_rule_is_saved_only_as_it_was_previewed(betting_news, admin_client):
    token = preview(admin_client, kind="phrase", text="bom").context["token"]
    response = preview(admin_client, kind="phrase", text="cá độ", save=token)
    assert "not saved yet" in response.text and not BlockRule.objects.exists()
    assert save(admin_client, kind="phrase", text="cá độ").status_code == 302
    assert shown() == NEWS.keys() - {BETTING, BOMB}


def test_changing_and_deleting_are_previewed_and_logged(betting_news, admin_client):
    rule = put(kind="phrase", text="cá độ")
    change = f"{RULES}{rule.pk}/change/"
    found = preview(admin_client, change, kind="keyword", text="hải phòng").context["preview"]
    assert (found.hidden, found.restored) == (1, 1)
    save(admin_client, change, kind="keyword", text="hải phòng", story="left over")
    assert admin_client.get(RULES).context["cl"].result_list[0].decided == 2
    admin_client.post(RULES, {"action": "delete_selected", "_selected_action": rule.pk, "post": 1})
    assert shown() == NEWS.keys()
    last = BlockChange.objects.first()
    assert (last.who, last.action, last.rule) == ("admin", "removed", "Block · Keyword: Hải Phòng")
    log = "/admin/analytics/blockchange/"
    assert "Exact phrase: cá độ" in admin_client.get(log).text
    assert admin_client.post(f"{log}{last.pk}/delete/", {"post": 1}).status_code == 403


def test_a_story_is_named_by_its_address_and_listed_by_its_headline(betting_news, admin_client):
    articles = table.load(MARCH)
    story = story_columns(articles).story[articles.id == betting_news[FLOWERS]][0]
    save(admin_client, kind="story", story=f"http://localhost:8000/stories/{story}/?page=2")
    assert shown() == NEWS.keys() - {FLOWERS}
    assert BlockRule.objects.get().subject == f"#{story} {NEWS[FLOWERS][0]}"


def test_bad_rules_are_refused_with_a_reason(betting_news, admin_client):
    put(kind="address", text="a.example/xe")
    for fields, reason in [
        ({"kind": "keyword", "text": "không ai viết"}, "Choose “Any mention”"),
        ({"kind": "phrase", "text": "?!"}, "Type a word"),
        ({"kind": "phrase", "text": "a\0"}, "Null characters"),
        ({"kind": "search", "text": "NOT bão"}, "NOT only leaves"),
        ({"kind": "address", "text": "cá độ"}, "Give a web address"),
        ({"kind": "address", "text": "ftp://a.example/x"}, "Give a web address"),
        ({"kind": "address", "text": "http://www.a.example/xe/"}, "already a rule"),
        ({"kind": "story", "story": "9" * 30}, "no story with this number"),
        ({"kind": "source"}, "required"),
        ({"kind": "mood"}, "valid choice"),
    ]:
        response = preview(admin_client, **fields)
        assert reason in response.text and "token" not in response.context, fields
    assert admin_client.get(HIDDEN, {"rule": "x"}).status_code == 404


def test_staff_see_what_is_hidden_and_why(betting_news, admin_client):
    by_phrase, by_address = put(kind="phrase", text="cá độ"), put(kind="address", text=BOMB)
    lines = admin_client.get(HIDDEN).context["lines"]
    assert {line.article.pk: set(line.blocked_by) for line in lines} == {
        betting_news[BETTING]: {by_phrase},
        betting_news[BOMB]: {by_phrase, by_address},
    }
    assert titles(admin_client.get(HIDDEN, {"rule": by_address.pk})) == {NEWS[BOMB][0]}


def test_one_click_blocks_and_another_turns_the_rule_round(betting_news, admin_client):
    for decision, verdict in [("block", "blocked"), ("allow", "allowed"), ("allow", "allowed")]:
        response = admin_client.post(CHECK, {"address": FLOWERS, "always": decision})
        assert response.context["check"].verdict == verdict
        assert (FLOWERS in shown()) == (decision == "allow")
    assert (BlockRule.objects.count(), BlockChange.objects.count()) == (1, 2)


@pytest.mark.parametrize(
    ("staff", "may", "reading", "writing"),
    [
        (False, ["view", "add", "change"], 302, 302),
        (True, [], 403, 403),
        (True, ["view"], 200, 403),
    ],
)
def test_who_may_do_what(db, client, django_user_model, staff, may, reading, writing):
    user = django_user_model.objects.create(username="lan", is_staff=staff)
    names = [f"{verb}_blockrule" for verb in may]
    user.user_permissions.set(Permission.objects.filter(codename__in=names))
    client.force_login(user)
    rule = put(kind="phrase", text="bom")
    assert {client.get(address).status_code for address in (HIDDEN, CHECK)} == {reading}
    assert {
        preview(client, kind="phrase", text="x").status_code,
        preview(client, f"{RULES}{rule.pk}/change/", kind="phrase", text="x").status_code,
        client.post(CHECK, {"title": "Tin", "always": "block"}).status_code,
    } == {writing}


def test_from_typing_to_a_block_on_a_phone(page, betting_news, admin_client, live_server):
    session = admin_client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(ADD)
    expect(page.locator("#id_place")).to_be_hidden()
    page.get_by_label("Exact phrase").check()
    expect(page.locator("#id_place")).to_be_visible()
    page.locator("#id_text").fill("cá độ")
    page.locator("#id_text").press("Enter")
    page.get_by_text("It would hide 2 articles.").wait_for()
    assert not overflows(page)
    page.get_by_role("button", name="Save this rule").click()
    page.get_by_text("already in force").wait_for()
    assert shown() == NEWS.keys() - {BETTING, BOMB}
