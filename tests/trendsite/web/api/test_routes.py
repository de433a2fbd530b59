import json
import re
from datetime import timedelta

import pytest
from django.conf import settings

from analytics.findings.blocks import editing as blocks
from analytics.models import BlockRule
from analytics.store.topic_columns import weeks_of
from common import clock
from crawler.models import CollectedDay, Source
from trendsite.models import ApiToken
from trendsite.web.api.urls import api

NEEDED = {"q": "bão", "keyword": "bão", "outlet": "vnexpress.net"}


def test_articles_come_in_parts_that_add_up_to_the_page(demo, client):
    answer = client.get("/api/articles?q=ben su&limit=7").json()
    shown = client.get("/articles/?q=ben su").context
    assert (answer["count"], answer["out_of"]) == (shown["count"], len(demo.pieces))
    assert (answer["about"]["query"], answer["about"]["fields"]) == (["ben su"], "all")
    assert answer["about"]["outlets"] == ["banmai.example", "nhippho.example", "phusa.example"]
    items = answer["items"]
    while answer["next"]:
        answer = client.get(answer["next"]).json()
        items += answer["items"]
    assert [item["id"] for item in items] == shown["page"].paginator.object_list[:]
    for item in items:
        truth = demo.pieces[item["id"]].fields
        assert (item["title"], item["description"]) == (truth.title, truth.description)
        assert item["published"] == truth.published.isoformat()
        assert item["keywords"] and item["story"] and "body" not in item


def test_answers_agree_with_the_pages(demo, client, admin_client):
    def both(route, page, query=""):
        return client.get(f"/api/{route}?{query}").json(), client.get(f"{page}?{query}").context

    def column(answer, name):
        assert answer["items"]
        return [item[name] for item in answer["items"]]

    outlets = "source=banmai.example&source=phusa.example"
    day = f"day={demo.peak('typhoon')}&{outlets}"
    answer, page = both("top-news", "/", outlets)
    assert column(answer, "article_ids") == [row.article_ids for row, _ in page["rows"]]
    answer, page = (
        client.get(f"/api/keywords?{day}").json(),
        client.get(f"/?{day}&keywords=most").context,
    )
    assert column(answer, "keyword") == [keyword.text for keyword in page["overall"]]
    answer, page = both("bursts", "/bursts/")
    assert set(column(answer, "keyword")) == {row[0].keyword for row in page["rows"]}
    answer, page = both("search", "/search/", "q=bão NOT lũ&in=head&group=storyline")
    assert answer["articles"] == page["count"]
    assert column(answer, "story")[:10] == [found.story for found, *_ in page["stories"]]
    answer, page = both("timeline", "/search/", "q=bão")
    assert sum(column(answer, "articles")) == page["count"]
    answer, page = both("timeline/bursts", "/search/", "q=bão")
    assert column(answer, "story")[0] == page["panel"].cause.story
    answer, page = both("cooccurring", "/search/", "q=bão")
    assert column(answer, "keyword") == [word.text for word in page["cooccurring"]]
    answer, page = both("compare", "/compare/", "q=bão&across=outlets")
    assert column(answer, "articles") == [side.count for side in page["comparison"].sides]
    answer, page = both("report", "/report/", f"q=bão&{day}")
    assert column(answer, "id") == page["report"].mention_ids
    answer, page = both("themes", "/themes/")
    assert column(answer, "name") == [line.name for line in page["shares"].lines]
    answer, page = both("topics", "/topics/")
    assert column(answer, "id") == [topic.id for topic in page["week"].topics]
    answer, page = both("storylines", "/stories/")
    shown = [(line.storyline, line.articles) for line, _ in page["lines"] if line.storyline]
    assert [(one["id"], one["articles"]) for one in answer["items"]][: len(shown)] == shown != []
    answer, page = both("stories", "/stories/")
    assert column(answer, "id")[:25] == list(
        admin_client.get("/stories/?group=story").context["page"]
    )
    story = answer["items"][0]["id"]
    answer, page = both(f"stories/{story}", f"/stories/{story}/")
    assert answer["headline"]["text"] == page["headline"].text
    assert sum(answer["daily"]) == answer["articles"] == page["count"]

    words = client.get("/api/related?keyword=bão").json()
    assert column(words, "keyword") == [
        w for w, _ in client.get("/related/?q=bão").context["nearest"]
    ]
    id = demo.article_ids("typhoon")[0]
    whole = admin_client.get(f"/api/articles/{id}?body=true").json()
    assert whole["body"] == demo.pieces[id].fields.body


def test_a_topic_opens_on_the_same_week_as_its_page(demo, client, monkeypatch):
    topics = client.get("/api/topics").json()["items"]
    topic = max((topic["id"] for topic in topics), key=lambda id: len(weeks_of(id)))
    first, *_, last = weeks_of(topic)
    # The latest full week may be followed by one that has only begun.
    for latest, opened in [(first, first), (last + timedelta(weeks=1), last)]:
        monkeypatch.setattr("trendsite.features.topics.feature.latest_week", lambda day=latest: day)
        assert client.get(f"/topics/{topic}/").context["scope"].first_day == opened
        assert client.get(f"/api/topics/{topic}").json()["week"] == str(opened)


