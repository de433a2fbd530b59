"""Writes a message just before it is sent, so that it obeys the blocks of that moment."""

from calendar import monthrange
from collections.abc import Callable, Sequence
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
from django.utils.translation import gettext_noop

from analytics.store.visible import visible_articles
from common.guards import Blocked
from common.problems import Problem
from crawler.models import Article, Identity
from trendsite.alerts import unsubscribing, webhooks
from trendsite.alerts.briefing import briefing
from trendsite.alerts.watches import Told, with_articles
from trendsite.models import Alert, Delivery, SavedReport, Watch
from trendsite.reports import files
from trendsite.reports.handout import PARTS
from trendsite.reports.saved import handout_of, unsaved_link
from trendsite.web import wording
from trendsite.web.files.downloads import CONTENT_TYPES
from trendsite.web.files.formats import TooLargeError
from trendsite.web.links import link, outlet_link
from trendsite.web.scope_form import Scoped

LONGEST_NAME = 60
LONGEST_SUBJECT = 200
LONGEST_LINK = 400
MOST_REPEATS = 10
PAUSED = gettext_noop("The watch was paused.")


class Hidden(Exception):
    """Says that the article is blocked, or was edited and waits for the rules."""


@dataclass(frozen=True)
class Note:
    """Holds an alert's words, which are the same by mail, by webhook and in a feed."""

    kicker: str
    title: str
    lead: str
    links: list[tuple[str, str]]  # labels and addresses; the first is this site's
    repeats: Sequence[Article] = ()


def note(told: Told) -> Note:
    alert, article, repeats = told
    kicker = wording.excerpt(str(alert.watch), LONGEST_NAME)
    if alert.burst_start:
        kicker += f" · {burst_words(alert)}"
    links = [(_("Follow the story"), settings.SITE_URL + link("story", None, alert.story))]
    if 0 < len(address := outlet_link(article.url)) <= LONGEST_LINK:
        links.append((article.source.name, address))
    title = article.title or wording.excerpt(article.description, 120) or _("Untitled")
    return Note(
        kicker, title, wording.excerpt(article.description, 300), links, repeats[:MOST_REPEATS]
    )


def burst_words(alert: Alert) -> str:
    assert alert.burst_start
    return _("Burst: %(articles)s since %(day)s") % {
        "articles": wording.article_count(alert.burst_articles or 0),
        "day": wording.day(alert.burst_start, "short"),
    }


def sender(delivery: Delivery) -> Callable[[], None]:
    """Writes the message, and returns a call that sends it without using the database."""
    if not delivery.owner.is_active:
        raise Blocked(Problem(gettext_noop("The account is switched off.")))
    if delivery.report:
        return _report_mail(delivery, delivery.report)
    if not delivery.watch:
        written = briefing(Scoped.read(QueryDict(delivery.briefing)).scope, delivery.owner)
        context = {"briefing": written, "address": f"{reverse('briefing')}?{delivery.briefing}"}
        stop = unsubscribing.address("briefing", delivery.owner_id)
        return _mail(delivery, f"{written.title}: {written.dates}", "briefing", context, stop)
    watch = delivery.watch
    if delivery.alert and not watch.since:
        raise Blocked(Problem(PAUSED))
    text = _alert_note(delivery.alert) if delivery.alert else _test_note(watch)
    if delivery.channel == Delivery.Channel.MAIL and watch.by_mail:
        context = {"note": text, "address": link("watch", None, watch.id)}
        stop = unsubscribing.address("watch", watch.id)
        return _mail(delivery, f"[{text.kicker}] {text.title}", "alert", context, stop)
    if delivery.channel == Delivery.Channel.WEBHOOK and watch.webhook:
        headers = {"User-Agent": Identity.load().user_agent, "Idempotency-Key": str(delivery.key)}
        payload = webhooks.payload(text.kicker, text.title, text.lead, text.links)
        return partial(webhooks.post, watch.webhook, payload, headers)
    raise Blocked(Problem(gettext_noop("The watch no longer uses this channel.")))


def _report_mail(delivery: Delivery, saved: SavedReport) -> Callable[[], Any]:
    scope = saved.scope
    if first := delivery.month:
        scope = scope.over(first, first.replace(day=monthrange(first.year, first.month)[1]))
    handout = handout_of(saved, scope)
    is_own = scope == saved.scope
    context = {
        "handout": handout,
        "lists": [
            (PARTS["worst"], handout.report.worst),
            (PARTS["stories"], handout.report.stories),
        ],
        "address": link("saved_report", None, saved.id) if is_own else unsaved_link(handout, scope),
    }
    try:
        attached = [
            (f"{handout.file_name}.{kind}", files.written(handout, which), CONTENT_TYPES[kind])
            for which, kind in files.KINDS.items()
        ]
    except TooLargeError:
        raise Blocked(Problem(gettext_noop("The report is too large to mail."))) from None
    subject = _("Press report") + f": {handout.title}, {handout.dates}"
    stop = unsubscribing.address("report", saved.id)
    return _mail(delivery, subject, "report", context, stop, attached)


def _alert_note(alert: Alert) -> Note:
    if not visible_articles([alert.article_id]):
        raise Hidden(Problem(gettext_noop("The article is not visible.")))
    return note(*with_articles([alert.id]))


def _test_note(watch: Watch) -> Note:
    address = settings.SITE_URL + link("watch", None, watch.id)
    return Note(
        wording.excerpt(str(watch), LONGEST_NAME),
        _("A test from Trendsite"),
        _("This watch's alerts will arrive like this one."),
        [(_("Open the watch"), address)],
    )


def _mail(
    delivery: Delivery,
    subject: str,
    template: str,
    context: dict[str, Any],
    stop: str,
    attachments: Sequence[tuple[str, bytes, str]] = (),
) -> Callable[[], Any]:
    """Writes a mail. `stop` is the address at which its reader can end such mail."""
    if not settings.EMAIL_URL:
        raise Blocked(Problem(gettext_noop("This site has no mail server.")))
    if not delivery.owner.email:
        raise Blocked(Problem(gettext_noop("Your account has no e-mail address.")))
    context = {**context, "site": settings.SITE_URL, "stop": stop}
    mail = EmailMultiAlternatives(
        wording.excerpt(" ".join(subject.split()), LONGEST_SUBJECT),
        render_to_string(f"mail/{template}.txt", context),
        to=[delivery.owner.email],
        attachments=attachments,
        headers={
            "Message-ID": f"<{delivery.key}@{urlsplit(settings.SITE_URL).hostname}>",
            "Auto-Submitted": "auto-generated",
            **unsubscribing.headers(stop),
        },
    )
    mail.attach_alternative(render_to_string(f"mail/{template}.html", context), "text/html")
    return mail.send
