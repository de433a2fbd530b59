from datetime import time, timedelta

import pytest
from django.core.exceptions import ValidationError

from common import clock, leases
from crawler import gaps, runner, schedule
from crawler.models import Backfill, CrawlRun, NightlySchedule, Source
from crawler.models.times_of_day import parse_times
from crawler.spiders import backfill
from tests.newspaper import NOW, collected, days_ago, titles


def tick():
    """Do everything that is due, and say what kinds of run that took."""
    before = CrawlRun.objects.count()
    while work := schedule.due_work():
        schedule.run_work(work[0])
    return list(CrawlRun.objects.order_by("id").values_list("kind", flat=True))[before:]


def test_a_new_source_gets_today_and_then_four_weeks_newest_first(site, source, monkeypatch):
    monkeypatch.setattr("crawler.spiders.base.MIRROR_WORKERS", 1)
    paths = [site.publish(str(day), 24 * day + 1) for day in range(31)]
    schedule.run_work(source.id)
    assert titles() == {"0", "1"}
    assert gaps.backfill_progress() == (0, 28, None)
    assert tick() == ["archive"]
    assert site.article_paths == paths[:29]
    assert collected(source) == list(range(29))
    assert gaps.backfill_progress() is None


def test_the_hole_after_downtime_is_filled(site, source, wait):
    site.feed_size = 1
    site.publish("Trước", 11)
    source.filled_until = days_ago(1)
    source.save()
    tick()
    wait(days=4)
    assert gaps.stale_since().date() == NOW.date()
    for day in range(5):
        site.publish(str(day), 24 * day + (1 if day < 4 else -1))
    assert tick() == ["latest", "archive"]
    assert titles() == {"Trước", "0", "1", "2", "3", "4"}
    assert gaps.uncollected_days(days_ago(1), clock.today()) == [days_ago(1)]
    assert gaps.stale_since() is None


def test_a_poll_goes_before_the_rest_of_a_backfill(site, source, wait, monkeypatch):
    monkeypatch.setattr(backfill, "TURN_SECONDS", -1)
    site.publish("Một", 20)
    for minutes in (0, 0, 0, 15, 0):
        wait(minutes=minutes)
        schedule.run_work(source.id)
    kinds = CrawlRun.objects.order_by("id").values_list("kind", flat=True)
    assert list(kinds) == ["latest", "archive", "archive", "latest", "archive"]
    assert gaps.backfill_progress() == (3, 28, days_ago(3))


def test_work_delivered_twice_or_while_busy_is_done_once(site, feed_source):
    Source.objects.update(filled_until=days_ago(1))
    with leases.hold(runner.lease_name(feed_source.id), wait=False):
        assert schedule.due_work() == []
        schedule.run_work(feed_source.id)
    assert not site.requests
    schedule.run_work(feed_source.id)
    schedule.run_work(feed_source.id)
    assert CrawlRun.objects.count() == 1


def test_a_paused_source_runs_only_on_request(site, source):
    Source.objects.update(paused=True)
    Backfill.objects.create(source=source, first_day=days_ago(2), last_day=days_ago(1))
    assert tick() == []
    Source.objects.filter(id=source.id).update(requested=True)
    assert tick() == ["latest"]


def test_sources_without_a_mirror_or_a_feed_are_never_due(site, settings, db):
    settings.MIRRORS |= {"nhap.example": site.address}
    Source.objects.create(name="Nhập", host="nhap.example", paused=False)
    assert Source.objects.filter(paused=False).count() == 3
    assert schedule.due_work() == []


def test_backoff_doubles_up_to_a_cap_and_ends_with_a_success(site, feed_source, wait):
    site.answer("/the-gioi.rss", 400)
    waits = []
    for _ in range(7):
        runner.crawl(feed_source)
        waits.append((schedule.next_poll(feed_source) - feed_source.last_attempt).seconds // 60)
    assert waits == [15, 15, 20, 40, 80, 120, 120]
    site.answer("/the-gioi.rss", None)
    runner.crawl(feed_source)
    assert feed_source.failures == 0


@pytest.mark.parametrize(("hours", "due"), [(0, "12 12:30"), (2.5, "13 06:00"), (-9, "12 06:00")])
def test_times_of_day_are_vietnams(source, hours, due):
    source.interval, source.times = Source.Interval.AT_TIMES, "12:30, 06:00"
    source.last_attempt = (NOW + timedelta(hours=hours)).astimezone()
    assert f"{schedule.next_poll(source):%d %H:%M}" == due


def test_times_as_people_write_them():
    assert parse_times("18h; 6:00,12h30 7 6.00") == [time(6), time(7), time(12, 30), time(18)]
    said = "24:00, 1h đêm, 6h sáng, 12 giờ trưa, 1g30 chiều, 7PM, 11 giờ 15 tối"
    read = " ".join(f"{moment:%H:%M}" for moment in parse_times(said))
    assert read == "00:00 01:00 06:00 12:00 13:30 19:00 23:15"
    for wrong in ("25:00", "6:7", "noon", "18h sáng", "2h tối"):
        with pytest.raises(ValidationError, match=wrong):
            parse_times(wrong)


@pytest.mark.parametrize(("at", "days"), [(time(2), 0), (time(10), 0), (time(10, 1), 1)])
def test_when_the_nightly_job_was_last_due(at, days):
    due = NightlySchedule(time=at).last_due(NOW)
    assert (due.date(), due.time()) == (days_ago(days), at)
