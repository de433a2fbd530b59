"""Forms that are sent twice, or after the session has ended."""

import pytest

from trendsite.models import ApiToken, Watch

WATCH = {"query": "cháy", "searched": "all", "kind": "stories", "save": ""}


def test_a_double_click_makes_one_watch(client, reader):
    client.force_login(reader)
    first, second = (client.post("/watches/new/", WATCH).url for _ in range(2))
    assert first == second == f"/watches/{Watch.objects.get().id}/"
    client.post("/watches/new/", WATCH | {"kind": "bursts"})
    assert Watch.objects.count() == 2


def test_a_double_click_makes_one_token_and_shows_its_secret(client, reader, time_machine):
    client.force_login(reader)
    answers = [client.post("/account/tokens/", {"name": "pandas"}) for _ in range(2)]
    assert ApiToken.objects.count() == 1
    assert ApiToken.owner(answers[-1].context["secret"]) == reader
    client.post("/account/tokens/", {"name": "pandas"})  # the first is in use, and stays
    assert ApiToken.objects.count() == 2


@pytest.mark.parametrize(
    "button",
    ["/watches/1/change/", "/briefing/mail/?hours=24", "/admin/crawler/source/1/do/pause/"],
)
@pytest.mark.parametrize(
    ("referer", "back"),
    [
        ("http://testserver/status/?a=1&b=2", "/status/?a=1&b=2"),
        ("", "/"),
        ("http://testserver//other.example/", "/"),
    ],
)
def test_signing_in_again_leads_back_to_the_buttons_page(client, admin_user, button, referer, back):
    sign_in = client.post(button, headers={"referer": referer}).url
    assert client.get(sign_in).text.count("Nothing was changed. Sign in") == 1
    assert client.post(sign_in, {"username": "admin", "password": "password"}).url == back


def test_opening_a_buttons_address_says_what_it_is(admin_client):
    answer = admin_client.get("/briefing/mail/")
    assert (answer.status_code, answer["Allow"]) == (405, "POST")
    assert "It belongs to a button" in answer.text
