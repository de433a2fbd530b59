"""Sends the messages that are due. Each place has its own queue, so a dead one delays no other."""

import logging
import time
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.messages import warning
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import translation

from common import clock
from common.backoff import backoff
from common.guards import Blocked
from common.problems import Problem
from trendsite.alerts import messages
from trendsite.alerts.failures import explained
from trendsite.models import Alert, Delivery, Watch
from trendsite.web.access import signed_in

MOST_ATTEMPTS = 16  # over about a day
CLAIM = timedelta(minutes=3)  # after which a dead sender's message is tried again
ROUND_SECONDS = 10
MOST_AT_ONCE = 200
MOST_ASKED_AN_HOUR = 20  # tests and briefings, for each user
KEPT = timedelta(days=30)

log = logging.getLogger(__name__)


def can_mail(user: User) -> bool:
    return bool(settings.EMAIL_URL and user.email)


def channels(watch: Watch) -> list[str]:
    wanted = {Delivery.Channel.MAIL: watch.by_mail, Delivery.Channel.WEBHOOK: watch.webhook}
    return [channel for channel, on in wanted.items() if on]


def deliveries(watch: Watch, alert: Alert | None) -> list[Delivery]:
    """Makes an unsaved message for each of the watch's channels. Without an alert, a test."""
    now = clock.now()
    about = {"owner_id": watch.owner_id, "language": watch.language, "watch": watch, "alert": alert}
    return [Delivery(channel=channel, created=now, due=now, **about) for channel in channels(watch)]


def pause(watch: Watch) -> None:
    """Pauses a watch, and gives up its waiting messages. One that has failed keeps its reason."""
    Watch.objects.filter(id=watch.id).update(since=None)
    waiting = watch.deliveries.exclude(due=None)
    waiting.filter(error="").update(due=None, error=Problem(messages.PAUSED))
    waiting.update(due=None)


def may_ask(request: HttpRequest) -> bool:
    """Says whether the user may ask for one more test or briefing, and warns a user who may not."""
    hour_ago = clock.now() - timedelta(hours=1)
    asked = signed_in(request).deliveries.filter(alert=None, created__gt=hour_ago).count()
    if asked >= MOST_ASKED_AN_HOUR:
        problem = translation.gettext("You can ask for %(most)d messages an hour. Try again later.")
        warning(request, problem % {"most": MOST_ASKED_AN_HOUR})
    return asked < MOST_ASKED_AN_HOUR


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due__lte=clock.now())


def send_due() -> None:
    """Sends what is due. Many of these may run at once; only the sending leaves this thread."""
    queues: defaultdict[tuple[str, int | None], deque[Delivery]] = defaultdict(deque)
    for delivery in due().order_by("attempts", "id"):
        place = (
            delivery.owner_id if delivery.channel == Delivery.Channel.MAIL else delivery.watch_id
        )
        queues[delivery.channel, place].append(delivery)
    stop_at = time.monotonic() + ROUND_SECONDS
    flying: dict[Future[None], tuple[Delivery, deque[Delivery]]] = {}
    with ThreadPoolExecutor(MOST_AT_ONCE) as pool:
        waiting = deque(queues.values())
        while True:
            while waiting and len(flying) < MOST_AT_ONCE and time.monotonic() < stop_at:
                if not (queue := waiting.popleft()):
                    continue
                delivery = queue.popleft()
                if send := _prepare(delivery):
                    flying[pool.submit(send)] = delivery, queue
                else:
                    waiting.append(queue)
            if not flying:
                break
            for future in wait(flying, return_when=FIRST_COMPLETED).done:
                delivery, queue = flying.pop(future)
                _record(delivery, future.exception())
                if not future.exception():
                    waiting.append(queue)
    Delivery.objects.filter(created__lt=clock.now() - KEPT).delete()


def _prepare(delivery: Delivery) -> Callable[[], None] | None:
    """Claims a message and writes it. Gives None if another sender has it, or writing fails."""
    unclaimed = Delivery.objects.filter(id=delivery.id, due=delivery.due)
    delivery.attempts += 1
    if not unclaimed.update(due=clock.now() + CLAIM, attempts=delivery.attempts):
        return None
    try:
        with translation.override(delivery.language):
            return messages.sender(delivery)
    except Exception as error:
        if not isinstance(error, Blocked | messages.Hidden):
            log.exception("Message %s could not be written", delivery.id)
        _record(delivery, error)
        return None


def _record(delivery: Delivery, error: BaseException | None) -> None:
    now, row = clock.now(), Delivery.objects.filter(id=delivery.id)
    if error is None:
        row.update(due=None, sent=now, error="")
        return
    is_paused = Watch.objects.filter(id=delivery.watch_id or 0, since=None).exists()
    final = is_paused or isinstance(error, Blocked) or delivery.attempts >= MOST_ATTEMPTS
    row.update(due=None if final else now + backoff(delivery.attempts), error=explained(error))
