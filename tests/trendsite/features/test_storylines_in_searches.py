"""Searches, bursts and watches by storyline, on the demo's typhoon."""

import numpy as np
import pytest

from analytics.findings.bursts.queries import cause_of
from analytics.findings.search.language import parse
from analytics.findings.storylines.columns import storyline_column
from analytics.store import table
from analytics.store.scope import QueryError
from analytics.store.story_columns import story_columns
from tests.storyline_desk import storyline_from


@pytest.fixture
def typhoon(demo):
    """Its storyline's id and articles."""
    everything = table.unmasked()
    stories = story_columns(everything).story[np.isin(everything.id, demo.article_ids("typhoon"))]
    id = storyline_from(np.unique(stories).tolist(), "Cơn bão")
    return id, everything.id[storyline_column(everything) == id].tolist()


def test_a_search_groups_by_storyline_and_runs_oldest_first(demo, typhoon, admin_client):
    id, name = typhoon[0], demo.keyword("typhoon")
    first, *_ = admin_client.get("/search/", {"q": name}).context["stories"][0]
    linked = admin_client.get("/api/articles", {"q": name, "storyline": id}).json()["count"]
    assert (first.storyline.id, first.articles) == (id, linked)

    by_story = admin_client.get("/api/search", {"q": "bão", "order": "oldest"}).json()
    assert {one["storyline"] for one in by_story["items"]} == {None}
    days = [one["first_day"] for one in by_story["items"]]
    assert days == sorted(days) != days[::-1]
    matches = admin_client.get("/api/articles", {"q": "bão", "limit": 1000}).json()["items"]
    earliest = min(one["published"] for one in matches)
    grouped = admin_client.get("/api/search?q=bão&order=oldest&group=storyline").json()
    assert grouped["items"][0]["best"]["published"] == earliest
    assert sum(one["articles"] for one in grouped["items"]) == len(matches)


def test_a_storyline_is_a_term_of_a_search_and_so_of_a_watch(typhoon, admin_client, admin_user):
    id, members = typhoon

    def found(query):
        answer = admin_client.get("/api/articles", {"q": query, "limit": 1000}).json()
        return {one["id"] for one in answer["items"]}

    assert found(f"storyline:{id}") == set(members)
    assert found(f"bão -storyline:{id}") == found("bão") - set(members)
    assert found("storyline:0 OR storyline:999999") == set()
    with pytest.raises(QueryError):
        parse(f"NOT storyline:{id}")

    form = admin_client.get("/watches/new/", {"q": f"storyline:{id}"}).context["form"]
    admin_client.post("/watches/new/", {**form.data, "save": ""})
    watch = admin_user.watches.get()
    assert (str(watch), watch.query) == ("Cơn bão", f"storyline:{id}")
    assert f'href="/storylines/{id}/"' in admin_client.get(f"/articles/{members[-1]}/").text


def test_a_bursts_cause_is_its_storyline(demo, typhoon, admin_client):
    id, members = typhoon
    asked = {"keyword": demo.keyword("typhoon")}
    burst = admin_client.get("/api/timeline/bursts", asked).json()["items"][0]
    during = {"from": burst["start"], "to": burst["end"], "storyline": id}
    linked = admin_client.get("/api/articles", asked | during).json()["count"]
    assert (burst["storyline"]["id"], burst["storyline"]["articles"]) == (id, linked)
    assert burst["headline"]["central"]["id"] in members

    bars = [one["storyline"] for one in admin_client.get("/api/bursts").json()["items"]]
    [own] = [bar for bar in bars if bar and bar["id"] == id]
    assert own["articles"] == len(members)
    rows = admin_client.get("/bursts/").context["rows"]
    [row] = [row for row in rows if row.event == f"/storylines/{id}/"]
    first, last = row.bar.days
    assert (str(first), str(last)) == (own["first_day"], own["last_day"])
    assert row.bar.levels[(demo.peak("typhoon") - first).days] > 0


@pytest.mark.parametrize(
    ("storylines", "stories", "cause"),
    [
        ([4, 4, 4, 0, 0], [1, 2, 2, 3, 3], (4, 2)),
        ([4, 4, 0, 0, 0], [1, 2, 3, 3, 3], (0, 3)),
        ([0] * 40, [1, 1, 1, *range(2, 39)], (0, 0)),  # three of forty explain nothing
        ([4], [1], (0, 0)),
    ],
)
def test_the_largest_event_is_the_cause_if_it_is_large_enough(storylines, stories, cause):
    assert cause_of(np.array(storylines), np.array(stories)) == cause
