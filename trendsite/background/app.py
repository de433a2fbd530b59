"""The Celery application: one fixed tick, and three queues so that long work starves nothing."""

import os
from typing import Any

from celery import Celery
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trendsite.settings")

from trendsite.background import broker

TICK_SECONDS = 10
# The tick asks again while there is work, so an old message is worth nothing.
MESSAGE_SECONDS = 3 * TICK_SECONDS


app = Celery("trendsite", include=["trendsite.background.tasks"])
app.conf.update(
    broker_url=broker.url(),
    broker_transport_options=broker.options(),
    broker_connection_max_retries=None,
    task_default_queue="fresh",
    task_routes={"crawl": {"queue": "crawl"}, "analyse_nightly": {"queue": "nightly"}},
    task_ignore_result=True,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # none acknowledges late
    worker_enable_remote_control=False,
    worker_prefetch_multiplier=1,
)


@setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Keeps Celery from setting up logging."""
