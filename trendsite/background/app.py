"""The Celery application: one fixed tick, and three queues so that long work starves nothing."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trendsite.settings")

from trendsite.background import broker

TICK_SECONDS = 10
# The tick asks again while there is work, so an old message is worth nothing.
MESSAGE_SECONDS = 3 * TICK_SECONDS

app = Celery("trendsite", include=["trendsite.background.tasks"])
app.conf.update(
    broker_url=broker.url(),
    broker_connection_max_retries=None,
    task_default_queue="fresh",
    task_routes={"crawl": {"queue": "crawl"}, "analyse_nightly": {"queue": "nightly"}},
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        "tick": {"task": "tick", "schedule": TICK_SECONDS, "options": {"expires": MESSAGE_SECONDS}}
    },
)
