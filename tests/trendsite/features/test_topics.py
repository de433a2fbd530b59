import json
from collections import Counter
from datetime import timedelta

import numpy as np
from django.core.management import call_command

from analytics.findings.blocks import editing as blocks
from analytics.findings.storylines import queries as storylines
from analytics.findings.storylines.models import Storyline
from analytics.findings.topics import history, names, queries, shared_words
from analytics.methods import rows
from analytics.models import BlockRule, Topic, WeekTopics
from analytics.models.topics import HANDOVER_COLUMNS, LEAF_COLUMNS
from analytics.store.scope import Scope
from analytics.store.topic_columns import TopicColumns
from crawler.models import Category
from tests.browser import follow, follow_chart, overflows, small_texts


def topic_of(demo, storyline):
    """The week of the storyline's peak, and the leaf that holds most of it then."""
    day = demo.peak(storyline)
    week = queries.week_of(Scope.of_days(day, day), day)
    own = np.isin(week.articles.id, demo.article_ids(storyline))
    return week, max(week.leaves(), key=lambda line: own[week.members[line.id]].sum())


def test_every_figure_leads_to_exactly_its_articles(demo, client):
    week, typhoon = topic_of(demo, "typhoon")
    day = {"day": week.scope.last_day}
    assert "bão" in " ".join(typhoon.keywords).lower()
    placed = week.articles.id[np.concatenate(list(week.members.values()))]
    assert not set(placed) & {*demo.ids_of_kind("digest"), *demo.ids_of_kind("daily")}

    context = client.get("/topics/", day).context
    tiles = context["map"].figure["data"][0]
    inside = Counter()
    for parent, value in zip(tiles["parents"], tiles["values"], strict=True):
        inside[parent] += value
    assert all(inside[id] in (0, n) for id, n in zip(tiles["ids"], tiles["values"], strict=True))
    assert len(set(tiles["ids"])) == len(tiles["ids"])

    for line in (typhoon, week.topics[0]):
        shares = client.get(f"/topics/{line.id}/", day).context["shares"]
        assert (week.scope.first_day, line.articles, week.total) in shares.rows
        addresses = shares.figure["data"][0]["meta"]["links"]
        for (_, count, total), address in zip(shares.rows, addresses, strict=True):
            listed = client.get(address).context
            assert (listed["count"], listed["total"]) == (count, total)
    for name in ("map", "flow"):
        assert client.get("/topics/", {"download": name}).getvalue().count(b"\n") > 5


def test_filters_and_blocks_choose_the_names_and_headlines(demo, client):
    week, typhoon = topic_of(demo, "typhoon")
    day, word = {"day": week.scope.first_day}, demo.keyword("typhoon")
    one = client.get("/topics/", {**day, "source": "phusa.example"}).context["week"]
    assert 0 < one.total < week.total
    assert {line.headline.central.source.host for line in one.topics} == {"phusa.example"}
    addresses = ["/topics/", f"/topics/{typhoon.id}/"]
    assert all(word in client.get(address, day).text for address in addresses)
    Topic.objects.filter(id=typhoon.id).update(name=word)
    blocks.put(BlockRule(kind="phrase", text=word), "test")
    for address in addresses:
        text = client.get(address, day).text
        assert word not in text
        assert json.dumps(word)[1:-1] not in text


def test_an_admin_renames_a_topic_for_all_its_weeks(demo, client, admin_client, capsysbinary):
    week, typhoon = topic_of(demo, "typhoon")
    address, name = f"/topics/{typhoon.id}/rename/", "<b>Mùa bão</b>"
    assert "sign-in" in client.post(address, {"name": name}).url
    assert "at most 80" in admin_client.post(address, {"name": "x" * 81}, follow=True).text
    assert not Topic.objects.exclude(name="").exists()
    answer = admin_client.post(f"{address}?day={week.scope.first_day}", {"name": name}, follow=True)
    assert '<h1 lang="vi">&lt;b&gt;Mùa bão' in answer.text
    tiles = client.get("/topics/", {"day": week.scope.first_day}).context["map"].figure["data"][0]
    assert tiles["labels"][tiles["ids"].index(str(typhoon.id))].startswith("&lt;b&gt;Mùa")

    call_command("export", "topics")
    exported = [json.loads(line) for line in capsysbinary.readouterr().out.splitlines()]
    own = {row["week"]: row for row in exported if row["id"] == typhoon.id}
    assert {row["name"] for row in own.values()} == {name}
    row = own[str(week.scope.first_day)]
    assert (row["parent"], row["keywords"]) == (typhoon.parent, typhoon.keywords)
    assert row["articles"] == typhoon.articles


