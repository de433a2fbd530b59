"""Messages reach their places once, through the guards, whatever fails on the way."""

import smtplib
import threading
from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.utils import translation

from analytics.findings.blocks import editing as blocks
from analytics.models import BlockRule
from common import clock, guards
from crawler.models import Article
from tests.receivers import HOOKS, Webhook
from tests.story_desk import Desk
from trendsite.alerts import outbox, subscriptions
from trendsite.models import Alert, Delivery, Subscription, Watch

MARKUP = "<!channel> *Cháy* <b>chợ</b> & @here"


@pytest.fixture
def alert(db, wait, reader):
    """Raises an alert for a new watch, and returns its deliveries."""

    def alert(title="Cháy chợ", **how):
        watch = Watch.objects.create(
            owner=reader, query="cháy", language="en", since=clock.now(), **how
        )
        article = desk.publish("fire", title=title)
        raised = Alert.objects.create(watch=watch, article_id=article, story=1, created=clock.now())
        return Delivery.objects.bulk_create(outbox.deliveries(watch, raised))

    desk = Desk()
    return alert


def test_outside_text_stays_text(alert, webhook, letters):
    alert(MARKUP, webhook=HOOKS, by_mail=True, name="<@U1>")
    outbox.send_due()
    [message], [letter] = webhook.taken, letters
    escaped = "&lt;!channel&gt; *Cháy* &lt;b&gt;chợ&lt;/b&gt; &amp; @\u200bhere"
    assert message["text"] == f"&lt;@\u200bU1&gt;: {escaped}\nhttp://127.0.0.1:8000/stories/1/"
    assert message["blocks"][1]["text"] == {"type": "plain_text", "text": escaped, "emoji": False}
    assert message["blocks"][-1]["text"]["text"] == (
        "<http://127.0.0.1:8000/stories/1/|Follow the story> · <https://alpha.example/1|alpha>"
    )
    assert (letter["To"], letter["Subject"].strip()) == ("an@bao.example", f"[<@U1>] {MARKUP}")
    assert MARKUP in letter.get_body(["plain"]).get_content()
    assert "<b>" not in letter.get_body(["html"]).get_content()


def test_a_failure_is_tried_again_later_and_the_other_channel_is_not(alert, webhook, letters, wait):
    alert(webhook=f"{HOOKS}/a", by_mail=True)
    webhook.answers["/a"] = 503
    for minutes, tries in [(0, 1), (4, 1), (2, 2), (9, 2), (2, 3)]:
        wait(minutes=minutes)
        outbox.send_due()
        assert len(webhook.tried) == tries
    assert (
        Delivery.objects.get(sent=None).error == "The webhook is busy or out of order (code 503)."
    )
    webhook.answers.clear()
    for _ in range(2):
        wait(hours=1)
        outbox.send_due()
    assert (len(webhook.taken), len(letters), len(set(webhook.tried))) == (1, 1, 1)


def test_pausing_stops_retries_even_of_a_message_in_flight(alert, webhook, wait):
    [waiting], [flying] = alert(webhook=f"{HOOKS}/a"), alert(webhook=f"{HOOKS}/a")
    webhook.answers["/a"] = 503
    outbox.send_due()
    outbox.pause(waiting.watch)
    outbox.pause(flying.watch)
    outbox._record(flying, OSError())
    Watch.objects.update(since=clock.now())
    wait(hours=3)
    outbox.send_due()
    assert len(webhook.tried) == 2


@pytest.mark.parametrize(
    ("error", "english", "vietnamese"),
    [
        (
            smtplib.SMTPRecipientsRefused({"an": (550, b"no")}),
            "refused your e-mail",
            "từ chối địa chỉ",
        ),
        (ConnectionRefusedError(111, "refused"), "could not be reached", "Không kết nối được"),
        (KeyError("x"), "could not be sent", "Không gửi được"),
    ],
)
def test_a_failure_is_told_in_the_readers_words(alert, error, english, vietnamese):
    [delivery] = alert(by_mail=True)
    outbox._record(delivery, error)
    for language, words in [("en", english), ("vi", vietnamese)]:
        with translation.override(language):
            assert words in Delivery.objects.get().error


