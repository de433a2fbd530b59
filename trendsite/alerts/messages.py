"""Writes a message just before it is sent, so that it obeys the blocks of that moment."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from analytics.findings.stories.headlines import shown_articles
from analytics.store.visible import visible_articles
from common.guards import Blocked
from crawler.models import Article, Identity
from trendsite.alerts import webhooks
from trendsite.alerts.briefing import briefing
from trendsite.models import Alert, Delivery, Watch
from trendsite.web import wording
from trendsite.web.links import link, outlet_link
from trendsite.web.scope_form import Scoped

LONGEST_NAME = 60
LONGEST_SUBJECT = 200
LONGEST_LINK = 400


class Hidden(Exception):
    """Says that the article is blocked, or was edited and waits for the rules."""


@dataclass(frozen=True)
class Note:
    """Holds an alert's words, which are the same by mail, by webhook and in a feed."""

    kicker: str
    title: str
    lead: str
    links: list[tuple[str, str]]  # labels and addresses; the first is this site's


def note(alert: Alert, article: Article) -> Note:
    kicker = wording.excerpt(str(alert.watch), LONGEST_NAME)
    if alert.burst_start:
        kicker += f" · {burst_words(alert)}"
    links = [(_("Follow the story"), settings.SITE_URL + link("story", None, alert.story))]
    if 0 < len(address := outlet_link(article.url)) <= LONGEST_LINK:
        links.append((article.source.name, address))
    title = article.title or wording.excerpt(article.description, 120) or _("Untitled")
    return Note(kicker, title, wording.excerpt(article.description, 300), links)


def burst_words(alert: Alert) -> str:
    assert alert.burst_start
    return _("Burst: %(articles)s since %(day)s") % {
        "articles": wording.article_count(alert.burst_articles or 0),
        "day": wording.day(alert.burst_start, "short"),
    }


def sender(delivery: Delivery) -> Callable[[], None]:
    """Writes the message, and returns a call that sends it without using the database."""
    if not delivery.owner.is_active:
        raise Blocked(_("The account is switched off."))
    if not delivery.watch:
        written = briefing(Scoped.read(QueryDict(delivery.briefing)).scope, delivery.owner)
        context = {"briefing": written, "address": f"{reverse('briefing')}?{delivery.briefing}"}
        return _mail(delivery, f"{written.title}: {written.dates}", "briefing", context)
    watch = delivery.watch
    text = _alert_note(delivery.alert) if delivery.alert else _test_note(watch)
    if delivery.channel == Delivery.Channel.MAIL and watch.by_mail:
        context = {"note": text, "address": link("watch", None, watch.id)}
        return _mail(delivery, f"[{text.kicker}] {text.title}", "alert", context)
    if delivery.channel == Delivery.Channel.WEBHOOK and watch.webhook:
        headers = {"User-Agent": Identity.load().user_agent, "Idempotency-Key": str(delivery.key)}
        payload = webhooks.payload(text.kicker, text.title, text.lead, text.links)
        return partial(webhooks.post, watch.webhook, payload, headers)
    raise Blocked(_("The watch no longer uses this channel."))


def _alert_note(alert: Alert) -> Note:
    if not visible_articles([alert.article_id]):
        raise Hidden(_("The article is not visible."))
    return note(alert, shown_articles([alert.article_id])[alert.article_id])


def _test_note(watch: Watch) -> Note:
    address = settings.SITE_URL + link("watch", None, watch.id)
    return Note(
        wording.excerpt(str(watch), LONGEST_NAME),
        _("A test from Trendsite"),
        _("This watch's alerts will arrive like this one."),
        [(_("Open the watch"), address)],
    )


def _mail(
    delivery: Delivery, subject: str, template: str, context: dict[str, Any]
) -> Callable[[], Any]:
    if not settings.EMAIL_URL:
        raise Blocked(_("This site has no mail server."))
    if not delivery.owner.email:
        raise Blocked(_("Your account has no e-mail address."))
    context = {**context, "site": settings.SITE_URL}
    mail = EmailMultiAlternatives(
        wording.excerpt(" ".join(subject.split()), LONGEST_SUBJECT),
        render_to_string(f"mail/{template}.txt", context),
        to=[delivery.owner.email],
        headers={
            "Message-ID": f"<{delivery.key}@{urlsplit(settings.SITE_URL).hostname}>",
            "Auto-Submitted": "auto-generated",
        },
    )
    mail.attach_alternative(render_to_string(f"mail/{template}.html", context), "text/html")
    return mail.send
