"""The machine runs once with its clock a year fast, and is then put right."""

import threading
from datetime import timedelta

import pytest

from analytics.findings.retention import stage as retention
from analytics.models import StageRecord, StaleDay
from analytics.pipeline import runner
from common import clock, leases
from common.models import Lease
from crawler import gaps, schedule
from crawler.models import Article, Backfill, CollectedDay, Feed, NightlySchedule, Retention, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from trendsite.alerts import outbox, raising, subscriptions
from trendsite.background import app, future_times, scheduler
from trendsite.models import Delivery, Watch

YEAR, DAY = timedelta(days=365), timedelta(days=1)


@pytest.fixture
def now(db, time_machine):
    time_machine.move_to(clock.now().timestamp())
    return clock.now()


def work_due():
    return {
        "polls": schedule.due_work(),
        "night": runner.night_is_due(NightlySchedule.load().last_due(clock.now())),
        "days": StaleDay.objects.due("words").count(),
        "watches": raising.due_watches().filter(since__lte=clock.now()).count(),
        "messages": outbox.due().count(),
    }


def leave_work_for_later(reader):
    now = clock.now()
    Source.objects.update(last_attempt=now, last_success=now, wait_until=now + 6 * DAY)
    StageRecord.objects.create(name="nightly", finished=now, failed=now, articles=1)
    StaleDay.add(["words"], [clock.today()])
    StaleDay.objects.update(retry_at=now + timedelta(hours=2))
    Watch.objects.create(owner=reader, query="bão", since=now, checked=now + timedelta(seconds=1))
    Delivery.objects.create(owner=reader, created=now, due=now + timedelta(hours=2))
    subscriptions.subscribe(reader, days=7, hour=7, language="vi")


@pytest.mark.parametrize("fast", [True, False])
def test_work_put_off_by_a_fast_clock_is_due_now_and_no_other(now, time_machine, reader, fast):
    time_machine.shift(fast * YEAR)
    leave_work_for_later(reader)
    time_machine.shift(fast * -YEAR)
    future_times.take_back()
    subscriptions.queue_due()
    switched_on = list(Source.objects.filter(paused=False).values_list("id", flat=True))
    assert switched_on
    everything = {"polls": switched_on, "night": True, "days": 1, "watches": 1, "messages": 2}
    nothing = {"polls": [], "night": False, "days": 0, "watches": 0, "messages": 0}
    assert work_due() == (everything if fast else nothing)


def test_days_that_have_not_come_are_neither_filled_nor_collected(now, time_machine, tick):
    source, today = Source.objects.first(), clock.today()
    time_machine.shift(YEAR)
    schedule.plan_backfill(source)
    CollectedDay.add(source, [today, today + DAY * 2])
    time_machine.shift(-YEAR)
    tick()
    assert gaps.days_collected(today, today + YEAR) == {source.id: 1}
    assert (Backfill.objects.count(), Source.objects.get(id=source.id).filled_until) == (0, None)


def test_no_feed_stays_ahead_and_so_hides_the_links_of_today(now):
    Feed.objects.create(source=Source.objects.first(), url="https://a.example/", newest=now + YEAR)
    future_times.take_back()
    assert now <= Feed.objects.get().newest <= clock.now()


def test_a_lease_taken_by_a_fast_clock_has_run_out(db):
    Lease.objects.create(name="nightly", holder="dead", expires=clock.now() + YEAR)
    assert not leases.is_held("nightly") and not leases.held("night")
    with leases.hold("nightly", wait=False) as won:
        assert won


def test_the_scheduler_ticks_on_when_the_clock_is_set_back(now, time_machine, monkeypatch):
    sent, stop = [], threading.Event()

    def send(task, **_options):
        sent.append(task)
        time_machine.shift(-YEAR)
        if len(sent) == 2:
            stop.set()

    monkeypatch.setattr(app.app, "send_task", send)
    monkeypatch.setattr(app, "TICK_SECONDS", 0.01)
    scheduler.send_ticks(stop)
    assert sent == ["tick", "tick"]


def test_retention_follows_the_days_but_asks_before_a_leap(
    now, time_machine, admin_client, admin_user
):
    ages = [59, 50, 30, 0]
    articles = [ArticleFields(title=f"{n}", body="Lời", published=now - n * DAY) for n in ages]
    store(Source.objects.first(), articles)
    Article.objects.update(changed=False)
    Retention.objects.update_or_create(pk=1, defaults={"days": 60})

    def emptied_after(time):
        time_machine.shift(time)
        return sum(retention.run())

    assert [emptied_after(6 * DAY), emptied_after(6 * DAY)] == [1, 1]
    assert [emptied_after(YEAR), emptied_after(DAY), emptied_after(-YEAR)] == [0, 0, 0]
    assert "Retention is waiting" not in admin_client.get("/status/").text

    assert emptied_after(30 * DAY) == 0
    admin_client.force_login(admin_user)  # the session has ended meanwhile
    assert "Retention is waiting" in admin_client.get("/status/").text
    address = admin_client.get("/admin/crawler/retention/").url
    assert "lead and body of 1 article" in admin_client.post(address, {"days": 60}).text
    assert emptied_after(0) == 0
    admin_client.post(address, {"days": 60, "confirmed": "Yes"})
    assert emptied_after(0) == 1