@pytest.mark.parametrize("site", ["https://tin.example", "http://tin.example"])
def test_a_mail_can_be_stopped_by_one_click_and_not_by_a_scanner(alert, letters, settings, site):
    settings.SITE_URL = site
    [own], [other] = alert(by_mail=True), alert(by_mail=True)
    outbox.send_due()
    headers = dict(letters[0].raw_items())
    address = headers["List-Unsubscribe"].strip().removeprefix(f"<{site}").removesuffix(">")
    one_click = "List-Unsubscribe=One-Click" if site.startswith("https") else None
    assert headers.get("List-Unsubscribe-Post") == one_click
    assert all(site + address in letters[0].get_body([f]).get_content() for f in ("plain", "html"))

    stranger, body = Client(enforce_csrf_checks=True), {"List-Unsubscribe": "One-Click"}
    assert stranger.get("/").status_code == 302
    assert stranger.get(address, body).status_code == stranger.head(address).status_code == 200
    assert stranger.post(address).status_code == 400
    altered = address.replace(f"watch-{own.watch_id}", f"watch-{other.watch_id}")
    assert stranger.post(altered, body).status_code == 404
    assert Watch.objects.filter(by_mail=True).count() == 2
    assert [stranger.post(address, body).status_code for _ in range(2)] == [200, 200]
    assert Watch.objects.get(by_mail=True) == other.watch
    assert not Watch.objects.filter(since=None)


def test_it_gives_up_after_a_day(alert, webhook, wait):
    alert(webhook=f"{HOOKS}/a")
    webhook.answers["/a"] = 404
    while (delivery := Delivery.objects.get()).due:
        wait(seconds=(delivery.due - clock.now()).total_seconds() + 1)
        outbox.send_due()
    assert timedelta(hours=22) < clock.now() - delivery.created < timedelta(hours=26)


def test_a_claimed_message_is_left_alone_until_its_sender_must_be_dead(alert, webhook, wait):
    [delivery] = alert(webhook=HOOKS)
    twin = Delivery.objects.get()
    assert outbox._prepare(delivery) and not outbox._prepare(twin)
    outbox.send_due()
    assert not webhook.tried
    wait(minutes=4)
    outbox.send_due()
    assert len(webhook.taken) == 1


def test_a_webhook_that_hangs_delays_no_other(alert, webhook):
    other_served = threading.Event()
    webhook.answers["/slow"] = lambda: 200 if other_served.wait(9) else 500
    webhook.answers["/quick"] = lambda: other_served.set() or 200
    alert(webhook=f"{HOOKS}/slow")
    alert(webhook=f"{HOOKS}/quick")
    outbox.send_due()
    assert len(webhook.taken) == 2


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ((308, "/b"), ""),
        ((307, "/a"), "redirects too often"),
        ((302, "/b"), "Give its final address"),
        ((307, "https://khac.example/"), "no mirror"),
    ],
)
def test_redirects(alert, webhook, answer, error):
    alert(webhook=f"{HOOKS}/a")
    webhook.answers["/a"] = answer
    outbox.send_due()
    delivery = Delivery.objects.get()
    assert error in delivery.error and not delivery.due
    assert bool(webhook.taken) == bool(delivery.sent) == (not error)


def test_a_private_address_is_refused_at_every_hop(alert, webhook, settings, monkeypatch):
    settings.MIRRORS, inside = {}, Webhook("127.0.0.2")
    alert(webhook=inside.address)
    alert(webhook=f"{webhook.address}/a")
    webhook.answers["/a"] = (307, inside.address)
    monkeypatch.setattr(guards, "is_public", lambda address: address == "127.0.0.1")
    outbox.send_due()
    inside.close()
    assert len(webhook.tried) == 1 and not inside.tried
    assert all("private address" in d.error and not d.due for d in Delivery.objects.all())


def test_an_article_blocked_while_its_message_waited_is_not_sent(alert, webhook):
    alert(webhook=HOOKS)
    blocks.put(BlockRule(kind="source", source=Article.objects.get().source), "an")
    outbox.send_due()
    assert not webhook.tried


def test_without_a_mail_server_nothing_counts_as_sent(alert):
    alert(by_mail=True)
    outbox.send_due()
    delivery = Delivery.objects.get()
    assert (delivery.sent, delivery.error) == (None, "This site has no mail server.")


@pytest.mark.parametrize(
    ("days", "first", "subject"),
    [
        (1, "Thu 13 07:00", "Daily briefing: 24 hours to 07:00, 26 Mar 2025"),
        (7, "Mon 17 07:00", "Weekly briefing: 17–24 Mar 2025"),
    ],
)
def test_a_subscription_sends_one_briefing_after_a_long_pause(
    db, reader, wait, tick, settings, days, first, subject
):
    settings.EMAIL_URL = "memorymail://"
    subscriptions.subscribe(reader, days, 7, "en")
    assert f"{Subscription.objects.get().due.astimezone(clock.VIETNAM):%a %d %H:%M}" == first
    tick()
    assert not mail.outbox
    wait(days=14)
    tick()
    tick()
    assert [letter.subject for letter in mail.outbox] == [subject]
    stop = mail.outbox[0].extra_headers["List-Unsubscribe"].strip("<>")
    Client().post(stop, {"List-Unsubscribe": "One-Click"})
    assert not Subscription.objects.exists()
