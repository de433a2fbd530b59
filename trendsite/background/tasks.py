"""Celery's tasks. Each asks the database what is to do, so delivering one twice does no harm."""

import uuid
from contextlib import suppress
from typing import Any

from celery import Task
from celery.signals import worker_init
from django.conf import settings
from kombu.exceptions import OperationalError as QueueError

from analytics.pipeline import runner
from common import clock, incidents, leases
from crawler import schedule
from crawler.admin import pending
from crawler.models import NightlySchedule
from trendsite.alerts import monthly, outbox, raising, subscriptions
from trendsite.background import analysis, broker, future_times, jobs
from trendsite.background.app import MESSAGE_SECONDS, app

THIS_WORKER = uuid.uuid4().hex


class Resumable(Task):
    """A task that ends quietly in an outage, since the next tick starts the work again."""

    expires = MESSAGE_SECONDS

    def __call__(self, *args: Any) -> None:
        with suppress(QueueError):  # the watchdog reports it
            jobs.resumably(self.name, lambda: self.run(*args))


@app.task(name="tick", base=Resumable)
def tick() -> None:
    """Start whatever has work."""
    incidents.save_waiting()
    leases.clear_expired()
    future_times.take_back()
    if settings.CRAWL:
        for work in schedule.due_work():
            crawl.delay(work)
    if runner.fresh_work():
        # A busy worker takes a message too, and drops it. Two more reach idle ones.
        for _ in range(len(leases.held("fresh ")) + 2):
            analyse_fresh.delay()
    if not leases.is_held("nightly") and _night_is_due():
        analyse_nightly.delay()
    if not leases.is_held("watches") and raising.due_watches().exists():
        check_watches.delay()
    subscriptions.queue_due()
    monthly.queue_due()
    if outbox.due().exists():
        send_messages.delay()
    broker.prune()
    pending.remove_abandoned()


@app.task(name="crawl", base=Resumable)
def crawl(work: Any) -> None:
    schedule.run_work(work)


@app.task(name="analyse_fresh", base=Resumable)
def analyse_fresh() -> None:
    with leases.hold(f"fresh {THIS_WORKER}", wait=False) as won:
        if won:
            analysis.run_fresh()


@app.task(name="analyse_nightly", base=Resumable)
def analyse_nightly() -> None:
    with leases.hold("nightly", wait=False) as won:
        if won and _night_is_due():
            analysis.run_night()


@app.task(name="check_watches", base=Resumable)
def check_watches() -> None:
    with leases.hold("watches", wait=False) as won:
        if won:
            raising.check_watches()


@app.task(name="send_messages", base=Resumable)
def send_messages() -> None:
    outbox.send_due()


@worker_init.connect
def prepare_worker(**_: Any) -> None:
    jobs.prepare_process()


def _night_is_due() -> bool:
    return runner.night_is_due(NightlySchedule.load().last_due(clock.now()))
