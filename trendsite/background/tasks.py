"""Celery's tasks. Each asks the database what is to do, so delivering one twice does no harm."""

from typing import Any

from celery.signals import beat_init
from django.conf import settings

from analytics.stages import pipeline
from crawler import clock, leases, schedule
from crawler.models import NightlySchedule
from trendsite.background import broker
from trendsite.background.app import MESSAGE_SECONDS, app
from trendsite.desk import alerts, outbox, subscriptions


@app.task(name="tick")
def tick() -> None:
    """Start whatever has work."""
    if settings.CRAWL:
        for work in schedule.due_work():
            crawl.delay(work)
    if not leases.is_held("fresh") and pipeline.fresh_work():
        analyse_fresh.delay()
    if not leases.is_held("nightly") and _night_is_due():
        analyse_nightly.delay()
    if not leases.is_held("watches") and alerts.due_watches().exists():
        check_watches.delay()
    subscriptions.queue_due()
    if outbox.due().exists():
        send_messages.delay()
    broker.prune()


@app.task(name="crawl", expires=MESSAGE_SECONDS)
def crawl(work: Any) -> None:
    schedule.run_work(work)


@app.task(name="analyse_fresh", expires=MESSAGE_SECONDS)
def analyse_fresh() -> None:
    with leases.hold("fresh", wait=False) as won:
        if won:
            pipeline.run_fresh()


@app.task(name="analyse_nightly", expires=MESSAGE_SECONDS)
def analyse_nightly() -> None:
    with leases.hold("nightly", wait=False) as won:
        if won and _night_is_due():
            pipeline.run_all()


@app.task(name="check_watches", expires=MESSAGE_SECONDS)
def check_watches() -> None:
    with leases.hold("watches", wait=False) as won:
        if won:
            alerts.check_watches()


@app.task(name="send_messages", expires=MESSAGE_SECONDS)
def send_messages() -> None:
    outbox.send_due()


@beat_init.connect
def tick_at_once(**_: Any) -> None:
    tick.delay()


def _night_is_due() -> bool:
    return pipeline.night_is_due(NightlySchedule.load().last_due(clock.now()))
