"""Exactly one alert for each new event, and no match swallowed."""

import pytest

from analytics.findings.blocks import editing as blocks
from analytics.findings.stories import editing
from analytics.findings.storylines import editing as storyline_editing
from analytics.methods.tone.scale import BAD, GOOD
from analytics.models import BlockRule, ToneCorrection
from analytics.pipeline import runner
from common import clock
from crawler.models import Article, Backfill
from crawler.runner import crawl
from tests.newspaper import TODAY, days_ago
from tests.story_desk import START, Desk, babble
from tests.storyline_desk import storyline_from
from trendsite.alerts import raising, watches
from trendsite.models import Alert, Delivery, Sighting, Watch

NOW = (TODAY - START).days
QUERY = " OR ".join(babble(event, 12)[0] for event in ("fire", "flood", "fair"))
DIGEST = f"Điểm tin 8h: {babble('fire', 12)[0]} đi xa; Giá gạo tăng mạnh"


class Newsdesk(Desk):
    def poll(self, event, times=1, on=NOW, **fields):
        ids = self.report(event, times, on=on, **fields)
        Article.objects.filter(id__in=ids).update(polled=True)
        return ids

    def told(self):
        """The articles of all alerts so far."""
        runner.run_fresh()
        Watch.objects.update(checked=None)
        raising.check_watches()
        return sorted(Alert.objects.values_list("article", flat=True))


def repeats_of(watch):
    shown = watches.with_articles(watches.visible_alerts(watch.alerts.all()))
    return {told.article.id: [article.id for article in told.repeats] for told in shown}


def others_of(watch, client):
    client.force_login(watch.owner)
    return [article.id for article in client.get(f"/watches/{watch.id}/").context["others"]]


@pytest.fixture
def desk(db, wait):
    desk = Newsdesk()
    desk.background(NOW)
    return desk


@pytest.fixture
def watch(desk, reader):
    return Watch.objects.create(owner=reader, query=QUERY, language="en", since=clock.now())


def test_a_story_is_told_once_however_it_grows_merges_and_splits(desk, watch):
    [fire], [flood] = desk.poll("fire"), desk.poll("flood")
    desk.poll("football", 2)
    assert desk.told() == desk.told() == [fire, flood]
    later = desk.poll("fire", 2, by="beta")
    assert desk.told() == [fire, flood]

    offshoot = editing.split(desk.story(fire), later, None)
    [latest] = desk.poll("fire")
    desk.analyse()
    if desk.story(latest) != offshoot.id:
        editing.move(desk.story(latest), [latest], offshoot.id, None)
    assert desk.told() == [fire, flood]

    editing.merge(desk.story(fire), desk.story(flood), None)
    again = desk.poll("flood")
    [fair] = desk.poll("fair")
    assert desk.told() == [fire, flood, fair]
    assert repeats_of(watch) == {fire: [*later, latest], flood: again, fair: []}


def test_another_event_in_a_story_that_was_told_is_told_too(desk, watch):
    [fire] = desk.poll("fire")
    desk.told()
    [flood] = desk.poll("flood")
    desk.analyse()
    editing.merge(desk.story(fire), desk.story(flood), None)
    assert desk.told() == [fire, flood]


def test_many_arrivals_are_taken_in_turns(desk, watch, monkeypatch):
    monkeypatch.setattr(raising, "MOST_AT_ONCE", 2)
    reports = desk.poll("fire", 5)
    [told] = desk.told()
    assert sorted([told, *repeats_of(watch)[told]]) == reports


def test_every_article_means_repeats_and_digests_too(desk, watch):
    Watch.objects.update(kind="articles")
    assert desk.poll("fire", 3) + desk.poll("digest", title=DIGEST) == desk.told()


def test_only_bad_news_lists_the_rest_and_follows_an_editor(desk, watch, client):
    Watch.objects.update(kind="bad")
    [fire], [fair] = desk.poll("fire"), desk.poll("fair")
    for article, tone in [(fire, BAD), (fair, GOOD)]:
        ToneCorrection.objects.create(article_id=article, tone=tone, made=clock.now())
    assert (desk.told(), others_of(watch, client)) == ([fire], [fair])
    ToneCorrection.objects.filter(article=fair).update(tone=BAD)
    assert (desk.told(), others_of(watch, client)) == ([fire, fair], [])


def test_what_the_first_release_passed_over_is_listed_and_not_sent(desk, watch, client):
    """It kept sightings that name no alert."""
    [fire], [flood] = desk.poll("fire"), desk.poll("flood")
    Sighting.objects.bulk_create(
        Sighting(watch=watch, article_id=a, day=TODAY) for a in (fire, flood)
    )
    watch.alerts.create(article_id=fire, story=1, created=clock.now())
    again = desk.poll("fire")
    assert desk.told() == [fire]
    assert (repeats_of(watch), others_of(watch, client)) == ({fire: again}, [flood])


