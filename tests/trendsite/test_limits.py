"""The limits in docs/deploying.md. Those of files are in tests/crawler/importers."""

import json
import socket
import threading
from io import StringIO
from itertools import count
from types import SimpleNamespace

import pytest
from django.core.cache import caches
from django.core.management import call_command
from django.test import Client

from analytics.findings.search import matching
from analytics.models import StageRecord
from analytics.pipeline import runner
from analytics.store import table
from common import clock
from crawler.models import Article, Source
from crawler.outlets.fields import MAX_LENGTHS, ArticleFields
from crawler.store import store
from tests.processes import free_port
from trendsite.management.commands.serve import web_server
from trendsite.models import ApiToken
from trendsite.web import counters, limits


@pytest.fixture
def program(admin_user):
    return Client(headers={"Authorization": f"Bearer {ApiToken.issue(admin_user, 'a')}"})


@pytest.fixture
def minute(monkeypatch):
    """A clock that stands still, by which every request takes 16 seconds."""
    now = SimpleNamespace(time=lambda: 0, monotonic=count(step=16).__next__)
    monkeypatch.setattr(limits, "time", now)
    return now


def test_the_rate_limit_is_each_callers_own(client, program, minute, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 2)
    answers = [client.get("/api/sources") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert (answers[2]["Retry-After"], "At most 2" in answers[2].json()["detail"]) == ("60", True)
    assert program.get("/api/sources").status_code == 200


def test_a_visitor_has_a_share_of_the_servers_time(client, admin_client, program, minute, settings):
    assert [client.get("/bursts/").status_code for _ in range(3)] == [200] * 3  # the operator
    settings.PUBLIC = True
    answers = [client.get(address) for address in ["/bursts/", "/api/sources"] * 2]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 429]
    assert all("30 seconds" in answer.text and answer["Retry-After"] for answer in answers[2:])
    unaffected = [
        client.get("/health"),
        client.get("/sign-in/"),
        client.get("/bursts/", REMOTE_ADDR="192.0.2.7"),
        admin_client.get("/bursts/"),
        program.get("/api/sources"),
    ]
    assert [answer.status_code for answer in unaffected] == [200] * 5
    minute.time = lambda: 60
    assert client.get("/bursts/").status_code == 200


def test_a_visitors_export_is_charged_to_its_last_chunk(db, client, minute, settings):
    settings.PUBLIC = True
    store(Source.objects.first(), [ArticleFields(title="Bão số 5", published=clock.now())])
    runner.run_fresh()
    export = client.get("/api/exports/articles")
    for cache in caches.all():
        cache.clear()  # what was charged before the first chunk
    assert "Bão số 5" in export.getvalue().decode()
    assert client.get("/bursts/").status_code == 429


@pytest.mark.parametrize(
    "within, past, reason",
    [
        ({"q": "a" * 1000}, {"q": "a" * 1001}, "1000 characters"),
        ({"q": "a " * 50}, {"q": "a " * 51}, "50 words"),
        ({"q": f'"{"a " * 32}"'}, {"q": f'"{"a " * 33}"'}, "32 syllables"),
        ({"q": "(" * 10 + "a" + ")" * 10}, {"q": "(" * 11 + "a" + ")" * 11}, "10 "),
        ({"q": list("abcde")}, {"q": list("abcdef")}, "at most 5"),
        ({"keyword": list("abcde")}, {"keyword": list("abcdef")}, "at most 5"),
        ({"keyword": "a" * 200}, {"keyword": "a" * 201}, "200 characters"),
        ({"hours": 168}, {"hours": 169}, "168"),
        (
            {"from": "1986-01-01", "to": "2025-12-31"},
            {"from": "1985-01-01", "to": "2025-12-31"},
            "40 years",
        ),
        ({"source": [""] * 1000}, {"source": [""] * 1001}, "too large"),
    ],
)
def test_a_query_past_a_limit_is_refused_with_the_reason(db, client, within, past, reason):
    store(Source.objects.first(), [ArticleFields(title="Bão số 5", published=clock.now())])
    runner.run_fresh()
    for address in ("/articles/", "/api/articles"):
        assert client.get(address, within).status_code == 200
        refusal = client.get(address, past)
        assert (refusal.status_code, reason in refusal.text) == (400, True)
    assert reason in refusal.json()["detail"]


