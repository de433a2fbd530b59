import re

import pytest
from django.test import Client

from trendsite.models import ApiToken, Watch
from trendsite.web.api.urls import api


@pytest.fixture
def reader(django_user_model):
    return django_user_model.objects.create_user("lan")


def with_token(secret):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def test_a_closed_site_answers_no_route_without_a_user(client, reader, settings):
    settings.ALLOWED_HOSTS = ["testserver", "news.example"]
    for path, methods in api.get_openapi_schema()["paths"].items():
        response = client.generic(next(iter(methods)).upper(), re.sub("{.*}", "1", path))
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer"), path
    assert client.get("/api/docs").status_code == 302
    program = with_token(ApiToken.issue(reader, "a"))
    assert program.get("/api/sources").status_code == 200
    assert program.get("/account/tokens/").status_code == program.get("/").status_code == 302
    settings.PUBLIC = True
    assert client.get("/api/sources").status_code == 200
    assert client.get("/api/watches").status_code == 401


def test_a_token_is_shown_once_kept_hashed_and_revoked_by_its_owner(client, reader, admin_client):
    client.force_login(reader)
    secret = client.post("/account/tokens/", {"name": "pandas"}).context["secret"]
    assert secret not in client.get("/account/tokens/").text
    assert secret[10:-4] not in str(ApiToken.objects.values().get())
    revoke = {"revoke": ApiToken.objects.get().pk}

    assert "pandas" not in admin_client.post("/account/tokens/", revoke, follow=True).text
    assert with_token(secret).get("/api/watches").status_code == 200
    assert ApiToken.objects.get().last_used
    client.post("/account/tokens/", revoke)
    # Even where anybody may read: a program should learn that its token is dead.
    assert with_token(secret).get("/api/sources").status_code == 401


def test_a_token_ends_with_its_account(reader):
    program = with_token(ApiToken.issue(reader, "a"))
    reader.is_active = False
    reader.save()
    assert program.get("/api/sources").status_code == 401


def test_watches_are_their_owners(reader, admin_user):
    Watch.objects.create(owner=reader, query="bão", language="en", webhook="https://a.example/k")
    own, others = (
        with_token(ApiToken.issue(user, "a")).get("/api/watches") for user in (reader, admin_user)
    )
    assert [watch["query"] for watch in own.json()["items"]] == ["bão"]
    assert "a.example" not in own.text and "no-store" in own["Cache-Control"]
    assert others.json() == {"count": 0, "items": []}


def test_checks_and_bodies_are_for_staff(client, reader, admin_user):
    def check(who):
        return who.post("/api/check", {"title": "Cá độ bóng đá"}, "application/json")

    program, staff = (with_token(ApiToken.issue(user, "a")) for user in (reader, admin_user))
    assert [check(who).status_code for who in (client, program, staff)] == [401, 403, 200]
    statuses = [who.get("/api/articles?body=true").status_code for who in (client, program, staff)]
    assert statuses == [401, 403, 200]
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(admin_user)
    assert check(browser).status_code == 403


def test_a_token_fetches_the_description_of_a_closed_site(client, reader, settings):
    settings.ALLOWED_HOSTS = ["testserver", "news.example"]
    assert client.get("/api/openapi.json").status_code == 401
    assert "paths" in with_token(ApiToken.issue(reader, "a")).get("/api/openapi.json").json()