def test_repeats_outlive_a_blocked_alert_and_a_blocked_repeat_is_hidden(desk, watch, client):
    [first] = desk.poll("fire")
    desk.told()
    _blocked, [third] = desk.poll("fire", by="beta"), desk.poll("fire", by="gamma")
    desk.told()
    blocks.put(BlockRule(kind="source", source=desk.outlet("beta")), "an")
    assert repeats_of(watch) == {first: [third]}
    blocks.put(BlockRule(kind="source", source=desk.outlet("alpha")), "an")
    assert (repeats_of(watch), others_of(watch, client)) == ({}, [third])


def test_a_watched_storyline_tells_of_each_story_that_joins_it(desk, reader):
    [fire] = desk.poll("fire")
    desk.told()
    storyline = storyline_from([desk.story(fire)], "Cháy")
    query = f"storyline:{storyline}"
    Watch.objects.create(owner=reader, query=query, language="en", since=clock.now())
    [flood], _other = desk.poll("flood"), desk.poll("fair")
    assert desk.told() == []
    storyline_editing.add(storyline, [desk.story(flood)], None)
    assert desk.told() == desk.told() == [flood]


def test_what_matched_before_the_watch_began_neither_alerts_nor_silences(desk, watch):
    desk.poll("fire")
    Watch.objects.update(since=clock.now())
    assert desk.told() == []
    assert desk.poll("fire", by="beta") == desk.told()


def test_only_polled_and_recent_news_in_the_watchs_outlets_counts(desk, watch, client):
    Watch.objects.update(sources=[desk.outlet("alpha").id])
    desk.publish("fire", on=NOW)
    desk.poll("flood", on=NOW - 5)
    desk.poll("fair", by="beta")
    desk.poll("digest", title=DIGEST)
    assert desk.told() == []
    assert len(others_of(watch, client)) == 2  # the import and the digest
    assert desk.poll("fair") == desk.told()


def test_a_poll_brings_news_and_a_back_fill_does_not(site, source):
    site.publish("Cũ", hours_ago=24)
    crawl(source, Backfill.objects.create(source=source, first_day=days_ago(1), last_day=TODAY))
    site.publish("Mới")
    crawl(source)
    assert dict(Article.objects.values_list("title", "polled")) == {"Cũ": False, "Mới": True}


def test_blocked_articles_raise_none_and_hide_the_alerts_they_raised(desk, watch):
    blocks.put(BlockRule(kind="phrase", text=babble("fire", 12)[1]), "an")
    desk.poll("fire")
    assert desk.poll("flood") == desk.told()
    assert len(watches.visible_alerts(watch.alerts.all())) == 1
    blocks.put(BlockRule(kind="phrase", text=babble("flood", 12)[1]), "an")
    assert watches.visible_alerts(watch.alerts.all()) == []


def test_a_paused_watch_and_a_closed_account_get_none(desk, watch, reader):
    desk.poll("fire")
    Watch.objects.update(since=None)
    assert desk.told() == []
    Watch.objects.update(since=watch.since)
    reader.is_active = False
    reader.save()
    assert desk.told() == []


def test_of_two_checks_at_once_one_raises_the_alert(desk, watch, monkeypatch):
    fire = desk.poll("fire")
    decide = raising._new_events

    def overtaken(*arguments):
        found = decide(*arguments)
        monkeypatch.setattr(raising, "_new_events", decide)
        raising.check(watch, raising.Recent.load())
        return found

    runner.run_fresh()
    monkeypatch.setattr(raising, "_new_events", overtaken)
    raising.check(watch, raising.Recent.load())
    assert desk.told() == fire


def test_a_burst_is_told_once_and_a_lone_story_not_at_all(desk, watch, wait):
    Watch.objects.update(kind="bursts")
    for day in range(NOW - 8, NOW):
        desk.background(day)
    desk.poll("fair", on=NOW - 3)
    assert desk.told() == []
    fire = desk.poll("fire", 14)
    [told] = desk.told()
    assert told in fire
    alert = Alert.objects.get()
    assert (alert.burst_start, alert.burst_articles) == (TODAY, 14)
    wait(days=1)
    desk.poll("flood", 9, on=NOW + 1)
    assert desk.told() == [told]


def test_past_the_days_limit_alerts_are_kept_but_not_sent(desk, watch, monkeypatch):
    monkeypatch.setattr(raising, "MOST_SENT_A_DAY", 2)
    Watch.objects.update(by_mail=True)
    for event in ("fire", "flood", "fair"):
        desk.poll(event)
    assert len(desk.told()) == 3
    assert (Delivery.objects.count(), Alert.objects.filter(held_back=True).count()) == (2, 1)