@pytest.mark.parametrize("route, most", [("articles", 1000), ("stories", 100)])
def test_a_list_has_a_longest_part(db, client, route, most):
    assert client.get(f"/api/{route}", {"limit": most}).status_code == 200
    assert f"1 to {most}," in client.get(f"/api/{route}", {"limit": most + 1}).json()["detail"]


@pytest.mark.parametrize("length, reason", [(200_001, "200000 characters"), (3 << 20, "too large")])
def test_a_text_too_long_to_check_is_refused(program, length, reason):
    refusal = program.post("/api/check", {"body": "a" * length}, "application/json")
    assert (refusal.status_code, reason in refusal.json()["detail"]) == (400, True)


@pytest.mark.parametrize(
    "headers, status",
    [
        (f"Content-Length: {(60 << 20) + 1}\r\n\r\n", b"413"),
        ("Long: ".ljust(256 << 10, "a"), b"431"),
    ],
    ids=["body", "headers"],
)
def test_a_request_too_large_is_refused_before_it_is_read(headers, status):
    server = web_server("127.0.0.1", 0)
    stop = threading.Event()

    def serve():
        while not stop.is_set():
            server.asyncore.loop(timeout=0.05, map=server._map, count=1)

    serving = threading.Thread(target=serve)
    serving.start()
    try:
        with socket.create_connection(("127.0.0.1", server.effective_port), timeout=60) as sender:
            sender.sendall(f"POST / HTTP/1.1\r\n{headers}".encode()[: 256 << 10])
            assert sender.makefile("rb").readline().split()[1] == status
    finally:
        stop.set()
        serving.join()
        server.task_dispatcher.shutdown()
        server.close()


def test_an_import_names_each_row_past_a_limit_and_keeps_the_others(db, tmp_path):
    start = {"url": "https://tin.example/"}
    rows = [
        {"title": f"Tin {name}", name: start.get(name, "").ljust(most + excess, "a")}
        for excess in (0, 1)
        for name, most in MAX_LENGTHS.items()
    ]
    rows.append({"title": "Thẻ", "tags": [f"{n}{'a' * 200}" for n in range(101)]})
    (tmp_path / "long.jsonl").write_text("\n".join(map(json.dumps, rows)))
    said = StringIO()
    call_command("import_articles", tmp_path / "long.jsonl", stdout=said, stderr=said)
    assert Article.objects.count() == len(MAX_LENGTHS) + 1
    for name, most in MAX_LENGTHS.items():
        assert f"“{name}” is longer than {most} characters" in said.getvalue()
    assert [len(tag) for tag in Article.objects.get(title="Thẻ").tags] == [200] * 100


@pytest.mark.parametrize("filler", ["a", "a ", "Bà Rịa "])
def test_the_longest_article_is_analysed_and_found_to_its_end(db, filler):
    body = (filler * MAX_LENGTHS["body"])[: MAX_LENGTHS["body"] - 10] + " cuối cùng"
    store(Source.objects.first(), [ArticleFields(title="Dài", body=body, published=clock.now())])
    runner.run_fresh()
    assert not StageRecord.objects.filter(failed__isnull=False)
    assert matching.matching_ids(table.unmasked().id, matching.parse('"cuối cùng"')).tolist() == [
        True
    ]


def test_counts_are_shared_and_go_on_when_redis_is_down(settings):
    local = settings.CACHES["default"]
    settings.CACHES = {"default": local, "shared": local | {"LOCATION": "another process"}}
    caches["shared"].set("asked", 5)
    assert counters.add("asked", 2, 60) == 7
    redis = "django.core.cache.backends.redis.RedisCache"
    down = {"BACKEND": redis, "LOCATION": f"redis://127.0.0.1:{free_port()}"}
    settings.CACHES = {"default": local, "shared": down}
    assert [counters.add("asked", 2, 60) for _ in range(2)] == [2, 4]


def test_a_count_that_runs_out_as_it_is_added_to_begins_again(monkeypatch):
    cache = caches["default"]
    incr = cache.incr
    monkeypatch.setattr(cache, "incr", lambda key, n: (cache.delete(key), incr(key, n)))
    cache.set("ending", 5)
    assert counters.add("ending", 2, 60) == cache.get("ending") == 2