def test_coverage_takes_an_outlets_id_host_or_name_like_its_page(demo, client):
    outlet = Source.objects.get(host="phusa.example")
    for value in (outlet.id, outlet.host, outlet.name):
        page = client.get("/coverage/", {"outlet": value}).context
        answer = client.get("/api/coverage", {"outlet": value}).json()
        assert (page["outlet"], page["found"].ran) == (outlet, answer["ran"])


def test_a_comparison_of_hours_covers_whole_days_like_its_page(demo, client):
    asked = {"q": "bão", "hours": 3, "at": f"{demo.peak('typhoon')}T07:00"}
    [side] = client.get("/compare/", asked).context["comparison"].sides
    [item] = client.get("/api/compare", asked).json()["items"]
    assert (item["articles"], item["out_of"]) == (side.count, side.total)
    assert side.total == client.get("/articles/", {"day": demo.peak("typhoon")}).context["total"]


def test_no_address_can_ask_an_export_for_bodies(demo, client):
    asked = {"download": "articles", "format": "jsonl", "day": demo.peak("typhoon"), "bodies": 1}
    rows = client.get("/export/", asked).getvalue().splitlines()
    assert {json.loads(row)["body"] for row in rows} == {""}


def test_a_gap_is_not_a_zero(demo, client):
    first = CollectedDay.objects.earliest("day").day
    before = first - timedelta(days=1)
    answer = client.get(f"/api/timeline?q=Kalmaegi&from={before}&to={first}").json()
    assert [day["articles"] for day in answer["items"]] == [None, 0]
    assert answer["about"]["gaps"] == [str(before)]


def test_a_check_names_the_rule(admin_client):
    blocks.put(BlockRule(kind="phrase", text="cá độ"), "admin")
    found = [
        admin_client.post("/api/check", {"title": title}, "application/json").json()
        for title in ("Bắt nhóm cá độ", "Giá cá tăng", "")
    ]
    assert [answer.get("verdict") for answer in found] == ["blocked", "allowed", None]
    assert "cá độ" in found[0]["blocked_by"][0]["subject"]
    assert found[2] == {"detail": "Give an address or a text."}


def test_every_route_answers_on_an_empty_site(admin_client):
    for path, methods in api.get_openapi_schema()["paths"].items():
        if "get" in methods:
            parameters = methods["get"]["parameters"]
            names = [p["name"] for p in parameters if p["required"] or p["name"] == "q"]
            query = {name: NEEDED[name] for name in names if name in NEEDED}
            response = admin_client.get(re.sub("{.*}", "1", path), query)
            missing = "{" in path or "keyword" in query
            assert response.status_code == (404 if missing else 200), path


@pytest.mark.parametrize(
    ("address", "status", "reason"),
    [
        ("/api/articles?form=2025-01-01", 400, "no parameter “form”"),
        ("/api/articles?timed=0", 400, "must be one of: 1"),
        ("/api/articles?from=soon", 400, "“from” must be a date"),
        ("/api/articles?limit=1001", 400, "from 1 to 1000"),
        ("/api/articles?q=(bão", 400, "bracket"),
        ("/api/articles?source=nowhere", 400, "no source “nowhere”"),
        ("/api/articles/99999999999", 400, "article_id"),
        ("/api/articles/", 404, "without a slash"),
        ("/api/search", 400, "“q” is needed"),
        ("/api/timeline?q=a&q=b", 400, "only once"),
        ("/api/timeline", 400, "Give one search"),
        ("/api/timeline?keyword=xyz", 404, "not a keyword"),
        ("/api/exports/articles?format=zip", 400, "csv, xlsx, jsonl"),
        ("/api/check", 405, "POST"),
    ],
)
def test_a_refusal_gives_its_reason_in_json(db, client, settings, address, status, reason):
    settings.LANGUAGE_CODE = "vi"
    response = client.get(address)
    assert (response.status_code, reason in response.json()["detail"]) == (status, True)


def test_the_reference_lists_every_route(db, client):
    page = client.get("/api/", follow=True).text
    assert all(f"{path}</code>" in page for path in client.get("/api/openapi.json").json()["paths"])


def test_the_manuals_example_pulls_a_timeline_into_pandas(
    demo, live_server, admin_user, client, monkeypatch
):
    manual = (settings.BASE_DIR / "docs" / "api.md").read_text()
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    monkeypatch.setenv("TRENDSITE_TOKEN", ApiToken.issue(admin_user, "pandas"))
    names = {}
    exec(example.replace("http://127.0.0.1:8000", live_server.url), names)
    timeline = names["timeline"]
    assert timeline.articles.sum() == client.get("/articles/?q=bão").context["count"]
    assert abs(timeline.articles.idxmax().date() - demo.peak("typhoon")) <= timedelta(days=1)
    assert timeline.index[-1].date() <= clock.today()
