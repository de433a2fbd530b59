import threading
from datetime import timedelta
from http.client import HTTPConnection

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.core import mail
from django.db.models import F
from django.test import Client

from trendsite.management.commands import serve

PASSWORD = "mưa rào tháng sáu"
FORMS = ["/sign-in/", "/admin/login/"]


@pytest.fixture
def lan(db, settings):
    settings.EMAIL_URL = "memorymail://"
    return User.objects.create_superuser("lan", "lan@news.example", PASSWORD)


def sign_in(password, form=FORMS[0], name="lan", address="192.0.2.1"):
    fields = {"username": name, "password": password}
    return Client(REMOTE_ADDR=address).post(form, fields).status_code


def let_pass(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))


@pytest.mark.parametrize("form", FORMS)
def test_guessing_pauses_both_forms_for_the_guesser_alone_and_briefly(lan, form):
    assert [sign_in("wrong", form) for _ in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in(PASSWORD, address="192.0.2.2") == 302
    let_pass(4)
    assert [sign_in(PASSWORD, other) for other in FORMS] == [429, 429]
    let_pass(1)
    assert sign_in(PASSWORD, form) == 302


def test_trying_many_names_pauses_the_address(lan):
    for number in range(50):
        sign_in("wrong", name=f"name{number}")
    assert (sign_in(PASSWORD), sign_in(PASSWORD, address="192.0.2.2")) == (429, 302)
    let_pass(5)
    assert sign_in(PASSWORD) == 302


@pytest.mark.parametrize(
    ("proxy", "seen"), [("", b"http 127.0.0.1"), ("127.0.0.1", b"https 192.0.2.7")]
)
def test_only_the_named_proxy_says_who_the_visitor_is(settings, monkeypatch, proxy, seen):
    def echo(request, start):
        start("200 OK", [])
        return [f"{request['wsgi.url_scheme']} {request['REMOTE_ADDR']}".encode()]

    settings.PROXY = proxy
    monkeypatch.setattr(serve, "get_wsgi_application", lambda: echo)
    server = serve.web_server("127.0.0.1", 0)
    running = threading.Thread(target=server.run, daemon=True)
    running.start()
    connection = HTTPConnection("127.0.0.1", int(server.effective_port))
    # The visitor claimed the first address, and the proxy added the last.
    headers = {"X-Forwarded-For": "192.0.2.99, 192.0.2.7", "X-Forwarded-Proto": "https"}
    connection.request("GET", "/", headers=headers)
    answer = connection.getresponse().read()
    connection.close()
    server.trigger.pull_trigger(server.close)
    running.join()
    server.task_dispatcher.shutdown()
    assert answer == seen


def test_a_reset_link_ignores_the_host_header_and_is_sent_once(lan, client, settings):
    settings.ALLOWED_HOSTS, settings.SITE_URL = ["*"], "https://news.example"
    answers = [
        client.post("/password/", {"email": email}, headers={"host": "other.example"}).url
        for email in ("LAN@news.example", "lan@news.example", "nobody@news.example")
    ]
    assert answers == ["/sign-in/"] * 3
    [message] = mail.outbox
    assert message.to == ["lan@news.example"]
    assert "https://news.example/password/" in message.body
    assert "other.example" not in message.body


def test_without_a_mail_server_the_reset_page_says_so(lan, client, settings):
    settings.EMAIL_URL = ""
    assert "sends no mail" in client.post("/password/", {"email": lan.email}).text
    assert not mail.outbox


@pytest.mark.parametrize(("password", "kept"), [("wrong", "lan"), (PASSWORD, "new")])
def test_changing_the_address_takes_the_password(lan, client, password, kept):
    client.force_login(lan)
    client.post("/account/", {"email": "new@news.example", "current_password": password})
    assert User.objects.get().email == f"{kept}@news.example"


def test_changing_the_password_ends_other_sessions(lan):
    here, there = Client(), Client()
    here.force_login(lan)
    there.force_login(lan)
    new = dict.fromkeys(["new_password1", "new_password2"], "nắng hanh tháng mười")
    here.post("/account/password/", {"old_password": PASSWORD, **new})
    assert [client.get("/account/").status_code for client in (here, there)] == [200, 302]


@pytest.mark.parametrize("path", ["/", "/sign-in/", "/admin/", "/missing/", "/static/mark.svg"])
def test_no_response_allows_inline_script(admin_client, path):
    header = admin_client.get(path).headers["Content-Security-Policy"]
    policy = dict(directive.split(" ", 1) for directive in header.split("; "))
    assert policy.get("script-src", policy["default-src"]) == "'self'"