def test_a_topic_has_its_storylines_name_everywhere_until_that_is_blocked(demo, client):
    week, typhoon = topic_of(demo, "typhoon")
    name = storylines.names([typhoon.storyline], week.scope.last_day)[typhoon.storyline]
    assert typhoon.label == name
    day = {"day": week.scope.first_day}
    for asked in (day, {**day, "source": "phusa.example"}):
        context = client.get("/topics/", asked).context
        assert context["week"].find(typhoon.id).label == name
        lanes = [label["text"] for label in context["flow"].figure["layout"]["annotations"]]
        assert [name in lane for lane in lanes if f"/topics/{typhoon.id}/" in lane] == [True]
        flow = client.get("/api/topics/flow", asked).json()["items"]
        assert {line["id"]: line["label"] for line in flow}[typhoon.id] == name
    dates = {"from": week.scope.first_day, "to": week.scope.last_day}
    assert client.get("/articles/", {**dates, "topic": typhoon.id}).context["topic"].label == name

    Storyline.objects.filter(id=typhoon.storyline).update(name="Secret gale")
    assert "Secret gale" in client.get("/topics/", day).text
    blocks.put(BlockRule(kind="storyline", storyline_id=typhoon.storyline), "test")
    for address in ("/topics/", f"/topics/{typhoon.id}/", "/api/topics", "/api/topics/flow"):
        assert "Secret gale" not in client.get(address, day).text
    assert week.outside == week.total - sum(line.articles for line in week.leaves()) > 0


def test_a_past_weeks_topic_is_not_named_for_what_its_storyline_became(demo):
    week, typhoon = topic_of(demo, "typhoon")
    later = week.scope.last_day + timedelta(days=1)
    days = dict.fromkeys(["opened", "first_day", "last_day"], later)
    floods = Storyline.objects.create(name="Later floods", founders=np.zeros(0, np.int32), **days)
    floods.first_day = week.scope.first_day
    floods.save()
    merged = Storyline.objects.get(id=typhoon.storyline)
    merged.merged_into, merged.merged_on = floods, later
    merged.save()
    assert storylines.names([merged.id]) == {merged.id: "Later floods"}
    assert topic_of(demo, "typhoon")[1].label == typhoon.label


def test_a_branch_takes_its_categorys_name_only_if_it_has_most_of_it(db):
    sport, news = (Category.objects.create(name=name).id for name in ("Games", "Events"))
    leaf = np.repeat([1, 2, 3, 4, 5, 6, 7, 8], [5, 5, 1, 9, 9, 1, 1, 1])
    branch = np.array([0, 10, 10, 0, 11, 11, 0, 0, 0])[leaf]
    found = TopicColumns(leaf, branch, leaf > 0)
    members = {id: np.flatnonzero(branch == id) for id in (10, 11)}
    assert names._categories(found, np.where(leaf < 4, sport, news), members) == {10: "Games"}


def test_weeks_and_topics_with_nothing_say_so(demo, client):
    week, typhoon = topic_of(demo, "typhoon")
    long_ago = {"day": week.scope.first_day - timedelta(weeks=30)}
    assert "No topics in this week" in client.get("/topics/", long_ago).text
    nearest = client.get(f"/topics/{typhoon.id}/", long_ago).context["nearest"]
    assert client.get(nearest).context["topic"].id == typhoon.id
    assert client.get(f"/topics/{10**30}/").status_code == 404
    WeekTopics.objects.all().delete()
    assert "next nightly run" in client.get("/topics/").text


def test_changes_are_named_by_what_lives_on():
    def tree(ids, handovers=()):
        leaves = np.array([(id, 0, 1) for id in ids], LEAF_COLUMNS)
        return WeekTopics(leaves=leaves, handovers=np.array(list(handovers), HANDOVER_COLUMNS))

    earlier, later = tree([1, 2, 3, 4, 7]), tree([1, 2, 5, 6, 7], [(1, 5), (3, 2)])
    # 7 lives on, though the reader sees none of its articles in the later week.
    changes = history._changes(earlier, later, {1, 2, 3, 4, 7}, {1, 2, 5, 6})
    assert [(change.kind, change.earlier, change.later) for change in changes] == [
        ("continued", 1, 1),
        ("continued", 2, 2),
        ("split", 1, 5),
        ("merged", 3, 2),
        ("appeared", None, 6),
        ("ended", 4, None),
    ]


def test_a_tile_leads_to_its_topic_and_a_phone_gets_the_list(demo, page):
    page.goto("/topics/")
    page.wait_for_selector("#map.drawn")
    assert not small_texts(page)
    follow_chart(page, page.locator("#map .slice").last)
    page.wait_for_selector("#shares.drawn")
    page.set_viewport_size({"width": 390, "height": 800})
    follow(page, page.locator(".kicker a").first)
    assert not page.locator("#map .plot").is_visible()
    assert not page.locator("#map .chart-foot").is_visible()
    assert page.locator("#list h3 a").first.is_visible()
    assert not overflows(page)


def test_a_name_has_only_words_that_much_of_the_topic_shares():
    film, cinema, country, star, everyday = range(1, 6)
    heads = [[film, cinema, everyday]] * 4 + [[film, country, everyday]] * 2 + [[film, star]] * 4
    story, uses = np.array([1, 2, 3, 4, 5, 6, 7, 7, 7, 7]), np.array([0, 10, 4, 2, 4, 500])

    def shared(leaf):
        return set(shared_words.find(rows.from_lists(heads), np.ones(10), story, leaf, uses))

    assert shared(np.ones(10)) == {film, cinema}
    assert shared(np.repeat([1, 2], 5)) == {film}
